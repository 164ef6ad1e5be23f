package game_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/tourney/tourney/game"
)

// A saver writes a list in one of the many ways that people and programs do.
type saver struct{ *rand.Rand }

func (s saver) oneOf(choices ...string) string { return choices[s.IntN(len(choices))] }

// layout returns the words in a random layout.
func (s saver) layout(words []string) string {
	switch s.IntN(6) {
	case 0:
		return s.oneOf("", "", "# a comment\n", "Words to play\n", "Words\n", "word\n") + strings.Join(words,
			"\n") + "\n"
	case 1:
		var lines []string
		separator := s.oneOf(" ", ", ", ",", "; ", "\t")
		for line := range slices.Chunk(words, 2+s.IntN(6)) {
			lines = append(lines, strings.Join(line, separator))
		}
		return strings.Join(lines, s.oneOf("\n", separator+"\n"))
	case 2:
		var b strings.Builder
		form := s.oneOf("%[2]d. %[1]s\n", "%s %d\n", "%s: %d\n", "%5[2]d %[1]s\n", "%s;%d\n")
		for i, word := range words {
			fmt.Fprintf(&b, form, word, i+1)
		}
		return b.String()
	case 3:
		var records []map[string]any
		for i, word := range words {
			records = append(records, map[string]any{"day": i, "date": "1 May", "word": word})
		}
		data, _ := json.MarshalIndent([]any{words, records, map[string]any{"words": words}}[s.IntN(3)], "", " ")
		return string(data)
	}
	return s.sheet(words)
}

// sheet returns the words as a spreadsheet saves them, among other columns.
func (s saver) sheet(words []string) string {
	type column struct {
		header, total string
		cell          func(i int) string
	}
	columns := []column{
		{s.oneOf("word", "Answer", "Wort"), "Total", func(i int) string { return words[i] }},
		{"count", "99", func(int) string { return s.oneOf("7", "1,234", "0.5", "12%") }},
		{"date", "", func(i int) string { return fmt.Sprintf("2024-05-%02d", i+1) }},
		{"note", "", func(int) string { return s.oneOf("", "noun", "a \"note\", of\ntwo lines", "see #3; or not") }},
	}
	columns = slices.DeleteFunc(columns, func(c column) bool { return c.total != "Total" && s.IntN(2) == 0 })
	// Without a header, the words come first, as they do in a constructor's list.
	hasHeader := s.IntN(3) > 0
	if hasHeader {
		s.Shuffle(len(columns), func(i, j int) { columns[i], columns[j] = columns[j], columns[i] })
	}

	var b strings.Builder
	w := csv.NewWriter(&b)
	w.Comma = rune(s.oneOf(",", ";", "\t")[0])
	writeRow := func(cell func(column) string) {
		var row []string
		for _, c := range columns {
			row = append(row, cell(c))
		}
		w.Write(row)
	}
	hasCounts := slices.ContainsFunc(columns, func(c column) bool { return c.header == "count" })
	if hasHeader {
		writeRow(func(c column) string { return c.header })
	}
	for i := range words {
		writeRow(func(c column) string { return c.cell(i) })
	}
	if hasCounts && s.IntN(4) == 0 {
		writeRow(func(c column) string { return c.total })
	}
	w.Flush()
	return b.String()
}

// encode returns the text with the line ends and the encoding of some system.
func (s saver) encode(text string) string {
	text = strings.ReplaceAll(text, "\n", s.oneOf("\n", "\r\n"))
	switch s.IntN(6) {
	case 0:
		text = "\ufeff" + text
	case 1:
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	case 2:
		text, _ = charmap.Windows1250.NewEncoder().String(text)
	}
	return text
}

func TestAnyLayoutGivesTheListOrAMessage(t *testing.T) {
	if testing.Short() {
		t.Skip("it mostly computes, which is slow under the race detector")
	}
	s := saver{rand.New(rand.NewPCG(1, 2))}
	pool := strings.Fields("apple pear plum fig kiwi lime żółw café r2d2 quince a melon mango cherry grape olive")
	const files = 5000
	accepted := 0
	for range files {
		s.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
		words := pool[:3+s.IntN(len(pool)-3)]
		text := s.layout(words)
		list, _, err := game.ReadList("w.txt", strings.NewReader(s.encode(text)), game.ReadOptions{})
		if err != nil {
			if !strings.Contains(asFlag.Error(err), " --") {
				t.Errorf("the message names no flag: %v\n%s", err, text)
			}
		} else if accepted++; !slices.Equal(list.Words(), words) {
			t.Errorf("got %q from\n%s", list.Words(), text)
		}
	}
	if accepted < files/2 {
		t.Errorf("only %d of %d files were read", accepted, files)
	}
}
