package report

import (
	"encoding/csv"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/perf/benchfmt"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
)

var update = flag.Bool("update", false, "write the golden files anew")

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fixture reads the format-1 run file of a kind.
func fixture(t *testing.T, kind string) *record.Run {
	t.Helper()
	run, err := record.ReadFile(filepath.Join("..", "..", "testdata", "format1", kind+".json"))
	check(t, err)
	return run
}

func written(t *testing.T, run *record.Run, format Format) string {
	t.Helper()
	var b strings.Builder
	check(t, Write(&b, run, Options{Format: format, Style: asFlag}))
	return b.String()
}

func summary(t *testing.T, run *record.Run) string {
	t.Helper()
	var b strings.Builder
	check(t, WriteSummary(&b, run, asFlag))
	return b.String()
}

// sheetColumn returns a column of the CSV report, joined by spaces.
func sheetColumn(t *testing.T, run *record.Run, name string) string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(written(t, run, CSV))).ReadAll()
	check(t, err)
	var cells []string
	for _, row := range rows[1:] {
		cells = append(cells, row[slices.Index(rows[0], name)])
	}
	return strings.Join(cells, " ")
}

// hasWords reports whether text holds want, whatever the space between the words.
func hasWords(text, want string) bool {
	return strings.Contains(strings.Join(strings.Fields(text), " "), want)
}

func matchGolden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		check(t, os.WriteFile(path, []byte(got), 0o644))
	}
	want, err := os.ReadFile(path)
	check(t, err)
	if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r\n", "\n"), got); diff != "" {
		t.Errorf("%s differs; go test -update accepts that (-want +got):\n%s", name, diff)
	}
}

func TestGoldenReports(t *testing.T) {
	for _, kind := range []string{"tournament", "crossword"} {
		run := fixture(t, kind)
		run.Command = run.Command[:2] // the rest is quoted for the shell of the system
		matchGolden(t, kind+"-summary.txt", summary(t, run))
		for format, extension := range map[Format]string{Text: ".txt", Markdown: ".md", CSV: ".csv",
			Benchfmt: ".bench"} {
			matchGolden(t, kind+extension, written(t, run, format))
		}
	}
}

// players returns a whole run with an entrant for each list of probe counts,
// named a, b, c and so on. One that lost a secret has crashed.
func players(probes ...[]int) *record.Run {
	run := &record.Run{
		Kind: record.KindTournament, Coverage: record.Coverage{Extent: record.Whole}, KeepGoing: true,
		Words:      record.Words{Count: len(probes[0])},
		Tournament: &record.Tournament{Rules: record.Rules{Win: "exact", Probes: "any", MaxProbes: 100}},
	}
	for i := range probes[0] {
		run.Tournament.Secrets = append(run.Tournament.Secrets, fmt.Sprint("s", i))
	}
	for i, counts := range probes {
		e := record.Entrant{Name: string(rune('a' + i)), Verdict: record.OK,
			Tournament: &record.PlayerResult{Probes: counts}}
		if slices.Contains(counts, record.Lost) {
			e.Verdict = record.Crashed
		}
		e.Rounds = []record.Round{{SetupSeconds: float64(i + 1)}}
		e.Rounds[0].Calls.Add(time.Millisecond)
		run.Entrants = append(run.Entrants, e)
	}
	run.Summarize()
	return run
}

func TestRanking(t *testing.T) {
	run := players([]int{1, -1, -1}, []int{9, 9, -1}, []int{1, 1, 4}, []int{2, 2, 2}, []int{5, 5, 5}, []int{2, 2, 2})
	if got, want := sheetColumn(t, run, "name"), "d f c e b a"; got != want {
		t.Errorf("the order is %q, want %q", got, want)
	}
	if got, want := sheetColumn(t, run, "rank"), "1 1 3 4  "; got != want {
		t.Errorf("the ranks are %q, want %q", got, want)
	}
}

func TestHeadToHeadIsPaired(t *testing.T) {
	// The differences are -1 -1 -1 0 -2, so s/sqrt(n) is sqrt(0.1), and t is 2.776.
	run := players([]int{1, 10, 20, 30, 40}, []int{2, 11, 21, 30, 42})
	if got := written(t, run, Text); !hasWords(got, "a b 4 1 0 -1.0000 On how many") {
		t.Errorf("a whole run gives:\n%s", got)
	}
	run.Coverage, run.Words.Count = record.Coverage{Extent: record.Sample, Sample: 5}, 1_000_000
	run.Summarize()
	if got := written(t, run, Text); !hasWords(got, "a b 4 1 0 -1.0000 ±0.878") {
		t.Errorf("a sample gives:\n%s", got)
	}
}

