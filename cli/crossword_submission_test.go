package cli

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// addPuzzles adds files to the folder of inPuzzleFolder.
func addPuzzles(t *testing.T) {
	t.Helper()
	for name, text := range map[string]string{
		"loop": `{"dimensions": {"width": 3, "height": 2}, "solution": [["C", "A", "T"], ["G", "U", "T"]], "clues": {"Loop": [
			{"number": 1, "clue": "Pet / Pull", "cells": [[1, 1], [2, 1], [3, 1], [3, 2], [2, 2], [1, 2]]},
			{"number": 2, "clue": "Back", "cells": [[3, 1], [2, 1], [1, 1]]}]}}`,
		"mirror":       "#???#\n?????\n?????\n?????\n",
		"h/good":       "cat\no#u\nwag\n",
		"h/old.exolve": "exolve-begin\n  exolve-grid:\n    CAT\nexolve-end\n",
	} {
		os.Mkdir("h", 0o755)
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCrosswordSubmission(t *testing.T) {
	inPuzzleFolder(t)
	addPuzzles(t)
	const clean, tac = "1 puzzle checked: no findings", "loop:1:3: non-word: 2-Loop 'tac' is not a word\n"
	testCrossword(t, []crosswordCase{
		{
			"lint loop --dict words --style submission",
			1,
			tac + "1 puzzle checked: 1 finding in 1 puzzle (1 non-word)\n",
			"skipped: disconnected, asymmetric",
		},
		{"check loop words --print_numbered", 1, "'tac' is not a word\n", "drawing is skipped"},
		{"lint mirror --dict words --style american --symmetry left-right", 0, clean + "; 9 unfinished entries\n", ""},
		{
			"lint open --dict cafe --disable non-word --enable no-fill",
			1,
			"open:1:3: no-fill: 2-Down 't?g' fits no word of the dictionary\n" +
				"1 puzzle checked: 1 finding in 1 puzzle (1 no-fill); 1 unfinished entry\n",
			"",
		},
		{
			"lint g/good --dict words --max-entries 3",
			1,
			"g/good:1:1: too-many-entries: the grid has 4 entries, over 3\n" +
				"1 puzzle checked: 1 finding in 1 puzzle (1 too-many-entries)\n",
			"",
		},
		{"lint h --dict words", 0, clean + "; 1 other file passed over\n", "Exolve"},

		{"lint h/old.exolve --dict words", 2, "0 puzzles checked: no findings; 1 file unreadable\n", "Exolve"},
		{"check - -", 2, "", "only one standard input"},
		{"draw - --findings --dict -", 2, "", "only one standard input"},
		{"draw g/ragged", 2, "", "g/ragged:2: "},
	})
}

func TestCrosswordEntriesComeWeakestFirst(t *testing.T) {
	inPuzzleFolder(t)
	args := []string{"crossword", "lint", "open", "--dict", "scores", "--entries"}
	const want = "3-Across wag non-word 1-Down cow 20 1-Across cat 60 2-Down t?g unfinished"
	if got := tourney(t, args...); !strings.Contains(strings.Join(strings.Fields(got.stdout), " "), want) {
		t.Errorf("got\n%swant %s", got.stdout, want)
	}
	var result struct {
		Files []struct{ Entries []map[string]any }
	}
	got := tourney(t, append(args, "--format", "json")...)
	if err := json.Unmarshal([]byte(got.stdout), &result); err != nil || result.Files[0].Entries[1]["score"] != 20.0 {
		t.Errorf("got %v for\n%s", err, got.stdout)
	}
}

func TestCrosswordReadsStandardInput(t *testing.T) {
	inPuzzleFolder(t)
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	w.Write([]byte("cat\no#u\nweg\n"))
	w.Close()
	for command, want := range map[string]string{
		"lint - --dict words":            "standard input:3:1: non-word: 3-Across 'weg'",
		"check - words":                  "'weg' is not a word",
		"draw - --filled":                ">W</text>",
		"draw - --findings --dict words": "<title>non-word: 3-Across &#39;weg&#39;",
	} {
		var out bytes.Buffer
		a := &app{
			args:   strings.Fields("crossword " + command),
			stdin:  bytes.NewReader(packed.Bytes()),
			stdout: &out,
			stderr: &out,
		}
		if status := a.execute(t.Context()); status > 1 || !strings.Contains(out.String(), want) {
			t.Errorf("%s: got status %d with\n%s\nwant %s", command, status, &out, want)
		}
	}
}

func TestCrosswordReadsADictionaryFromStandardInput(t *testing.T) {
	inPuzzleFolder(t)
	for command, want := range map[string]string{
		"lint g/good --dict - --min-score 30": "'wag' scores 20, under 30\n1 puzzle checked: 1 finding",
		"check g/good -":                      "valid crossword puzzle",
	} {
		var out bytes.Buffer
		a := &app{
			args:   strings.Fields("crossword " + command),
			stdin:  strings.NewReader("cat\ncow\ntug\nwag;20\n"),
			stdout: &out,
			stderr: &out,
		}
		if status := a.execute(t.Context()); status > 1 || !strings.Contains(out.String(), want) {
			t.Errorf("%s: got status %d with\n%s\nwant %s", command, status, &out, want)
		}
	}
}
