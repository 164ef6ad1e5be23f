package symmetry

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
)

func leaders(t *testing.T, words []string, probes ...string) (led []string) {
	t.Helper()
	list, err := game.NewList(words)
	if err != nil {
		t.Fatal(err)
	}
	var all []int32
	for id := range words {
		all = append(all, int32(id))
	}
	group := Find(list, all, game.DefaultRules().Traits())
	for _, probe := range probes {
		group = group.After(slices.Index(words, probe))
	}
	for id, word := range words {
		if group.Leads(id) {
			led = append(led, word)
		}
	}
	return led
}

func TestMastermindHasFiveOpeners(t *testing.T) {
	var codes []string
	for i := range 6 * 6 * 6 * 6 {
		codes = append(codes, fmt.Sprint(1111+i/216*1000+i/36%6*100+i/6%6*10+i%6))
	}
	if got, want := leaders(t, codes), strings.Fields("1111 1112 1122 1123 1234"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	// After 1111, a code is known by its 1s and a partition of its other pegs: 1+1+2+3+5.
	if got := leaders(t, codes, "1111"); len(got) != 12 {
		t.Errorf("after 1111, got %q, want 12 codes", got)
	}
}

func TestWordsHaveNoSymmetry(t *testing.T) {
	words := strings.Fields("a at cat act tact")
	if got := leaders(t, words); !slices.Equal(got, words) {
		t.Errorf("got %q, want every word", got)
	}
}
