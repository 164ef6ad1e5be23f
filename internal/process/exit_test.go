package process

import "testing"

func TestWindowsStatusesThatAreCrashes(t *testing.T) {
	for status, crash := range map[uint32]bool{
		0: false, 1: false, 3: false, 0xFFFFFFFF: false, 0x80004005: false,
		0xC0000005: true, 0xC0000409: true, 0xE06D7363: true, 0xE0434352: true, 0x20474343: true, 0x80000003: true,
	} {
		if got := describeException(status); (got != "") != crash {
			t.Errorf("status %#x: %q", status, got)
		}
	}
}
