package solvers

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/internal/kernel"
)

// Ranking every word of a list of more than largeList words would not fit the time
// budgets. So by default a player then ranks only defaultSample probes at each turn. A
// kind of feedback that no kernel knows is much slower, and gets a sample on smaller lists
// too.
const (
	largeList     = 100_000
	defaultSample = 20_000
)

func sampleOption() Option {
	return Option{"sample", "auto", "the most probes a call ranks; auto is 20000 above 100000 words"}
}

// A sampleSize is the most probes that a call ranks, or 0 to let the list decide.
type sampleSize int

func (s settings) sampleSize() (sampleSize, error) {
	switch s.values[sampleOption().Name] {
	case "auto":
		return 0, nil
	case "all":
		return math.MaxInt32, nil
	}
	n, err := s.number(sampleOption(), math.MaxInt32)
	if err != nil {
		return 0, s.refuse(sampleOption(), "auto, all or a whole number from 1 up")
	}
	return sampleSize(n), nil
}

// A sampler picks the probes that a call ranks.
type sampler struct {
	seed            uint64
	winners, others int // the most probes that can win now, and that cannot
}

// most returns the most probes that a call ranks in a game, or 0 if that is all of them.
func (size sampleSize) most(config game.Config) int {
	n, most := config.Rules.ProbeWords(config.Words).Len(), int(size)
	if size == 0 && n > largeList {
		most = defaultSample
	}
	if size == 0 && kernel.IsCustom(config.Rules.Kind()) {
		most = min(cmp.Or(most, n), kernel.CustomPairs/config.Words.Len())
	}
	if most >= n {
		return 0
	}
	return most
}

// DrawsChance reports whether the games of the player with these options, "key=value,...", may
// depend on the seed. That is taken to be so for every player that a program brings along.
func (s Strategy) DrawsChance(options string, words *game.List, rules game.Rules) bool {
	if s.New != nil || s.seeded {
		return true
	}
	given, err := parseOptions(s.Name, s.options, options)
	if err != nil || findOption(s.options, sampleOption().Name) < 0 {
		return false
	}
	size, _ := newSettings(s.Name, s.options, given).sampleSize() // a bad value never gets to play
	return size.most(game.Config{Words: words, Rules: rules}) > 0
}

// sampler returns the sampler for a game, and leaves a note for the report if it will skip
// some words. A quarter of the sample, rounded up, goes to probes that can win now, or all
// of it with winnersOnly. So there is always such a probe to play, and every game ends.
func (size sampleSize) sampler(config game.Config, winnersOnly bool) sampler {
	n, most := config.Rules.ProbeWords(config.Words).Len(), size.most(config)
	if most == 0 {
		return sampler{winners: n, others: n}
	}
	config.Note(fmt.Sprintf("each call ranks a seeded sample of at most %d probes, not all %d words", most, n))
	if winnersOnly {
		return sampler{seed: config.Seed, winners: most}
	}
	winners := (most + 3) / 4
	return sampler{config.Seed, winners, most - winners}
}

// draw returns at most k of the words, in their order, by Knuth's selection sampling.
func (s sampler) draw(words []int32, k int) []int32 {
	if len(words) <= k {
		return words
	}
	random := rand.New(rand.NewPCG(s.seed, uint64(len(words))))
	drawn := make([]int32, 0, k)
	for i, id := range words {
		if random.IntN(len(words)-i) < k-len(drawn) {
			drawn = append(drawn, id)
		}
	}
	return drawn
}
