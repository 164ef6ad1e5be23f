package lint

import (
	"io"
	"strings"
	"testing"
	"unicode"

	"github.com/tourney/tourney/crossword"
)

// rows returns a grid that has each word as an entry of its own.
func rows(words ...string) string {
	var lines []string
	for _, word := range words {
		lines = append(lines, word+strings.Repeat("#", 20-len(word)), strings.Repeat("#", 20))
	}
	return strings.Join(lines, "/")
}

func TestNearDuplicates(t *testing.T) {
	c := Config{Rules: []Rule{NearDuplicate},
		Dictionary: dictionary(`eat eats eaten eating ant ants ante era eras try tries sat satin
		sun flower flowers pot rate rated rat stern astern`)}
	for words, want := range map[string][]string{
		"eats eaten eatup": {"3:1: near-duplicate: 2-Across 'eaten' shares 'eat' with 1-Across 'eats'",
			"5:1: near-duplicate: 3-Across 'eatup' shares 'eat' with 1-Across 'eats'"},
		"try tries":  {"3:1: near-duplicate: 2-Across 'tries' shares 'try' with 1-Across 'try'"},
		"oreo oreos": {"3:1: near-duplicate: 2-Across 'oreos' shares 'oreo' with 1-Across 'oreo'"},
		"sunflowers flowerpot": {
			"3:1: near-duplicate: 2-Across 'flowerpot' shares 'flower' with 1-Across 'sunflowers'",
		},
		"xabcdefgh abcdefghy": {
			"3:1: near-duplicate: 2-Across 'abcdefghy' shares 'abcdefgh' with 1-Across 'xabcdefgh'",
		},
		// A theme gets one finding.
		"sunflower flowerpot ratflower": {
			"3:1: near-duplicate: 2-Across 'flowerpot' shares 'flower' with 1-Across 'sunflower'",
		},

		"ants ante": nil, "erie eris": nil, "eras erato": nil, "sat satin": nil, "rat rated": nil,
		"stern astern": nil, "eat eat": nil, "eats eat?": nil,
	} {
		got, _ := run(t, c, rows(strings.Fields(words)...))
		expect(t, got, want...)
	}
	c.Allowed = dictionary("eaten")
	got, _ := run(t, c, rows("eats", "eaten"))
	expect(t, got)
}

func TestNoFill(t *testing.T) {
	c := Config{Rules: []Rule{NoFill}, Dictionary: dictionary("cat cow été"), Allowed: dictionary("zzyzx")}
	got, stats := run(t, c, rows("c?w", "?aw", "???", "????", "z???x", "dog", "?t?"))
	expect(t, got, "3:1: no-fill: 2-Across '?aw' fits no word of the dictionary",
		"7:1: no-fill: 4-Across '????' fits no word of the dictionary")
	if stats.Unfinished != 6 {
		t.Errorf("got %d unfinished entries, want 6", stats.Unfinished)
	}
}

