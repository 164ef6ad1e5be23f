package option

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestAnErrorIsSpelledThroughAllItsWrappers(t *testing.T) {
	flags := Style(func(r Ref) string { return strings.TrimSpace("--" + r.Name + " " + r.Value) })
	inner := Errorf("%w under %v", io.EOF, Phrasef("%v or none", Set("seed", 7)))
	err := errors.Join(fmt.Errorf("file: %w", Errorf("%w; leave out %v", inner, Named("resume"))),
		Errorf("%v", Named("jobs")))

	const plain = "file: EOF under option \"seed\" = 7 or none; leave out option \"resume\"\noption \"jobs\""
	if got := err.Error(); got != plain || Style(nil).Error(err) != plain {
		t.Errorf("a Go program gets %q", got)
	}
	if got := flags.Error(err); got != "file: EOF under --seed 7 or none; leave out --resume\n--jobs" {
		t.Errorf("the command line gets %q", got)
	}
	if !errors.Is(err, io.EOF) {
		t.Error("the cause is lost")
	}
}
