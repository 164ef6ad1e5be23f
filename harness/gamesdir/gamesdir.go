// Package gamesdir keeps a folder with a games file, NAME.tsv, for each entrant of a run.
//
// The shards of a run may share the folder, and may finish at any time on any
// machine. So each shard keeps its own games in a subfolder of its own, and then
// rebuilds NAME.tsv from the games of all the shards that it finds.
package gamesdir

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/tournament"
	"github.com/tourney/tourney/internal/store"
)

func shardFolder(dir string, shard, shards int) string {
	return filepath.Join(dir, ".shards", fmt.Sprintf("%d-of-%d", shard, shards))
}

// Output describes a games file to package store.
func Output(path string) store.Output {
	return store.Output{Path: path, What: "games file", Is: record.IsGamesFile}
}

// Outputs returns the entrants' files in dir, or nil if dir is empty.
func Outputs(dir string, entrants []tournament.Entrant) (outputs []store.Output) {
	if dir == "" {
		return nil
	}
	var names []string
	for _, e := range entrants {
		names = append(names, e.Name())
	}
	for _, name := range record.GamesFileNames(names) {
		outputs = append(outputs, Output(filepath.Join(dir, name)))
	}
	return outputs
}

// gamesPaths returns where each entrant has the games that it played in run.
func gamesPaths(dir string, run *record.Run) []string {
	if c := run.Coverage; c.Shards > 0 {
		dir = shardFolder(dir, c.Shard, c.Shards)
	}
	var names []string
	for _, e := range run.Entrants {
		names = append(names, e.Name)
	}
	paths := record.GamesFileNames(names)
	for i, name := range paths {
		paths[i] = filepath.Join(dir, name)
	}
	return paths
}

// hasGames reports whether an entrant gets a games file.
func hasGames(run *record.Run, e record.Entrant) bool {
	return e.Verdict == record.OK && e.Solved > 0 && run.Coverage.Extent != record.Partial
}

// Lacks reports whether dir lacks a games file of a finished run. A run file does not hold the probes of its games,
// so the run must then be played again.
func Lacks(dir string, run *record.Run) bool {
	for i, path := range gamesPaths(dir, run) {
		if _, err := os.Stat(path); err != nil && hasGames(run, run.Entrants[i]) {
			return true
		}
	}
	return false
}

// Write writes the games of each entrant that has won all the games that it was to play. The notes name the
// entrants that have not.
func Write(dir string, result *tournament.Result) (notes []string, err error) {
	run := result.Record
	for i, path := range gamesPaths(dir, run) {
		e, name := run.Entrants[i], filepath.Base(path)
		switch _, absent := os.Stat(path); {
		case hasGames(run, e):
			err = errors.Join(err, store.Write(path, func(w io.Writer) error { return result.WriteGames(w, i) }))
		case e.Verdict != record.OK && absent == nil:
			notes = append(notes, fmt.Sprintf("%q failed, so %s is still that of an earlier run", e.Name, path))
			continue
		case e.Verdict != record.OK:
			notes = append(notes,
				fmt.Sprintf("%q failed, so its games make no whole strategy, and %s is not written", e.Name, path))
			continue
		case absent != nil:
			continue
		case run.Coverage.Extent == record.Shard:
			// This shard has no games of the entrant now, so a file from an earlier run must go.
			err = errors.Join(err, os.Remove(path))
		}
		if run.Coverage.Extent == record.Shard {
			err = errors.Join(err, rebuildGames(dir, name, run))
		}
	}
	return notes, err
}

// rebuildGames writes dir/name from the shards' files of that name.
//
// It needs no lock. After writing, it reads the shards' files again, and writes again if
// another shard has finished meanwhile. So the shard that writes last has seen them all.
func rebuildGames(dir, name string, run *record.Run) error {
	for written := ""; ; {
		games, err := joinGames(dir, name, run)
		if err != nil || games == written {
			return err
		}
		err = store.Write(filepath.Join(dir, name), func(w io.Writer) error {
			_, err := io.WriteString(w, games)
			return err
		})
		if err != nil {
			return err
		}
		written = games
	}
}

// joinGames returns the lines of the shards' files, in the order of the secrets.
// Where an earlier run has left a game of the same secret, the newer file wins.
func joinGames(dir, name string, run *record.Run) (string, error) {
	type game struct {
		line    string
		written time.Time
	}
	games := make(map[string]game)
	for shard := 1; shard <= run.Coverage.Shards; shard++ {
		path := filepath.Join(shardFolder(dir, shard, run.Coverage.Shards), name)
		info, err := os.Stat(path)
		if errors.Is(err, os.ErrNotExist) {
			continue
		}
		text, readErr := os.ReadFile(path)
		if err := errors.Join(err, readErr); err != nil {
			return "", err
		}
		for line := range strings.Lines(string(text)) {
			if secret, _, _ := strings.Cut(line, "\t"); !info.ModTime().Before(games[secret].written) {
				games[secret] = game{line, info.ModTime()}
			}
		}
	}
	var joined strings.Builder
	for _, secret := range run.Tournament.Secrets {
		joined.WriteString(games[secret].line)
	}
	return joined.String(), nil
}
