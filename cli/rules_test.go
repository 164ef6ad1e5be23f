package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
)

// TestNoPlaceOverlooksARule changes one field of the rules at a time, and follows
// it from its flag to the player, the record, the report and the replay command,
// and to all that holds two runs against each other.
func TestNoPlaceOverlooksARule(t *testing.T) {
	cases := map[string]struct {
		base, change string
		format       int
	}{
		"Win":        {"", "--win prefix", 1},
		"Probes":     {"", "--probes list", 1},
		"TellLength": {"", "--tell-length", 1},
		"MaxProbes":  {"", "--max-probes 7", 1},
		"Feedback":   {"--probes list", "--feedback wordle", 2},
		"ProbeList":  {"--probes list", "--probe-list more.txt", 2},
		"Hard":       {"--feedback wordle", "--hard", 2},
		"Verbatim":   {"", "--verbatim", 2},
	}
	for field := range reflect.TypeFor[game.Rules]().Fields() {
		t.Run(field.Name, func(t *testing.T) {
			c, ok := cases[field.Name]
			if !ok {
				t.Fatal("this rule needs a flag, and a case here")
			}
			t.Chdir(filepath.Dir(writeFile(t, "words.txt", "cat\ndog\n")))
			if err := os.WriteFile("more.txt", []byte("cod\n"), 0o666); err != nil {
				t.Fatal(err)
			}
			var seen game.Rules
			quitter := Player{Name: "quitter", New: func(_ context.Context, c game.Config) (game.Player, error) {
				seen = c.Rules
				return nil, errors.New("no")
			}}
			run := func(flags string) outcome {
				return execute(t, commandLine("run --words words.txt --player quitter "+c.base+" "+flags, quitter))
			}
			heading := func(o outcome) string { return strings.Split(o.stdout, "\n#")[0] }

			plain := run("--out a.json")
			before := seen
			changed := run("--out b.json " + c.change)
			if reflect.ValueOf(before).FieldByName(field.Name).Equal(reflect.ValueOf(seen).FieldByName(field.Name)) {
				t.Errorf("the player gets %+v either way", seen)
			}
			if heading(plain) == heading(changed) {
				t.Errorf("the report says either way:\n%s", heading(plain))
			}
			stored := storedRun(t, "b.json")
			if replay := stored.Entrants[0].Failure.Replay; !strings.Contains(replay, c.change) ||
				stored.Format != c.format {
				t.Errorf("got format %d and the replay command %s", stored.Format, replay)
			}
			for what, got := range map[string]outcome{
				"merge":   tourney(t, "merge", "--replace", "a.json", "b.json"),
				"compare": tourney(t, "compare", "a.json", "b.json"),
				"resume":  run("--out a.json --resume " + c.change),
			} {
				if flag := strings.Fields(c.change)[0]; got.status != 2 || !strings.Contains(got.stderr, flag) {
					t.Errorf("%s gives %+v, want status 2 and %s named", what, got, flag)
				}
			}
		})
	}
	if stored, played := reflect.TypeFor[record.Rules]().NumField(), len(cases); stored != played {
		t.Errorf("a record has %d rules, and a game %d", stored, played)
	}
}