func TestClassOfAHundred(t *testing.T) {
	var probes [][]int
	for i := range 100 {
		probes = append(probes, []int{1, 2, 1 + i, 100 - i/2})
	}
	run := players(probes...)
	for i := range run.Entrants {
		run.Entrants[i].Name, run.Entrants[i].Varies = fmt.Sprintf("student-with-a-name-%03d", i), i%7 == 0
	}
	text := written(t, run, Text)
	for line := range strings.Lines(text + summary(t, run)) {
		if line = strings.TrimSuffix(line, "\n"); document.TextWidth(line) > 80 {
			t.Fatalf("this line is too wide:\n%s", line)
		}
	}
	_, duels, _ := strings.Cut(text, "Head to head")
	duels, _, _ = strings.Cut(duels, "On how many")
	if got, want := strings.Count(duels, "against student"), 99+98; got != want {
		t.Errorf("head to head has %d pairs, want %d", got, want)
	}
}

func TestPartOfARunNeverPassesForAWholeOne(t *testing.T) {
	for _, coverage := range []record.Coverage{{Extent: record.Partial}, {Extent: record.Shard, Shard: 2, Shards: 3}} {
		run := players([]int{1, 0, 0}, []int{1, 2, 3})
		run.Coverage = coverage
		for _, format := range Formats() {
			if got := written(t, run, format); !strings.Contains(got, string(coverage.Extent)) ||
				strings.Contains(got, "Lower bound") {
				t.Errorf("%s of a %s run:\n%s", format, coverage.Extent, got)
			}
		}
		if got := sheetColumn(t, run, "verdict") + sheetColumn(t, run, "rank"); got != "partial partial " {
			t.Errorf("a %s run has the verdicts and ranks %q", coverage.Extent, got)
		}
		if WriteChart(io.Discard, run, Distribution, SVG) == nil ||
			writeTrend(io.Discard, []record.File{{Run: run}}, Text) == nil {
			t.Errorf("a %s run has a chart or a trend", coverage.Extent)
		}
	}
}

func TestVariesIsMarkedInEveryTable(t *testing.T) {
	run := players(slices.Repeat([]int{2}, 11), slices.Repeat([]int{3}, 11))
	run.Entrants[1].Name, run.Entrants[1].Varies = "dice", true
	tables, _, _ := strings.Cut(written(t, run, Markdown), "## Notes")
	// The ranking, the distribution, the times, head to head, the lengths and the hardest.
	if all, marked := strings.Count(tables, "dice"), strings.Count(tables, "dice (varies)"); all != 6 || marked != all {
		t.Errorf("%d of %d mentions are marked:\n%s", marked, all, tables)
	}
}

// hostile is markup, a formula or a command in one format or another.
const hostile = `=1|"'<script>window.ran=1</script><img src=missing.png></svg></pre>` +
	"```\nBenchmarkX 1 2 ns/op\r\x1b[2J\u009b\u202e"

// hostileRun returns a fixture with hostile text wherever a user's text goes.
func hostileRun(t *testing.T, kind string) *record.Run {
	run := fixture(t, kind)
	run.Command, run.Words.Source, run.Words.SHA256, run.Kernel = []string{hostile}, hostile, hostile, hostile
	run.Machine, run.Build = record.Machine{OS: hostile, Arch: hostile, CPU: hostile},
		record.Build{Version: hostile, Go: hostile}
	if run.Tournament != nil {
		run.Tournament.Secrets = slices.Repeat([]string{hostile}, len(run.Tournament.Secrets))
	}
	for i := range run.Entrants {
		e := &run.Entrants[i]
		e.Name, e.Notes = fmt.Sprint(hostile, i), []string{hostile, strings.Repeat("long", 100)}
		e.Origin = record.Origin{Flag: "player", Spec: hostile}
		if e.Failure != nil {
			e.Failure = &record.Failure{Verdict: e.Verdict, Reason: hostile, Secret: hostile, Probes: []string{hostile},
				Puzzle: hostile, Detail: hostile, Replay: hostile}
		}
		if e.Crossword != nil && len(e.Crossword.Modes) > 0 {
			e.Crossword.Modes[0].Name = hostile
		}
	}
	return run
}

func TestTextStaysText(t *testing.T) {
	for _, kind := range []string{"tournament", "crossword"} {
		run := hostileRun(t, kind)
		for _, format := range Formats() {
			got := written(t, run, format)
			if strings.ContainsAny(got, "\r\x1b\u009b\u202e") {
				t.Errorf("%s %s holds a control character", kind, format)
			}
			if (format == Markdown || format == HTML) && (strings.Contains(got, "<script") ||
				strings.Contains(got, "<img")) {
				t.Errorf("%s %s holds a tag", kind, format)
			}
		}
		rows, err := csv.NewReader(strings.NewReader(written(t, run, CSV))).ReadAll()
		check(t, err)
		if len(rows) != 1+len(run.Entrants) || slices.ContainsFunc(slices.Concat(rows...),
			func(cell string) bool { return strings.HasPrefix(cell, "=") }) {
			t.Errorf("the %s sheet has a formula, or not a row an entrant: %q", kind, rows)
		}
	}
}

