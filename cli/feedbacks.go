package cli

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/tourney/tourney/game"
)

// checkFeedbacks returns an error unless the kinds of feedback that a program passes to
// [MainWith] are as [game.FeedbackKind] demands. A kind's name goes into flags, run files and
// the line protocol, so it must be one word, and no other kind may have it.
func checkFeedbacks(kinds []game.FeedbackKind) error {
	taken := make(map[string]bool)
	for _, kind := range append(game.Kinds(), kinds...) {
		if kind == nil || !reflect.ValueOf(kind).Comparable() {
			return fmt.Errorf(
				"a kind of feedback must be comparable, as an empty struct or a pointer is, but one is a %T", kind)
		}
		switch name := kind.Name(); {
		case name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "":
			return fmt.Errorf("the feedback %q needs a name of lower-case letters, digits and hyphens", name)
		case taken[name]:
			return fmt.Errorf("two kinds of feedback are named %q", name)
		}
		taken[kind.Name()] = true
	}
	return nil
}
