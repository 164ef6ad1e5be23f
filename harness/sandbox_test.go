package harness

import (
	"testing"

	"github.com/tourney/tourney/harness/record"
)

func TestWhatEachSettingConfines(t *testing.T) {
	for _, c := range []struct {
		sandbox   Sandbox
		cpp, exec bool
	}{
		{Options{}.Sandbox, true, false},
		{DefaultOptions().Sandbox, true, false},
		{Sandbox{Confine: ConfineAll}, true, true},
		{Sandbox{Confine: ConfineNone}, false, false},
	} {
		for flag, want := range map[string]bool{"cpp": c.cpp, "exec": c.exec, "player": false, "tree": false} {
			if got := c.sandbox.Confines(record.Origin{Flag: flag}); got != want {
				t.Errorf("under %v, --%s is confined: %t", c.sandbox.Confine, flag, got)
			}
		}
	}
}

func TestASystemWithoutLandlockRefusesOnlyTheExplicitSandbox(t *testing.T) {
	const shortfall = "nothing is confined"
	for confine, want := range map[Confinement]string{ConfineCPP: shortfall, ConfineAll: "", ConfineNone: ""} {
		note, err := Sandbox{Confine: confine}.check(shortfall, false)
		if note != want || (err != nil) != (confine == ConfineAll) {
			t.Errorf("under %v, the note is %q and the error is %v", confine, note, err)
		}
	}
}
