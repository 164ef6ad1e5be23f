package record

// This file reads and writes logs: games that were played anywhere, as JSON Lines.

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/tourney/tourney/internal/store"
	"github.com/tourney/tourney/internal/text"
)

// maxLogLine is the most bytes that a line of a log may have. It leaves room for a
// language model's reasoning in fields that are ignored.
const maxLogLine = 16_000_000

// A LoggedGame is a line of a log. Unlike a [Game], it need not be won.
type LoggedGame struct {
	Player string   `json:"player,omitempty"`
	Secret string   `json:"secret"`
	Probes []string `json:"probes"`
	// Feedback is nil, or has the reply to each probe as the line protocol writes it. That
	// of a win may be missing, and an empty one says that the probe got none.
	Feedback []string `json:"feedback,omitempty"`

	Line int `json:"-"` // where [ReadLog] found it, from 1
}

// JSONLine returns the game as a line of a log, with its line feed.
func (g LoggedGame) JSONLine() []byte {
	if g.Probes == nil {
		g.Probes = []string{} // the reader takes null for a missing field
	}
	line, _ := json.Marshal(g) // strings cannot fail
	return append(line, '\n')
}

// TranscriptOutput describes the log that a run writes, for [store.Check].
func TranscriptOutput(path string) store.Output {
	return store.Output{Path: path, What: "transcript", Is: isTranscript}
}

// isTranscript reports whether a file starts with a line exactly as a run writes it, or with the part of
// such a line that a crash has left. A log that was written by anything else is no earlier output of a run.
func isTranscript(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	line, err := bufio.NewReader(io.LimitReader(file, maxLogLine)).ReadBytes('\n')
	g, invalid := parseLoggedGame(line)
	asWritten := g.Player != "" && len(g.Feedback) == len(g.Probes) && bytes.HasPrefix(g.JSONLine(), line)
	start := []byte(`{"player":"`)
	return invalid == nil && asWritten ||
		err == io.EOF && !json.Valid(line) && bytes.HasPrefix(start, line[:min(len(line), len(start))])
}

// ReadLog yields each game of a log as soon as its line has come. It checks the
// games against no rules. It also takes a games file, in the encoding that [ReadGames]
// takes. An error starts with name and the line, and ends the sequence.
func ReadLog(name string, r io.Reader, encoding string) iter.Seq2[LoggedGame, error] {
	return func(yield func(LoggedGame, error) bool) {
		if err := readLog(name, r, encoding, func(g LoggedGame) bool { return yield(g, nil) }); err != nil {
			yield(LoggedGame{}, err)
		}
	}
}

func readLog(name string, r io.Reader, encoding string, yield func(LoggedGame) bool) error {
	r, err := text.Stream(name, r)
	if err != nil {
		return err
	}
	buffered := bufio.NewReader(r)
	if !startsWithObject(buffered) {
		games, err := ReadGames(name, buffered, encoding)
		for _, g := range games {
			if !yield(LoggedGame{Secret: g.Secret, Probes: g.Probes, Feedback: g.Marks, Line: g.Line}) {
				break
			}
		}
		return err
	}

	lines, n := bufio.NewScanner(buffered), 1
	for lines.Buffer(nil, maxLogLine); lines.Scan(); n++ {
		// Logs that were joined may have a byte-order mark at the start of any line.
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))
		if len(line) == 0 {
			continue
		}
		g, err := parseLoggedGame(line)
		if err != nil {
			return text.Errorf(name, n, "%w", err)
		}
		if g.Line = n; !yield(g) {
			return nil
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return text.Errorf(name, n, "this line is longer than the limit of %d MB", maxLogLine/1_000_000)
	} else if lines.Err() != nil {
		return text.Errorf(name, n, "%w", lines.Err())
	}
	return nil
}

// startsWithObject reports whether the text starts as a JSON object does, or an array of them.
// It waits for no more bytes than it needs, since the writer may be waiting for an answer.
func startsWithObject(r *bufio.Reader) bool {
	for n := 1; ; n++ {
		start, err := r.Peek(n)
		seen := strings.TrimPrefix(string(bytes.Join(bytes.Fields(start), nil)), "[")
		if err != nil || seen != "" && seen != "{" {
			return seen == `{"` || seen == "{}" || seen == "{'"
		}
	}
}

func parseLoggedGame(line []byte) (g LoggedGame, err error) {
	const form = `a line of a log is one object, such as {"secret": "0123", "probes": ["4567", "0123"]}`
	err = json.Unmarshal(line, &g)
	wrongType, _ := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !utf8.Valid(line):
		return g, errors.New("this line is not UTF-8, as JSON must be")
	case wrongType != nil && wrongType.Field != "":
		return g, fmt.Errorf("%q holds a JSON %s, where %s", wrongType.Field, wrongType.Value, form)
	case wrongType != nil:
		return g, fmt.Errorf("this is a JSON %s, but %s", wrongType.Value, form)
	case err != nil:
		return g, fmt.Errorf("this is not valid JSON (%v); %s", err, form)
	case g.Secret == "":
		return g, errors.New(`the game has no "secret"; ` + form)
	case g.Probes == nil:
		return g, errors.New(`the game has no "probes"; ` + form)
	}
	return g, nil
}
