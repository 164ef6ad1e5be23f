package record_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/report"
)

func formatOneFile(tb testing.TB, kind record.Kind) []byte {
	data, err := os.ReadFile(filepath.Join("..", "..", "testdata", "format1", string(kind)+".json"))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// smallRuns are short enough for most mutations to hit a figure.
var smallRuns = []string{
	`{"format":1,"kind":"tournament","keep_going":true,"budgets":{"setup_seconds":25,"call_seconds":5},
	"coverage":{"extent":"sample","sample":2},"words":{"count":9},"entrants":[
	{"name":"a","verdict":"ok","played":2,"solved":2,"total":3,"max":2,
	"origin":{"flag":"player","spec":"p:effort=1"},"tournament":{"probes":[1,2]},
	"rounds":[{"setup_seconds":1e-1,
	"calls":{"count":1,"seconds":2e-3,"slowest_seconds":2e-3,"first":150,"buckets":[1]}}]},
	{"name":"b","verdict":"crashed","played":2,"solved":1,"total":70,"max":70,
	"failure":{"verdict":"crashed"},"tournament":{"probes":[70,-1]}}],
	"tournament":{"rules":{"win":"prefix","probes":"any","max_probes":99},"secrets":["a","ab"]}}`,

	`{"format":1,"kind":"crossword","coverage":{"extent":"whole"},"crossword":{"puzzles":["p"]},"entrants":[
	{"name":"a","verdict":"ok","played":1,"solved":1,"memory_bytes":1,
	"crossword":{"outcomes":[1],"modes":[{"name":"m","passed":1,"tried":1}]},
	"rounds":[{"setup_seconds":1e-1,
	"calls":{"count":1,"seconds":2e-3,"slowest_seconds":2e-3,"first":150,"buckets":[1]}}]}]}`,
}

// FuzzRead checks that whatever the reader accepts can be reported in every
// format, and read again once written.
func FuzzRead(f *testing.F) {
	seeds := [][]byte{formatOneFile(f, record.KindTournament), formatOneFile(f, record.KindCrossword)}
	for _, s := range smallRuns {
		seeds = append(seeds, []byte(s))
	}
	for _, seed := range seeds {
		if _, err := record.Read("seed", bytes.NewReader(seed)); err != nil {
			f.Fatal(err)
		}
		f.Add(seed)
	}
	f.Fuzz(refuseOrReport)
}

// A fuzzer seldom turns one number into another that is far away.
func TestExtremeNumbers(t *testing.T) {
	number := regexp.MustCompile(`-?\d[\de.-]*`)
	for _, run := range smallRuns {
		for _, at := range number.FindAllStringIndex(run, -1) {
			for _, extreme := range []string{"0", "-1", "1e-320", "1e10", "1e308", "9223372036854775807"} {
				refuseOrReport(t, []byte(run[:at[0]]+extreme+run[at[1]:]))
			}
		}
	}
}

func refuseOrReport(t *testing.T, data []byte) {
	run, err := record.Read("fuzz.json", bytes.NewReader(data))
	if err != nil {
		if !strings.HasPrefix(err.Error(), "fuzz.json:") {
			t.Fatalf("the error does not name the file: %v", err)
		}
		return
	}
	for _, format := range report.Formats() {
		var out bytes.Buffer
		if err := report.Write(&out, run, report.Options{Format: format}); err != nil {
			t.Fatalf("%s: %v", format, err)
		}
		if bytes.ContainsAny(out.Bytes(), "\x1b\r") {
			t.Fatalf("%s holds a control character", format)
		}
		for _, nonsense := range []string{"NaN", "+Inf", "-Inf"} {
			if bytes.Contains(out.Bytes(), []byte(nonsense)) && !bytes.Contains(data, []byte(nonsense)) {
				t.Fatalf("%s holds %s, for %s", format, nonsense, data)
			}
		}
		if format != report.JSON {
			continue
		}
		if _, err := record.Read("written", &out); err != nil {
			t.Fatal(err)
		}
	}
	if file := (record.File{Run: run}); file.Complete() == nil {
		twice := func(yield func(record.File, error) bool) {
			if yield(file, nil) {
				yield(file, nil)
			}
		}
		if err := report.WriteTrend(io.Discard, twice, report.Options{Format: report.HTML}); err != nil {
			t.Fatal(err)
		}
	}
}
