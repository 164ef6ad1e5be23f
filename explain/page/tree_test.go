package page

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tourney/tourney/explain"
	"github.com/tourney/tourney/game"
)

func TestTreeAsJSON(t *testing.T) {
	const want = `{"entrant":"mine","feedback":"bulls-and-cows","games":8,"unsolved":0,"varies":false,"total":19,` +
		`"mean":2.375,"longest":4,"roots":[` +
		`{"candidates":8,"games":8,"total":19,"mean":2.375,"longest":4,"probe":"cat","won":["cat"],"classes":[` +
		`{"feedback":"0 0","candidates":3,"games":3,"total":9,"mean":3,"longest":4,"probe":"dog"},` +
		`{"feedback":"1 0","candidates":1,"games":1,"total":2,"mean":2,"longest":2,"probe":"cow"},` +
		`{"feedback":"2 0","candidates":2,"games":2,"total":5,"mean":2.5,"longest":3,"probe":"bat"},` +
		`{"feedback":"3 0","candidates":1,"games":1,"total":2,"mean":2,"longest":2,"probe":"cats"}]}]}`
	var got bytes.Buffer
	check(t, json.Compact(&got, []byte(treeIn(t, animals(t), 1, JSON))))
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Error(diff)
	}
}

func TestDepthCutsTheTree(t *testing.T) {
	// "dog" is a second probe, "zzz" a third and "hen" a fourth.
	for _, format := range []Format{Text, JSON, DOT} {
		for depth, want := range map[int]int{1: 1, 2: 2, 3: 3, 0: 3} {
			page := treeIn(t, animals(t), depth, format)
			got := slices.DeleteFunc([]string{"dog", "zzz", "hen"}, func(probe string) bool {
				return !strings.Contains(page, probe)
			})
			if len(got) != want {
				t.Errorf("%s at depth %d shows %q", format, depth, got)
			}
		}
	}
}

func TestGraphvizDrawsTextAsItIs(t *testing.T) {
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("needs Graphviz")
	}
	dot := exec.CommandContext(t.Context(), "dot", "-Tsvg")
	dot.Stdin = strings.NewReader(treeIn(t, hostileSubject(t), 0, DOT))
	svg, err := dot.Output()
	check(t, err)
	var drawing struct {
		Title  string   `xml:"g>text"`
		Labels []string `xml:"g>g>text"`
	}
	check(t, xml.Unmarshal(svg, &drawing))
	if !strings.Contains(drawing.Title, hostile) || !slices.Contains(drawing.Labels, hostile) ||
		!slices.Contains(drawing.Labels, "2 candidates, mean 2.50") {
		t.Errorf("the drawing says %q", drawing)
	}
}

func TestEndlessOutputIsRefused(t *testing.T) {
	s := subjectOf(t, game.DefaultRules(), []string{strings.Repeat("zzz ", 5000) + "cat"})
	var account explain.Account
	for _, n := range s.Nodes() {
		account.Deviations = append(account.Deviations, explain.Deviation{Node: n, Lost: 1})
	}
	for advice, err := range map[string]error{
		`option "depth"`: WriteTree(io.Discard, s, 0, JSON),
		`option "top"`:   WriteAccount(io.Discard, s, &account, 0, JSON),
	} {
		if err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("got %v, want advice to use %s", err, advice)
		}
	}
	check(t, errors.Join(WriteTree(io.Discard, s, 9, JSON), WriteTree(io.Discard, s, 0, HTML)))
}

type fullDisk struct{}

var errFull = errors.New("the disk is full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestFailedWriteIsAnError(t *testing.T) {
	for _, format := range []Format{Text, JSON, DOT, HTML} {
		if err := WriteTree(fullDisk{}, animals(t), 0, format); !errors.Is(err, errFull) {
			t.Errorf("%s gives %v", format, err)
		}
	}
}
