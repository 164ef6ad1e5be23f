package cli

// This file prints the results of "crossword lint", as text or as JSON.

import (
	"bufio"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/tourney/tourney/crossword/lint"
	"github.com/tourney/tourney/internal/document"
)

// A lintPrinter writes results as they come, so that memory does not grow with
// the findings of a large folder.
type lintPrinter interface {
	file(lint.Result) error
	end(lintSummary) error
}

type lintSummary struct {
	Puzzles      int               `json:"puzzles"`
	WithFindings int               `json:"with_findings"`
	Findings     int               `json:"findings"`
	ByRule       map[lint.Rule]int `json:"by_rule"`
	Unreadable   int               `json:"unreadable"`
	PassedOver   int               `json:"passed_over"`
	Unfinished   int               `json:"unfinished_entries"`

	aboutFill bool // whether the user asked how far the grids are filled
}

func (s *lintSummary) count(r lint.Result) {
	switch {
	case r.PassedOver:
		s.PassedOver++
	case r.Err != nil:
		s.Unreadable++
	default:
		s.Puzzles++
		s.Unfinished += r.Stats.Unfinished
		s.WithFindings += min(len(r.Findings), 1)
		s.Findings += len(r.Findings)
		for i := range r.Findings {
			s.ByRule[r.Findings[i].Rule]++
		}
	}
}

func (s lintSummary) String() string {
	text := document.Count(s.Puzzles, "puzzle") + " checked: no findings"
	if s.Findings > 0 {
		var rules []string
		for _, rule := range lint.Rules() {
			if n := s.ByRule[rule]; n > 0 {
				rules = append(rules, fmt.Sprint(n, " ", rule))
			}
		}
		text = fmt.Sprintf("%s checked: %s in %s (%s)", document.Count(s.Puzzles, "puzzle"),
			document.Count(s.Findings, "finding"), document.Count(s.WithFindings, "puzzle"), strings.Join(rules, ", "))
	}
	// A grid with empty squares may have no findings. The summary must not make it look
	// finished.
	if s.Unfinished > 0 && (s.Findings == 0 || s.aboutFill) {
		text += "; " + document.Count(s.Unfinished, "unfinished entry")
	}
	if s.Unreadable > 0 {
		text += "; " + document.Count(s.Unreadable, "file") + " unreadable"
	}
	if s.PassedOver > 0 {
		text += "; " + document.Count(s.PassedOver, "other file") + " passed over"
	}
	return text
}

// lintText writes a line for each finding, in the form that editors jump by.
type lintText struct {
	out     *bufio.Writer
	stats   *document.Table // nil for none
	printed bool            // whether the last line is a finding
}

func newLintText(out *bufio.Writer, stats bool) *lintText {
	t := &lintText{out: out}
	if stats {
		t.stats = document.New(document.Left("puzzle"), document.Right("size"), document.Right("entries"),
			document.Right("blocks"), document.Right("3-letter"), document.Right("mean score"),
			document.Right("lowest"), document.Right("mean length"), document.Right("cheaters"))
	}
	return t
}

func (t *lintText) file(r lint.Result) error {
	if t.stats != nil && r.Err == nil {
		s, mean, lowest := r.Stats, "-", "-"
		if s.MeanScore != nil {
			mean, lowest = fmt.Sprintf("%.1f", *s.MeanScore), strconv.Itoa(*s.LowestScore)
		}
		t.stats.Add(r.Path, fmt.Sprintf("%dx%d", s.Rows, s.Columns), strconv.Itoa(s.Entries), strconv.Itoa(s.Blocks),
			strconv.Itoa(s.ThreeLetter), mean, lowest, fmt.Sprintf("%.2f", s.MeanLength), strconv.Itoa(s.Cheaters))
	}
	if err := t.findings(r); err != nil || len(r.Entries) == 0 {
		return err
	}
	return t.entries(r)
}

// entries writes a puzzle's entries as a table under its name.
func (t *lintText) entries(r lint.Result) error {
	list := document.New(document.Left("entry"), document.Left("answer"), document.Right("score"))
	for _, e := range r.Entries {
		score := "non-word"
		if e.Unfinished {
			score = "unfinished"
		} else if e.Score != nil {
			score = strconv.Itoa(*e.Score)
		}
		list.Add(e.Entry, e.Answer, score)
	}
	if t.printed {
		t.out.WriteByte('\n')
	}
	t.printed = false
	fmt.Fprintln(t.out, document.Safe(r.Path))
	if err := list.WriteText(t.out); err != nil {
		return err
	}
	return t.out.WriteByte('\n')
}

func (t *lintText) findings(r lint.Result) error {
	if len(r.Findings) == 0 {
		return nil
	}
	t.printed = true
	// A message needs no escaping, since squares, words and clues are all printable.
	path := document.Safe(r.Path)
	for _, f := range r.Findings {
		// The files are checked in parallel, but printed by one goroutine. Printing would be
		// the bottleneck with fmt.
		line := append(t.out.AvailableBuffer(), path...)
		line = strconv.AppendInt(append(line, ':'), int64(f.Row), 10)
		line = strconv.AppendInt(append(line, ':'), int64(f.Column), 10)
		line = append(append(line, ": "...), f.Rule...)
		line = append(append(line, ": "...), f.Message...)
		if _, err := t.out.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return nil
}

func (t *lintText) end(s lintSummary) error {
	if t.stats != nil && t.stats.Len() > 0 {
		if t.printed {
			t.out.WriteByte('\n')
		}
		if err := t.stats.WriteText(t.out); err != nil {
			return err
		}
		t.out.WriteByte('\n')
	}
	_, err := fmt.Fprintln(t.out, s)
	return err
}

// lintJSON writes one JSON object, with a line for each file.
type lintJSON struct {
	out     *bufio.Writer
	started bool
}

func (j *lintJSON) file(r lint.Result) error {
	file := struct {
		File     string             `json:"file"`
		Error    string             `json:"error,omitempty"`
		Notes    []string           `json:"notes,omitempty"`
		Stats    *lint.Stats        `json:"stats,omitempty"`
		Findings []lint.Finding     `json:"findings"`
		Entries  []lint.ScoredEntry `json:"entries,omitzero"`
	}{File: r.Path, Notes: r.Notes, Stats: &r.Stats, Findings: r.Findings, Entries: r.Entries}
	if r.Err != nil {
		file.Error, file.Stats = r.Err.Error(), nil
	}
	if file.Findings == nil {
		file.Findings = []lint.Finding{}
	}
	before := ",\n"
	if !j.started {
		before, j.started = "{\"files\": [\n", true
	}
	return j.write(before, file, "")
}

func (j *lintJSON) end(s lintSummary) error { return j.write("\n], \"summary\": ", s, "}\n") }

func (j *lintJSON) write(before string, value any, after string) error {
	data, err := json.Marshal(value)
	if err == nil {
		_, err = fmt.Fprintf(j.out, "%s%s%s", before, data, after)
	}
	return err
}
