package solvers

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/solvers/internal/partition"
	"github.com/tourney/tourney/solvers/internal/plan"
)

func tableStrategy() Strategy {
	memory := Option{"memory", "1GiB", "the most that the tables may take; other lengths are scored on demand"}
	configure := func(s settings, _ game.Rules) (game.Constructor, error) {
		bytes, err := humanize.ParseBytes(s.values[memory.Name])
		if err != nil {
			return nil, s.refuse(memory, "a size such as 512MiB")
		}
		sample, err := s.sampleSize()
		return func(ctx context.Context, config game.Config) (game.Player, error) {
			return newTable(ctx, config, bytes, sample)
		}, err
	}
	const summary = "Entropy within the likeliest length, from a table of all pairs"
	return Strategy{"table", summary, []Option{memory, sampleOption()}, configure}
}

// A table plays within one length at a time: the one with most candidates.
type table struct {
	*ranker
	buckets [game.MaxWordLength + 1]bucket
	column  []int32 // by word: its place in its bucket

	// growth[k] is what the entropy score rises by as a class grows from k to k+1.
	growth []int64
}

// A bucket is the words of one length. It has either feedback or a pool.
type bucket struct {
	words    []int32
	probes   []int32 // those that are ranked even where they cannot win
	feedback []byte
	pool     *partition.Pool
}

func newTable(ctx context.Context, config game.Config, memory uint64, sample sampleSize) (game.Player, error) {
	r, err := newRanker(config, mostEntropy, sample.sampler(config, false))
	if err != nil {
		return nil, err
	}
	n := config.Words.Len()
	t := &table{ranker: r, column: make([]int32, n), growth: make([]int64, n)}
	log := logarithms(n)
	for k := range int64(n) {
		t.growth[k] = (k+1)*log[k+1] - k*log[k]
	}

	onDemand := 0
	for length, words := range r.index.ByLength() {
		b := &t.buckets[length]
		b.words, b.probes = words, r.others(words)
		for column, id := range words {
			t.column[id] = int32(column)
		}
		if bytes := uint64(len(b.words)) * uint64(len(b.words)); bytes <= memory && length <= partition.MaxTableLength {
			memory -= bytes
			if b.feedback, err = r.index.Table(ctx, b.words); err != nil {
				return nil, err
			}
		} else {
			b.pool = r.index.NewPool(b.probes)
			onDemand += len(b.words)
		}
	}
	if onDemand > 0 {
		config.Note(fmt.Sprintf("%d of the %d words are in no table, and are scored on demand", onDemand, n))
	}
	return newPlayer(ctx, config, r.index, t.choose)
}

func (t *table) choose(ctx context.Context, at position) (*plan.Plan, error) {
	var perLength [game.MaxWordLength + 1]int
	for _, id := range at.candidates {
		perLength[t.index.Length(id)]++
	}
	length := slices.Index(perLength[:], slices.Max(perLength[:]))
	candidates := slices.DeleteFunc(slices.Clone(at.candidates), func(id int32) bool { return t.index.Length(id) != length })

	b := &t.buckets[length]
	if b.pool == nil {
		return probeWord(t.index.List(), t.lookUp(b, length, candidates)), nil
	}
	return t.ranker.choose(ctx, candidates, candidates, b.pool)
}

// lookUp returns the word of the bucket with most entropy over the candidates.
func (t *table) lookUp(b *bucket, length int, candidates []int32) int32 {
	// The table is symmetric. Many candidates are cheapest to read from the
	// probe's row, and few from their own rows, which then stay in the cache.
	probeStep, candidateStep := len(b.words), 1
	if len(candidates) < 256 {
		probeStep, candidateStep = candidateStep, probeStep
	}
	offsets := make([]int, len(candidates))
	for i, id := range candidates {
		offsets[i] = int(t.column[id]) * candidateStep
	}

	best, least := int32(0), int64(math.MaxInt64)
	var sizes [256]int32
	feedbacks := (length + 1) * (length + 2) / 2
	offer := func(probe int32) {
		clear(sizes[:feedbacks])
		row, growth, score := b.feedback[int(t.column[probe])*probeStep:], t.growth, int64(0)
		for _, offset := range offsets {
			size := &sizes[row[offset]]
			if score += growth[*size]; score >= least {
				return
			}
			*size++
		}
		best, least = probe, score
	}

	for _, probe := range t.sampler.draw(candidates, t.sampler.winners) {
		if offer(probe); least == 0 {
			return best
		}
	}
	for _, probe := range b.probes {
		if len(candidates) > 0 && probe >= candidates[0] {
			// Both are in list order, so this passes each candidate once.
			skip, isCandidate := slices.BinarySearch(candidates, probe)
			if candidates = candidates[skip:]; isCandidate {
				continue
			}
		}
		if offer(probe); least == 0 {
			break
		}
	}
	return best
}
