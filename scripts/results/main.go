// Results makes the files in results/ anew, or only those of the named runs.
// Run it from the root of the repository, on a quiet machine:
//
//	go run ./scripts/results [NAME...]
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/report"
	"github.com/tourney/tourney/internal/store"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("results: ")
	if err := regenerate(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func regenerate(names []string) error {
	benches := allBenches()
	for _, name := range names {
		if !slices.ContainsFunc(benches, func(b bench) bool { return b.name == name }) {
			return fmt.Errorf("no run is named %q; results/README.md lists them", name)
		}
	}
	dir, err := os.MkdirTemp("", "tourney-results-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	// Unlike go run, go build stamps the revision into the program.
	tourney := filepath.Join(dir, "tourney.exe") // Windows needs the ending, and Unix ignores it
	build := exec.Command("go", "build", "-buildvcs=auto", "-o", tourney, "./cmd/tourney")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building tourney: %w\n%s", err, out)
	}
	var failures []error
	for _, b := range benches {
		if len(names) > 0 && !slices.Contains(names, b.name) {
			continue
		}
		log.Print(b.name)
		run, err := b.play(tourney, dir)
		if err == nil {
			err = b.publish(run)
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

// play runs the bench and returns its record. It runs in dir, so that the command line in the
// record holds no path of this machine. It is an error if an entrant fails, since such a run
// should not be published.
func (b bench) play(tourney, dir string) (*record.Run, error) {
	args := slices.Clone(b.args)
	if b.codes != "" {
		args = append(args, "--codes", b.codes)
	}
	for _, player := range b.players {
		args = append(args, "--player", player)
	}
	cmd := exec.Command(tourney, append(args, "--out", b.name+".json")...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("tourney %s: %w\n%s", strings.Join(args, " "), err, out)
	}
	return record.ReadFile(filepath.Join(dir, b.name+".json"))
}

func (b bench) publish(run *record.Run) error {
	files := map[string]func(io.Writer) error{
		".json": run.Write,
		".md":   func(w io.Writer) error { return report.Write(w, run, report.Options{Format: report.Markdown}) },
	}
	if b.chart != "" {
		files[".svg"] = func(w io.Writer) error { return report.WriteChart(w, run, b.chart) }
	}
	for ending, write := range files {
		if err := store.Write(filepath.Join("results", b.name+ending), write); err != nil {
			return err
		}
	}
	return nil
}
