package solvers_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/solvers"
)

func ExampleByClassCost() {
	cubes := solvers.ByClassCost(func(size int) float64 { return float64(size * size * size) })

	words, err := game.NewList([]string{"bat", "cat", "hat", "mat", "chum"})
	if err != nil {
		log.Fatal(err)
	}
	player, err := cubes(context.Background(), game.Config{Words: words, Rules: game.DefaultRules()})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(player.GenerateProbeWord(context.Background()))
	// Output: chum <nil>
}
