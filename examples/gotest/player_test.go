package gotest

import (
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/tourneytest"
)

func TestMastermind(t *testing.T) {
	tourneytest.Check(t, "testdata/mastermind.txt", New, tourneytest.Codes(t, "4x6"), game.DefaultRules())
}

// For a list in a file, there is tourneytest.Words.
func TestWordle(t *testing.T) {
	tourneytest.Check(t, "testdata/wordle.txt", New, game.Builtin().OfLength(5), game.WordleRules())
}

func BenchmarkMastermind(b *testing.B) {
	tourneytest.Benchmark(b, New, tourneytest.Codes(b, "4x6"), game.DefaultRules())
}
