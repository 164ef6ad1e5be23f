package record

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tourney/tourney/game"
)

// A treeParser reads Alex Selby's form of a Wordle strategy. Each probe is
// followed by its marks and its number in the game, and a line leaves blank
// what it shares with the line above:
//
//	salet BBBBB1 courd BBBBB2 nymph BBBBY3 whiff GGGGG4
//	                                GGGGG3
//
// The numbers say how much is left out, so the width of the blanks does not matter.
type treeParser struct {
	above Game
}

// isTreeLine reports whether line can start a file in the tree form.
func isTreeLine(line string) bool {
	return regexp.MustCompile(`(?i)^\S+ \s*[BYG]{2,}1(\s|$)`).MatchString(line)
}

func (p *treeParser) parse(line string) (Game, error) {
	var g Game
	fields := strings.Fields(line)
	// Probes and marks come in pairs, unless the first probe is left blank.
	if len(fields)%2 == 1 {
		_, n, err := cutMarks(fields[0])
		if err != nil {
			return Game{}, fmt.Errorf("the line %.60q is neither pairs of a probe and its marks, "+
				"nor marks and then such pairs", line)
		}
		if n > len(p.above.Probes) {
			return Game{}, fmt.Errorf("%q are the marks of probe %d, but the game above has only %d", fields[0], n,
				len(p.above.Probes))
		}
		fields = slices.Insert(fields, 0, p.above.Probes[n-1])
	}
	for pair := range slices.Chunk(fields, 2) {
		marks, n, err := cutMarks(pair[1])
		if err != nil {
			return Game{}, err
		}
		if g.Probes == nil && n <= len(p.above.Probes) {
			g.Probes, g.Marks = slices.Clone(p.above.Probes[:n-1]), slices.Clone(p.above.Marks[:n-1])
		}
		if g.Probes, g.Marks = append(g.Probes, pair[0]), append(g.Marks, marks); n != len(g.Probes) {
			return Game{}, fmt.Errorf("%q is numbered %d, but it follows probe %d", pair[1], n, len(g.Probes))
		}
	}
	g.Secret = g.Probes[len(g.Probes)-1]
	p.above = g
	if err := g.check(); err != nil {
		return Game{}, err
	}
	return g, g.checkMarks()
}

// cutMarks splits a field such as "BYBBG3" into the marks "BYBBG" and the probe's number in its
// game, 3.
func cutMarks(field string) (marks string, n int, err error) {
	upper := strings.ToUpper(field)
	number := strings.TrimLeft(upper, "BYG")
	if n, err = strconv.Atoi(number); err != nil || n < 1 || number == upper {
		return "", 0, fmt.Errorf("%.40q should be marks and the probe's number, as in BYBBG3", field)
	}
	return strings.TrimSuffix(upper, number), n, nil
}

// checkMarks returns an error unless the marks of g are those that its secret gives.
func (g Game) checkMarks() error {
	if last := g.Marks[len(g.Marks)-1]; strings.Trim(last, "G") != "" {
		return fmt.Errorf("the game ends with the marks %s, which do not win", last)
	}
	var wordle game.Wordle
	for i, probe := range g.Probes {
		if _, err := wordle.Parse(g.Marks[i]); err != nil {
			return err
		}
		probe, secret := game.Fold(probe), game.Fold(g.Secret)
		if n := utf8.RuneCountInString(probe); n != len(g.Marks[i]) {
			return fmt.Errorf("the probe %.40q has %d symbols, but the %d marks %s", probe, n, len(g.Marks[i]),
				g.Marks[i])
		}
		if due := wordle.Format(wordle.Score(probe, secret)); due != g.Marks[i] {
			return fmt.Errorf("the probe %q is marked %s, but in Wordle the secret %.40q gives it %s", probe,
				g.Marks[i], secret, due)
		}
	}
	return nil
}