func TestBenchmarkReaderGetsARoundALine(t *testing.T) {
	run := hostileRun(t, "tournament")
	var want []float64
	for _, e := range run.Entrants {
		if e.Verdict == record.OK {
			want = append(want, slices.Repeat([]float64{*e.Mean}, len(e.Rounds))...)
		}
	}
	var got []float64
	r := benchfmt.NewReader(strings.NewReader(written(t, run, Benchfmt)), "report")
	for r.Scan() {
		switch rec := r.Result().(type) {
		case *benchfmt.SyntaxError:
			t.Error(rec)
		case *benchfmt.Result:
			mean, _ := rec.Value("probes/game")
			got = append(got, mean)
			if _, parts := rec.Name.Parts(); len(parts) != 2 {
				t.Errorf("%s has other parts than its entrant and jobs", rec.Name)
			}
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the means are %v, want %v", got, want)
	}
}

// chartTexts returns the lettering of a chart, which must be well-formed.
func chartTexts(t *testing.T, run *record.Run, which Chart) []string {
	t.Helper()
	var b strings.Builder
	check(t, WriteChart(&b, run, which, SVG))
	var svg struct {
		XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
		Texts   []string `xml:"g>text"`
	}
	check(t, xml.Unmarshal([]byte(b.String()), &svg))
	return svg.Texts
}

func TestChartsAreSVGFiles(t *testing.T) {
	for _, which := range Charts() {
		if texts := chartTexts(t, fixture(t, "tournament"), which); !slices.Contains(texts, "entropy") {
			t.Errorf("%s does not name entropy: %q", which, texts)
		}
		chartTexts(t, hostileRun(t, "tournament"), which)
	}
	if err := WriteChart(io.Discard, fixture(t, "crossword"), Distribution, SVG); err == nil {
		t.Error("a crossword bench has a distribution of probes")
	}
}

func TestEffortsFormASeries(t *testing.T) {
	run := players([]int{6}, []int{5}, []int{4}, []int{3})
	for i, spec := range []string{"deep:effort=1", "deep", "deep:effort=9", "deep:pool=all,effort=9"} {
		run.Entrants[i].Name, run.Entrants[i].Origin = spec, record.Origin{Flag: "player", Spec: spec}
	}
	texts := chartTexts(t, run, ProbesAgainstTime)
	for _, want := range []string{"deep", "effort=1", "default", "effort=9", "deep:pool=all,effort=9"} {
		if !slices.Contains(texts, want) {
			t.Errorf("the chart lacks %q: %q", want, texts)
		}
	}
}

func TestTrend(t *testing.T) {
	older, newer := players([]int{1, 2, 3}, []int{1, 2, 2}), players([]int{1, 2, 4}, []int{1, -1, 2}, []int{1, 2, 2})
	older.Started, newer.Started = time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC),
		time.Date(2026, 2, 1, 0, 0, 0, 0, time.UTC)
	newer.Entrants[0].Seconds *= 1.5
	newer.Jobs = 4
	files := []record.File{{Name: "new.json", Run: newer}, {Name: "old.json", Run: older}}
	for format, name := range map[Format]string{Text: "trend.txt", CSV: "trend.csv"} {
		var b strings.Builder
		check(t, writeTrend(&b, files, format))
		matchGolden(t, name, b.String())
	}
	newer.Tournament.Rules.Win = "prefix"
	if err := writeTrend(io.Discard, files, Text); err == nil {
		t.Error("runs under different rules make a trend")
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestFailedWriteIsAnError(t *testing.T) {
	run := fixture(t, "tournament")
	errs := []error{WriteSummary(fullDisk{}, run, nil), WriteChart(fullDisk{}, run, CallTimes, SVG),
		writeTrend(fullDisk{}, []record.File{{Run: run}}, HTML)}
	for _, format := range Formats() {
		errs = append(errs, Write(fullDisk{}, run, Options{Format: format, Style: asFlag}))
	}
	for i, err := range errs {
		if !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("writer %d gives %v", i, err)
		}
	}
}

func TestUnits(t *testing.T) {
	got := []string{
		formatSeconds(0), formatSeconds(42e-9), formatSeconds(999.6e-9), formatSeconds(0.009996), formatSeconds(0.9996),
		formatSeconds(4321),
		roundSeconds(100), roundSeconds(0.0025), formatBytes(999), formatBytes(1023 << 10), formatBytes(4 << 30),
		formatShare(0.07), formatShare(1.001),
	}
	want := []string{"-", "42 ns", "1.00 µs", "10.0 ms", "1.00 s", "4321 s", "100 s", "2.5 ms", "999 B", "1.00 MiB",
		"4.00 GiB", "7%", "101%"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
