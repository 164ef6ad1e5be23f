package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tourney/tourney/crossword"
)

// randomRows fills a symmetric American pattern of 15 by 15 with random
// letters, and repeats the pattern until the grid has the given side.
func randomRows(side int, random *rand.Rand) []string {
	top := []string{
		"....#.....#....", "....#.....#....", "....#.....#....", ".......#.......",
		"###...#....#...", ".....#....#....", "....#....#.....", "...#.......#...",
	}
	rows := make([]string, side)
	for r := range rows {
		row := make([]byte, side)
		for c := range row {
			y, x := r%15, c%15
			if y > 7 {
				y, x = 14-y, 14-x
			}
			if row[c] = top[y][x]; row[c] == '.' {
				row[c] = byte('A' + random.IntN(26))
			}
		}
		rows[r] = string(row)
	}
	return rows
}

func plainFile(rows []string) []byte { return []byte(strings.Join(rows, "\n") + "\n") }

func entriesOf(b *testing.B, rows []string) []crossword.Entry {
	g, err := crossword.Parse("grid", plainFile(rows), crossword.Options{})
	if err != nil {
		b.Fatal(err)
	}
	return g.Entries()
}

// encode writes a grid in a format, with a clue for each entry.
func encode(b *testing.B, format string, rows []string) []byte {
	const clue = "A clue of the usual length"
	entries := entriesOf(b, rows)
	switch format {
	case "xd":
		text := append([]byte("Title: Test\nAuthor: Test\n\n\n"), plainFile(rows)...)
		text = append(text, "\n\n"...)
		for _, e := range entries {
			text = fmt.Appendf(text, "%.1s%d. %s ~ %s\n", e.Direction, e.Number, clue, e.Answer)
		}
		return text
	case "puz":
		solution := strings.ReplaceAll(strings.Join(rows, ""), "#", ".")
		header := "\x00\x00ACROSS&DOWN\x00" + strings.Repeat("\x00", 30) + string(
			[]byte{15, 15, byte(len(entries)), 0, 1, 0, 0, 0})
		return []byte(
			header + solution + solution + "\x00\x00\x00" + strings.Repeat(clue+"\x00", len(entries)) + "\x00")
	case "ipuz":
		var solution [][]string
		for _, row := range rows {
			solution = append(solution, strings.Split(row, ""))
		}
		text, _ := json.Marshal(map[string]any{
			"dimensions": map[string]int{"width": 15, "height": 15}, "puzzle": solution, "solution": solution,
			"clues": map[string]any{"Across": slices.Repeat([][]any{{1, clue}}, len(entries))},
		})
		return text
	case "jpz":
		text := []byte(`<rectangular-puzzle><crossword><grid width="15" height="15">`)
		for i, c := range strings.Join(rows, "") {
			text = fmt.Appendf(text, `<cell x="%d" y="%d" solution="%c"/>`, i%15+1, i/15+1, c)
		}
		clues := strings.Repeat("<clue>"+clue+"</clue>", len(entries))
		return []byte(
			strings.ReplaceAll(string(text), `solution="#"`,
				`type="block"`) + "</grid><clues>" + clues + "</clues></crossword></rectangular-puzzle>",
		)
	}
	return plainFile(rows)
}

func mustWrite(b *testing.B, path string, data []byte) string {
	if err := os.WriteFile(path, data, 0o644); err != nil {
		b.Fatal(err)
	}
	return path
}

// timeLint times a whole command, with the reading of its dictionary.
func timeLint(b *testing.B, args ...string) time.Duration {
	a := &app{
		args:   append([]string{"crossword", "lint", "--style", "american"}, args...),
		stdout: io.Discard,
		stderr: io.Discard,
	}
	start := time.Now()
	if status := a.execute(b.Context()); status > 1 {
		b.Fatalf("lint %v: exit status %d", args, status)
	}
	return time.Since(start)
}

// BenchmarkLintAgainstCat lints 15,000 files of 15 by 15, and reports its time
// as a multiple of that of cat on the same files. The dictionary has some
// 45,000 words, and lacks one entry of each puzzle.
func BenchmarkLintAgainstCat(b *testing.B) {
	const files, distinct = 15_000, 600
	if _, err := exec.LookPath("cat"); err != nil {
		b.Skip(err)
	}
	for _, format := range []string{"plain", "xd", "puz", "ipuz", "jpz"} {
		b.Run(format, func(b *testing.B) {
			dir, random := b.TempDir(), rand.New(rand.NewPCG(1, 2))
			var words []byte
			var names []string
			for i := range distinct {
				rows := randomRows(15, random)
				for _, e := range entriesOf(b, rows)[1:] {
					words = append(words, e.Answer+";50\n"...)
				}
				data := encode(b, format, rows)
				for j := i; j < files; j += distinct {
					names = append(names, filepath.Base(mustWrite(b, filepath.Join(dir, fmt.Sprint(j)), data)))
				}
			}
			slices.Sort(names)
			dict := mustWrite(b, filepath.Join(b.TempDir(), "words"), words)

			var lint, cat time.Duration
			for b.Loop() {
				cmd, start := exec.Command("cat", names...), time.Now()
				cmd.Dir = dir
				if err := cmd.Run(); err != nil {
					b.Fatal(err)
				}
				cat += time.Since(start)
				lint += timeLint(b, dir, "--dict", dict)
			}
			b.ReportMetric(float64(lint)/float64(cat), "x-cat")
		})
	}
}

// BenchmarkLintLargeGrid reports the time for a square of a grid of 1,000 by
// 1,000 as a multiple of that for one of 250 by 250. Time in proportion to the
// squares gives 1, and in proportion to their square gives 16.
func BenchmarkLintLargeGrid(b *testing.B) {
	dir, random := b.TempDir(), rand.New(rand.NewPCG(1, 2))
	dict := mustWrite(b, filepath.Join(dir, "words"), []byte("word\n"))
	small := mustWrite(b, filepath.Join(dir, "small"), plainFile(randomRows(250, random)))
	large := mustWrite(b, filepath.Join(dir, "large"), plainFile(randomRows(1000, random)))
	var smallTime, largeTime time.Duration
	for b.Loop() {
		for range 16 {
			smallTime += timeLint(b, small, "--dict", dict)
		}
		largeTime += timeLint(b, large, "--dict", dict)
	}
	b.ReportMetric(float64(largeTime)/float64(smallTime), "x-per-square")
}
