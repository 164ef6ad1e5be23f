package page

import (
	"strings"
	"testing"

	"github.com/tourney/tourney/explain"
	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
)

// hostile is legal as a name and as a probe, and is markup in every format.
const hostile = `</script><img/src=x/onerror=window.ran=1>"\n&amp;|`

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// subjectOf returns the subject of some games, each written as probes that end
// with the secret. The list is their secrets and the unplayed words.
func subjectOf(t testing.TB, rules game.Rules, lines []string, unplayed ...string) Subject {
	t.Helper()
	var games []record.Game
	var secrets []string
	for _, line := range lines {
		probes := strings.Fields(line)
		secret := probes[len(probes)-1]
		games, secrets = append(games, record.Game{Secret: secret, Probes: probes}), append(secrets, secret)
	}
	words, err := game.NewList(append(secrets, unplayed...))
	check(t, err)
	tree, err := explain.NewTree(words, rules, games)
	check(t, err)
	return Subject{Tree: tree, Name: "mine", Conditions: "Any rules."}
}

// animals has, below "cat", the classes 0 0 (dog fig hen), 1 0 (cow), 2 0 (bat rat) and 3 0 (cats).
func animals(t testing.TB) Subject {
	return subjectOf(t, game.DefaultRules(), []string{
		"cat", "cat cats", "cat cow", "cat bat", "cat bat rat", "cat dog", "cat dog fig", "cat dog zzz hen",
	})
}

// hostileSubject has markup for its name, its conditions and its probe.
func hostileSubject(t testing.TB) Subject {
	s := subjectOf(t, game.DefaultRules(), []string{hostile + " " + hostile + " cat",
		hostile + " " + strings.Repeat("w", game.MaxWordLength)})
	s.Name, s.Conditions = hostile, hostile
	return s
}

func treeIn(t testing.TB, s Subject, depth int, format Format) string {
	t.Helper()
	var b strings.Builder
	check(t, WriteTree(&b, s, depth, format))
	return b.String()
}
