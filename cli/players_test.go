package cli

import (
	"context"
	"errors"
	"regexp"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/solvers"
)

func TestOwnPlayersTakeOptions(t *testing.T) {
	squares := solvers.ByClassCost(func(size int) float64 { return float64(size * size) })
	costs := func(values map[string]string) (game.Constructor, error) {
		switch values["cost"] {
		case "squares":
			return squares, nil
		case "parts":
			return solvers.ByClassCost(func(int) float64 { return -1 }), nil
		}
		return nil, errors.New("cost must be squares or parts")
	}
	says := func(values map[string]string) (game.Constructor, error) {
		return func(context.Context, game.Config) (game.Player, error) { return parrot(values["first"]), nil }, nil
	}
	own := []Player{
		{"squares", "Squares", squares},
		{
			"either",
			"Either",
			solvers.WithOptions([]solvers.Option{{Name: "cost", Default: "squares", Help: "which cost"}}, costs),
		},
		{
			"parrot",
			"Says a word",
			solvers.WithOptions([]solvers.Option{{Name: "first", Default: "1111", Help: "the word"}}, says),
		},
	}
	// 5696 and 5668 are the published totals of expected-size and most-parts.
	for line, want := range map[string]string{
		"players": `(?s)\nsquares +Squares\n  pool=all .*\neither +Either\n  cost=squares ` +
			`+which cost\n  pool=all .*\n  first=1111 +the word\n$`,
		"run --codes 4x6 --player either":                           `either +ok .* 5696\n`,
		"run --codes 4x6 --player either:cost=parts":                `either:cost=parts +ok .* 5668\n`,
		"play 6543 --codes 4x6 --player squares:first=6543":         `probed 1 times`,
		"play 6543 --codes 4x6 --player either:sample=9,first=6543": `probed 1 times`,
		"play 6543 --codes 4x6 --player parrot:first=6543":          `probed 1 times`,
		"run --player either:cost=cubes":                            `either: cost must be squares or parts`,
		"run --player either:pool=some":                             `either: pool must be all or consistent`,
		"run --player either:e=2": `either has no option "e"; it has cost, pool, ` +
			`sample, first`,
	} {
		if got := execute(t, commandLine(line, own...)); !regexp.MustCompile(
			want).MatchString(got.stdout + got.stderr) {
			t.Errorf("%s: got %+v, want %s", line, got, want)
		}
	}

	// A constructor that wraps another keeps its part, and a plain one that panics has no options.
	wrapped := func(ctx context.Context, c game.Config) (game.Player, error) {
		_, err := squares(ctx, c)
		return parrot("6543"), err
	}
	panics := func(context.Context, game.Config) (game.Player, error) { panic("no player") }
	for spec, want := range map[string]string{
		"wrapped:first=1122": "probed 1 times", "panics:a=1": "takes no options",
	} {
		line := "play 6543 --codes 4x6 --player " + spec
		got := execute(t, commandLine(line, Player{"wrapped", "", wrapped}, Player{"panics", "", panics}))
		if !regexp.MustCompile(want).MatchString(got.stdout + got.stderr) {
			t.Errorf("%s: got %+v, want %s", line, got, want)
		}
	}

	for want, options := range map[string][]solvers.Option{
		`"a=b" needs a name`:       {{Name: "a=b"}},
		`"a" needs a name`:         {{Name: "a"}, {Name: "a"}},
		"with its default options": {{Name: "cost", Default: "cubes"}},
	} {
		got := execute(t, commandLine("players", Player{Name: "odd", New: solvers.WithOptions(options, costs)}))
		if got.status != 2 || !regexp.MustCompile(want).MatchString(got.stderr) {
			t.Errorf("%v: got %+v, want %s", options, got, want)
		}
	}
}
