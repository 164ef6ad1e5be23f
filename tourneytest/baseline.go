package tourneytest

// This file reads and writes baselines. A baseline is text that reads well in a diff. Its first
// line names the format, the list and the rules. Each other line has the probes of a game, a tab
// and its secret, in the order of the list.

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/store"
	"github.com/tourney/tourney/internal/text"
)

// baselineMark starts every baseline.
const baselineMark = "# tourney baseline 1 "

type baseline struct {
	header  string
	secrets []string
	probes  []int // for each secret
}

func baselineOf(run *record.Run) baseline {
	rules, _ := json.Marshal(run.Tournament.Rules) // they have only strings, numbers and booleans
	header := fmt.Sprintf("%slist %.16s rules %s", baselineMark, run.Words.SHA256, rules)
	return baseline{header, run.Items(), run.Entrants[0].Results()}
}

func (b baseline) total() (total int) {
	for _, n := range b.probes {
		total += n
	}
	return total
}

// write stores b at path, unless a file of another kind is there.
func (b baseline) write(path string) error {
	isBaseline := func(path string) bool {
		content, _ := text.ReadFile(path, text.Options{})
		return strings.HasPrefix(content, baselineMark)
	}
	if err := store.Check(nil, store.Output{Path: path, What: "baseline", Is: isBaseline}); err != nil {
		return err
	}
	return store.Write(path, func(w io.Writer) error {
		content := []byte(b.header + "\n")
		for i, secret := range b.secrets {
			content = fmt.Appendf(content, "%d\t%s\n", b.probes[i], secret)
		}
		_, err := w.Write(content)
		return err
	})
}

// readBaseline reads the baseline at path, which must have the list and the rules of like.
func readBaseline(path string, like baseline) (baseline, error) {
	content, err := text.ReadFile(path, text.Options{Uncomposed: true})
	if err != nil {
		return like, err
	}
	lines := strings.Split(strings.TrimRight(content, "\n"), "\n")
	switch {
	case !strings.HasPrefix(content, baselineMark):
		return like, text.Errorf(path, 1, "this is no baseline")
	case lines[0] != like.header:
		return like, text.Errorf(path, 1, "this baseline is of another list or other rules; now that line is %s",
			like.header)
	case len(lines) != 1+len(like.secrets):
		return like, text.Errorf(path, 0, "this baseline has %d games, but the list has %d secrets", len(lines)-1,
			len(like.secrets))
	}
	b := baseline{like.header, like.secrets, make([]int, len(like.secrets))}
	for i, line := range lines[1:] {
		count, isSecrets := strings.CutSuffix(line, "\t"+b.secrets[i])
		if b.probes[i], err = strconv.Atoi(count); err != nil || !isSecrets || b.probes[i] < 1 {
			return like, text.Errorf(path, i+2, "this line should have a number of probes, a tab and %q", b.secrets[i])
		}
	}
	return b, nil
}
