package puzzles

// This file knows the ways in which a program is called, what it must print in each, and how to
// describe a difference.

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/tourney/tourney/crossword"
	"github.com/tourney/tourney/harness/internal/runner"
	"github.com/tourney/tourney/harness/record"
)

// A mode is one way to call a program.
type mode int

const (
	noOption mode = iota
	printBoard
	printCoordinates
	printNumbered // extra credit
	badArguments
	modeCount
)

func (m mode) String() string {
	return [modeCount]string{"check", "--print", "--print_coordinates", "--print_numbered", "errors"}[m]
}

// call names a call in this mode, as the subject of a sentence.
func (m mode) call() string {
	if m == noOption {
		return "the check"
	}
	return m.String()
}

// expected returns the lines that a program must print.
func (m mode) expected(g *crossword.Grid, nonWords []string) []string {
	if m == noOption {
		return verdictLines(nonWords)
	}
	var out bytes.Buffer
	drawing := map[mode]crossword.Drawing{
		printBoard: crossword.EmptyBoard, printCoordinates: crossword.WithCoordinates,
		printNumbered: crossword.WithNumbers,
	}[m]
	_ = g.Draw(&out, drawing) // a buffer takes anything
	return outputLines(out.Bytes())
}

func verdictLines(nonWords []string) []string {
	if len(nonWords) == 0 {
		return []string{"valid crossword puzzle"}
	}
	lines := make([]string, len(nonWords))
	for i, word := range nonWords {
		lines[i] = "'" + word + "' is not a word"
	}
	return lines
}

// outputLines forgives Windows line ends, and what follows the last line.
func outputLines(out []byte) []string {
	text := strings.TrimRight(strings.ReplaceAll(string(out), "\r\n", "\n"), "\n")
	if text == "" {
		return nil
	}
	return strings.Split(text, "\n")
}

// compare describes how the output differs from what is expected, or returns "".
func (m mode) compare(want, got []string) string {
	if m == noOption {
		return differenceOfSets(want, got) + tooOften(want, got)
	}
	// The coordinates, which follow the board's blank line, may be in any order.
	if list := slices.Index(want, "") + 1; m == printCoordinates && list > 0 && len(got) > list &&
		slices.Equal(want[:list], got[:list]) {
		if difference := differenceOfSets(want[list:], got[list:]); difference != "" || len(got) == len(want) {
			return difference
		}
		return fmt.Sprintf("it lists %d entries, but there are %d\n", len(got)-list, len(want)-list)
	}
	return differenceOfLines(want, got)
}

// shownLines is the most differing lines of one kind that a failure shows.
const shownLines = 4

func differenceOfSets(want, got []string) string {
	return lacking("missing", want, got) + lacking("unexpected", got, want)
}

// lacking lists the lines that are not among the others.
func lacking(label string, lines, others []string) string {
	known := make(map[string]bool, len(others))
	for _, line := range others {
		known[line] = true
	}
	text, n := "", 0
	for _, line := range lines {
		if !known[line] {
			if known[line], n = true, n+1; n <= shownLines {
				text += fmt.Sprintf("%-11s %.120q\n", label+":", line)
			}
		}
	}
	if n > shownLines {
		text += fmt.Sprintf("and %d more %s\n", n-shownLines, label)
	}
	return text
}

// tooOften describes the first expected line that is printed more often than expected, or returns
// "". Fewer times are allowed: a non-word that is in the grid twice may be reported once or twice.
func tooOften(want, got []string) string {
	due, came := make(map[string]int), make(map[string]int)
	for _, line := range want {
		due[line]++
	}
	for _, line := range got {
		came[line]++
	}
	for _, line := range want {
		if came[line] > due[line] {
			return fmt.Sprintf("%-11s %.120q comes %d times, and not %d\n", "repeated:", line, came[line], due[line])
		}
	}
	return ""
}

func differenceOfLines(want, got []string) string {
	show := func(lines []string, i int) string {
		if i >= len(lines) {
			return "nothing"
		}
		return fmt.Sprintf("%.120q", lines[i])
	}
	text, n := "", 0
	for i := range max(len(want), len(got)) {
		if i < len(want) && i < len(got) && want[i] == got[i] {
			continue
		}
		if n++; n <= shownLines {
			text += fmt.Sprintf("line %-4d expected %s\n          but got  %s\n", i+1, show(want, i), show(got, i))
		}
	}
	if n > shownLines {
		text += fmt.Sprintf("and %d more lines differ\n", n-shownLines)
	}
	return text
}

// A tally counts the calls on one puzzle. For each mode it has three bits for the calls that were
// tried, and three for those that passed. It is packed into one number because the journal keeps
// just one for each puzzle.
type tally int32

func (t *tally) try(m mode)  { *t += 1 << (6 * m) }
func (t *tally) pass(m mode) { *t += 1 << (6*m + 3) }

func (t tally) tried(m mode) int  { return int(t >> (6 * m) & 7) }
func (t tally) passed(m mode) int { return int(t >> (6*m + 3) & 7) }

// firstFailed returns the first item with a failed check in a mode, or -1.
func firstFailed(outcomes []runner.Outcome, m mode) int {
	return slices.IndexFunc(outcomes,
		func(o runner.Outcome) bool { return tally(o.Extra).passed(m) < tally(o.Extra).tried(m) })
}

func countModes(outcomes []runner.Outcome) []record.Mode {
	modes := make([]record.Mode, modeCount)
	for m := range modeCount {
		modes[m] = record.Mode{Name: m.String(), ExtraCredit: m == printNumbered}
		for _, o := range outcomes {
			modes[m].Tried += tally(o.Extra).tried(m)
			modes[m].Passed += tally(o.Extra).passed(m)
		}
	}
	return modes
}
