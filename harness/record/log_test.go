package record

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// readLogText returns the games of a log on one line, followed by its error.
func readLogText(text string) (got string) {
	for g, err := range ReadLog("g", strings.NewReader(text), "") {
		if err != nil {
			return got + err.Error()
		}
		got += fmt.Sprint(g)
	}
	return got
}

func TestReadLog(t *testing.T) {
	const log = `{"player": "é", "secret": "ab", "probes": ["cd", "ab"], "feedback": [null], "cost": {}}` + "\r\n\r\n" +
		`{"secret": "cd", "probes": []}`
	const games = "{é ab [cd ab] [] 1}{ cd [] [] 3}"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(log)
	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	io.WriteString(z, log)
	z.Close()
	for text, want := range map[string]string{
		log: games, "\ufeff" + log: games, utf16: games, zipped.String(): games,
		"ab\tcd,ab\n":                          "{ ab [cd ab] [] 1}",
		"":                                     "g: the file has no games",
		log + "\n{\"secret\": \"ab\", \"pr":    games + "g:4: this is not valid JSON",
		log + "\n[1]":                          games + "g:4: this is a JSON array",
		`{"secret": 123, "probes": []}`:        `g:1: "secret" holds a JSON number`,
		`{"secret": "ab", "guesses": []}`:      `g:1: the game has no "probes"`,
		`[{"secret": "ab", "probes": []}]`:     "g:1: this is a JSON array, but a line of a log is one object",
		`{"probes": []}`:                       `g:1: the game has no "secret"`,
		"{\"secret\": \"\xe9\"}":               "g:1: this line is not UTF-8",
		`{"` + strings.Repeat("a", maxLogLine): "g:1: this line is longer than the limit of 16 MB",
	} {
		if got := readLogText(text); !strings.HasPrefix(got, want) || !strings.Contains(want, "g:") && got != want {
			t.Errorf("%.80q: got %q, want %q", text, got, want)
		}
	}
}

func TestReadLogYieldsAGameBeforeTheNextHasCome(t *testing.T) {
	r, w := io.Pipe()
	defer r.Close()
	go io.WriteString(w, `{"secret": "ab", "probes": []}`+"\n")
	for g, err := range ReadLog("g", r, "") {
		if err != nil || g.Secret != "ab" {
			t.Errorf("got %v, %v", g, err)
		}
		break
	}
}
