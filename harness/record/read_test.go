package record

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func timedRun() *Run {
	r := tinyRun(OK, 1, 2, 2)
	r.Entrants[0].Name = "Zoë"
	r.Entrants[0].Rounds = []Round{{SetupSeconds: 0.5}}
	r.Entrants[0].Rounds[0].Calls.Add(time.Millisecond)
	r.Summarize()
	return r
}

func fileOf(t *testing.T, r *Run) string {
	t.Helper()
	var b strings.Builder
	if err := r.Write(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestRoundTripKeepsEveryName(t *testing.T) {
	want := timedRun()
	want.Entrants[0].Name = "a\"[{,:\\ <b>\n\x1b[2J\x7f\u009b\u202e e\u0301\u00a0\\"
	path := filepath.Join(t.TempDir(), "run.json")
	if err := want.WriteFile(path); err != nil {
		t.Fatal(err)
	}
	got, err := ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if text := fileOf(t, want); strings.ContainsAny(text, "\x1b\x7f\u009b\u202e") {
		t.Errorf("the file holds a control for the terminal:\n%q", text)
	}
}

func TestLongArraysShareLines(t *testing.T) {
	r := tinyRun(OK, slices.Repeat([]int{5}, 10_000)...)
	r.Summarize()
	text := fileOf(t, r)
	lines := strings.Split(text, "\n")
	longest := slices.MaxFunc(lines, func(a, b string) int { return len(a) - len(b) })
	if !json.Valid([]byte(text)) || len(lines) > 1000 || len(longest) > 110 {
		t.Errorf("%d lines, of which the longest is %q", len(lines), longest)
	}
}

func TestReadTakesFilesAsPeopleSaveThem(t *testing.T) {
	want := timedRun()
	text := fileOf(t, want)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n",
		"\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	io.WriteString(z, text)
	z.Close()

	_, err = Read("Latin-1", strings.NewReader(strings.ReplaceAll(text, "ë", "\xeb")))
	if err == nil || !strings.Contains(err.Error(), "save it as UTF-8") {
		t.Errorf("a run file in Latin-1 gives %v", err)
	}
	for name, data := range map[string]string{
		"byte-order mark": "\ufeff" + text,
		"PowerShell":      utf16,
		"gzip":            zipped.String(),
		"unknown field":   strings.Replace(text, `"kind"`, `"added_later": [1], "kind"`, 1),
	} {
		got, err := Read(name, strings.NewReader(data))
		if err != nil {
			t.Error(err)
		} else if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func expectRefusal(t *testing.T, data, want string) {
	t.Helper()
	_, err := Read("old.json", strings.NewReader(data))
	if err == nil || !strings.HasPrefix(err.Error(), "old.json:") || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want the file's name and %q", err, want)
	}
}

func TestReadRefusesOtherFiles(t *testing.T) {
	text := fileOf(t, timedRun())
	for data, want := range map[string]string{
		"":                             "is empty",
		"apple\nbanana\n":              "not a run file",
		`[1, 2]`:                       "not a run file",
		`{"results": [{"mean": 1}]}`:   "not a run file",
		`{"format": "png", "kind": 1}`: "not a run file",
		"\x89PNG\r\n\x1a\n\x00\x00":    "binary",
		`{"format": 1, "kind": "go"}`:  `unknown kind "go"`,
		text + text:                    "more follows",
		text + "}":                     "more follows",

		`{"format": 3, "kind": {}, "entrants": 7}`:                 "format 3, which is newer",
		strings.Replace(text, `"format": 1`, `"format": "1"`, 1):   `:2: this run file is damaged: the field "format"`,
		strings.Replace(text, `01T00`, `01 00`, 1):                 `its start, "0001-01-01 00:00:00Z", is not`,
		strings.Replace(text, `"kind":`, `kind:`, 1):               ":3: this run file is damaged",
		strings.Replace(text, `"jobs": 0`, `"jobs": "several"`, 1): `"jobs" cannot hold this string`,
	} {
		expectRefusal(t, data, want)
	}
}

func TestReadRefusesEveryCut(t *testing.T) {
	text := strings.TrimSpace(fileOf(t, timedRun()))
	for n := 1; n < len(text); n++ {
		expectRefusal(t, text[:n], "cut short")
	}
}

func TestReadRefusesContradictions(t *testing.T) {
	for want, damage := range map[string]func(*Run, *Entrant){
		`needs a "crossword" section`:  func(r *Run, _ *Entrant) { r.Kind = KindCrossword },
		`needs a "tournament" section`: func(_ *Run, e *Entrant) { e.Tournament = nil },
		"no entrants":                  func(r *Run, _ *Entrant) { r.Entrants = nil },
		"two entrants are named":       func(r *Run, e *Entrant) { r.Entrants = append(r.Entrants, *e) },
		"has no name":                  func(_ *Run, e *Entrant) { e.Name = "" },
		"unknown win rule":             func(r *Run, _ *Entrant) { r.Tournament.Rules.Win = "" },
		"its list has 4 words":         func(r *Run, _ *Entrant) { r.Words.Count = 4 },
		"shard 3 of 2": func(r *Run, _ *Entrant) {
			r.Coverage = Coverage{Extent: Shard, Shard: 3, Shards: 2}
		},
		"unknown extent":                 func(r *Run, _ *Entrant) { r.Coverage.Extent = "most" },
		"a budget is out of range":       func(r *Run, _ *Entrant) { r.Budgets.CallSeconds = -1 },
		`unknown verdict "fine"`:         func(_ *Run, e *Entrant) { e.Verdict = "fine" },
		"it has 2 results":               func(_ *Run, e *Entrant) { e.Tournament.Probes = []int{1, 2} },
		"result 1 is 101":                func(_ *Run, e *Entrant) { e.Tournament.Probes[0] = 101 },
		"result 1 is a loss":             func(_ *Run, e *Entrant) { e.Tournament.Probes[0] = Lost },
		"result 1 is missing":            func(_ *Run, e *Entrant) { e.Tournament.Probes[0] = NotPlayed },
		"total 4, max 2, but its result": func(_ *Run, e *Entrant) { *e.Total = 4 },
		"round 1 are impossible":         func(_ *Run, e *Entrant) { e.Rounds[0].Calls.First = 1 << 30 },
		"round 2 are impossible": func(_ *Run, e *Entrant) {
			e.Rounds = append(e.Rounds,
				Round{Calls: Times{Count: 1}})
		},
	} {
		r := timedRun()
		damage(r, &r.Entrants[0])
		expectRefusal(t, fileOf(t, r), want)
	}
}

func BenchmarkSummarizeAndWrite(b *testing.B) {
	r := tinyRun(OK, slices.Repeat([]int{4, 5, 6}, 20_000)...)
	for i := range r.Tournament.Secrets {
		r.Tournament.Secrets[i] = "eighteen"
	}
	for b.Loop() {
		r.Summarize()
		if err := r.Write(io.Discard); err != nil {
			b.Fatal(err)
		}
	}
}