func TestClueRules(t *testing.T) {
	c := Config{Rules: []Rule{ClueMissing, ClueMismatch, AnswerInClue, BrokenReference},
		Dictionary: dictionary("cat cats")}
	const others = "/D1. Moo/D2. Pull/A3. Shake"
	for clues, want := range map[string][]string{
		"A1. Pet ~ CAT" + others:                      nil,
		"A1. Scatter, in part (1999) ~ C-AT" + others: nil,
		"A1. 2 down, 9 to go, like 2-Down" + others:   nil,
		"A1. ~ CAT/D1. ~ COW":                         nil, // no clue is written yet
		"A1. (no clue) ~ CAT" + others:                {"1:1: clue-missing: 1-Across 'cat' has no clue"},
		others:                                        {"1:1: clue-missing: 1-Across 'cat' has no clue"},
		"A1. Pet ~ CÂT" + others:                      nil,
		"A1. Pet ~ TAC" + others:                      nil,
		"A1. Pet ~ COT" + others:                      {"1:1: clue-mismatch: 1-Across 'cat' is 'cot' in the clue list"},
		"A1. Pet/A9. Lost" +
			others: {`1:1: clue-mismatch: the grid has no entry for the clue 9-Across "Lost"`},
		"A1. Big cats" + others: {
			`1:1: answer-in-clue: 1-Across 'cat' stands in its own clue as 'cats': "Big cats"`,
		},
		"A1. C at sea" + others: {
			`1:1: answer-in-clue: 1-Across 'cat' stands in its own clue as 'c at': "C at sea"`,
		},
		"A1. With 2-, 3- and 1-Down" + others: {
			"1:1: broken-reference: 1-Across 'cat' has a clue that refers to 3-Down, which is no entry",
		},
		"A1. See 14" + others: {
			"1:1: broken-reference: 1-Across 'cat' has a clue that refers to 14, which is no entry",
		},

		"A1. Pet (2,2)/D1. Moo (3)/D2. Pull (1-2)/A3. Shake (3)": {
			"1:1: clue-mismatch: 1-Across 'cat' has 3 letters, but its clue says 4",
		},
		"A1. Linked (3,3) ~ CATWAG/D1. Moo (3)/D2. Pull (3)/A3. See 1": nil,
		"A1. A ~ CATX/D1. B ~ COWX/D2. C ~ TUGX/A3. D ~ WAGX": {
			"1:1: clue-mismatch: 1-Across 'cat' is 'catx' in the clue list; " +
				"lengths also differ, as a theme's may, in 1-Down, 2-Down, 3-Across"},
	} {
		got, _ := run(t, c, "## Grid/CAT/O#U/WAG/## Clues/"+clues)
		expect(t, got, want...)
	}
	got, _ := run(t, c, "## Grid/C?T/## Clues/A1. Pet ~ CAT")
	expect(t, got)
}

func TestSymmetries(t *testing.T) {
	const leftRight, upDown, diagonal = "#???#/?????/?????", "#????/?????/#????", "?#??/#???/????/????"
	for _, c := range []struct {
		symmetry Symmetry
		grid     string
		want     []string
	}{
		{LeftRight, leftRight, nil}, {UpDown, upDown, nil}, {Diagonal, diagonal, nil},
		{Diagonal, "??#?/???#/????/????", nil},
		{AnySymmetry, leftRight, nil}, {AnySymmetry, diagonal, nil},
		{"", leftRight, []string{"1:1: asymmetric: the grid has left-right symmetry, not half-turn; " +
			`option "symmetry" = left-right accepts it`}},
		{UpDown, diagonal, []string{"1:1: asymmetric: the grid has diagonal symmetry, not up-down; " +
			`option "symmetry" = diagonal accepts it`}},
		{Diagonal, "#????/?????/?????", []string{"1:1: asymmetric: a grid of 3 by 5 cannot have diagonal symmetry"}},
		{AnySymmetry, "#???#/?#???/?????", []string{"2:2: asymmetric: this block has no partner in row 2, column 4"}},
		{Diagonal, "## Grid/???/???/???/## Design/L { bar-left: true }/T { bar-top: true }/.L./T../...", nil},
		{LeftRight, "## Grid/????/????/????/## Design/L { bar-left: true }/.L../..../....", []string{
			"1:2: asymmetric: the bar left of this square has no partner right of row 1, column 3"}},
	} {
		got, _ := run(t, Config{Rules: []Rule{Asymmetric}, Dictionary: dictionary(""), Symmetry: c.symmetry}, c.grid)
		expect(t, got, c.want...)
	}
}

func TestDoubleUnchecked(t *testing.T) {
	got, _ := run(t, Config{Rules: []Rule{DoubleUnchecked}, Dictionary: dictionary("")}, "abcd/e##f/ghij/k###")
	expect(t, got, "1:1: double-unchecked: 1-Across 'abcd' has two unchecked letters in a row, in its squares 2 and 3",
		"3:1: double-unchecked: 3-Across 'ghij' has two unchecked letters in a row, in its squares 2 and 3")
}

func TestEntryLimits(t *testing.T) {
	c := Config{Rules: []Rule{TooManyEntries}, Dictionary: dictionary("")}
	threes := func(side int) string {
		row := strings.Repeat("???#", 6)[:side] + "/"
		return strings.Join(strings.SplitAfter(strings.Repeat(strings.Repeat(row, 3)+strings.Repeat("#", side)+"/",
			6), "/")[:side], "")
	}
	for side, want := range map[int][]string{
		15: {"1:1: too-many-entries: the grid has 96 entries, over 78"}, 19: nil,
		21: {"1:1: too-many-entries: the grid has 160 entries, over 140"},
	} {
		got, _ := run(t, c, threes(side))
		expect(t, got, want...)
	}
	c.MaxEntries = 96
	got, _ := run(t, c, threes(15))
	expect(t, got)
}

