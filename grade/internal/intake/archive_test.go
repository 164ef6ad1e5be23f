package intake

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnUnreadableFileDoesNotNameTheDownload(t *testing.T) {
	_, err := os.Open(filepath.Join(t.TempDir(), "telltale", "Player.h"))
	var e handIn
	e.refuse("cannot be read: %v", err)
	if strings.Contains(e.Reason, "telltale") || !strings.HasSuffix(err.Error(), e.Reason[len("cannot be read"):]) {
		t.Errorf("the reason is %q, for the error %q", e.Reason, err)
	}
}
