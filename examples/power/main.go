// This program adds a player with an option of its own. To sweep it, try
//
//	go run ./examples/power run --codes 4x6 --player=power:e={1.1,1.5,2,3}
package main

import (
	"fmt"
	"math"
	"strconv"

	"github.com/tourney/tourney/cli"
	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/solvers"
)

// power probes the word whose class sizes, raised to a power, have the least sum.
func power(values map[string]string) (game.Constructor, error) {
	e, err := strconv.ParseFloat(values["e"], 64)
	if err != nil || !(e > 1 && e <= 10) {
		return nil, fmt.Errorf("e must be a number above 1 and up to 10, not %q", values["e"])
	}
	return solvers.ByClassCost(func(size int) float64 { return math.Pow(float64(size), e) }), nil
}

func main() {
	options := []solvers.Option{
		{Name: "e", Default: "1.5", Help: "the exponent; near 1 it is entropy, and 2 is expected-size"},
	}
	cli.Main(
		cli.Player{
			Name:    "power",
			Summary: "The least sum of powers of the class sizes",
			New:     solvers.WithOptions(options, power),
		},
	)
}