// TestCheatersLeaveTheCountAsItIs holds the count to its definition.
func TestCheatersLeaveTheCountAsItIs(t *testing.T) {
	const grid = "##???#???/#????#???/?????????/???###???/?#?????#?/???#????#"
	c := Config{Dictionary: dictionary("")}
	_, stats := run(t, c, grid)
	want := 0
	for i := range grid {
		if grid[i] == '#' {
			if _, opened := run(t, c, grid[:i]+"?"+grid[i+1:]); opened.Entries == stats.Entries {
				want++
			}
		}
	}
	if stats.Cheaters != want || want == 0 || want == stats.Blocks {
		t.Errorf("got %d cheaters among %d blocks, want %d", stats.Cheaters, stats.Blocks, want)
	}
}

func TestAnyReadingMayBeTheWord(t *testing.T) {
	g, err := crossword.Parse("grid", []byte("Rebus: 1=A/O\n\n\nC1T\n#X#\n"), crossword.Options{})
	if err != nil {
		t.Fatal(err)
	}
	findings, stats := New(Config{Rules: []Rule{NonWord}, Dictionary: dictionary("cot")}).Grid(g)
	if len(findings) != 1 || findings[0].Answer != "ox" || *stats.LowestScore != 50 {
		t.Errorf("got %+v, want only ox", findings)
	}
}

func TestRingMayStartAnywhere(t *testing.T) {
	const garden = `{"dimensions": {"width": 3, "height": 2}, "solution": [["L", "E", "T"], ["S", "A", "P"]],
		"clues": {"Blooms": [
		{"number": 1, "cells": [[1, 1], [2, 1], [3, 1], [3, 2], [2, 2], [1, 2]]},
		{"number": 2, "cells": [[1, 1], [2, 1], [3, 1], [3, 2]]}]}}`
	const open = "1:1: non-word: 2-Blooms 'letp' is not a word"
	for words, want := range map[string][]string{
		"paslet tple": {open}, "aptels": {open},
		"staple": {"1:1: non-word: 1-Blooms 'letpas' is not a word", open},
	} {
		got, _ := run(t, Config{Rules: []Rule{NonWord}, Dictionary: dictionary(words)}, garden)
		for i := range got {
			got[i], _, _ = strings.Cut(got[i], ";")
		}
		expect(t, got, want...)
	}
}

// FuzzAllRules holds any puzzle to all rules. Each finding must lie in the grid
// and be safe to print, as the command prints it unescaped.
func FuzzAllRules(f *testing.F) {
	f.Add([]byte("Rebus: 1=CH/S 2=\n\n\n1A2T\nO#??\n\n\nA1. Chats, with 2-Down (4) ~ CHAT\nD1. See 7 ~ SO\n"))
	f.Add([]byte(`{"dimensions": {"width": 2, "height": 1}, "solution": [["A", "T"]],
		"clues": {"In\u001b": [{"number": 1, "clue": "a / t", "answer": "\u001b[2Jat", "cells": [[2, 1], [1, 1]]}]}}`))
	linter := New(Config{Rules: Rules(), Dictionary: dictionary("chat chats so a at"), Symmetry: AnySymmetry})
	f.Fuzz(func(t *testing.T, data []byte) {
		g, err := crossword.Parse("f", data, crossword.Options{})
		if err != nil {
			return
		}
		findings, stats := linter.Grid(g)
		for _, f := range findings {
			if f.Row < 1 || f.Row > stats.Rows || f.Column < 1 || f.Column > stats.Columns ||
				strings.ContainsFunc(f.Message, unicode.IsControl) {
				t.Errorf("bad finding %+v", f)
			}
		}
		if err := g.WriteSVG(io.Discard, crossword.Picture{Filled: true}); err != nil {
			t.Error(err)
		}
	})
}
