package pages

import (
	"strings"
	"testing"

	"github.com/tourney/tourney/grade/internal/marks"
	"github.com/tourney/tourney/harness/record"
)

func TestThePageSaysWhereChanceMayHideAFailure(t *testing.T) {
	for _, byChance := range []bool{false, true} {
		item := marks.Item{ByChance: byChance, Failure: &record.Failure{Replay: "tourney play cat --cpp YOUR_FOLDER"}}
		var text strings.Builder
		if err := Evidence(item).WriteText(&text); err != nil || strings.Contains(text.String(), "chance") != byChance {
			t.Errorf("with ByChance %v: got %v and\n%s", byChance, err, &text)
		}
	}
}
