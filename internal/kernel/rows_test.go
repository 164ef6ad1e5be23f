package kernel

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tourney/tourney/game"
)

// number returns the feedback that the last rows of a maker have in a lane.
func (m *rowMaker) number(rows []row, lane int) (n int) {
	for digit := m.digits - 1; digit >= 0; digit-- {
		n = n*m.radix + int(rows[digit][lane])
	}
	return n
}

func TestRowsHoldTheMarks(t *testing.T) {
	eachKernel(t, func(t *testing.T, kernel Routines, random *rand.Rand) {
		for length := 2; length <= maxMarks; length++ {
			list := shape{"", lanes, length, length, []rune("aabé一")}.list(t, random)
			ix := NewIndex(list, game.Rules{Feedback: game.Wordle{}})
			m, block, rows := newRowMaker(ix, kernel), ix.NewPool(ix.Probes()).planes, make([]row, maxDigits)
			check := func(id int32, reply func(own, other string) game.Reply) {
				m.fill(rows, block, list.Len())
				for lane, other := range list.Words() {
					got, want := game.Reply(2*m.codes-1-m.number(rows, lane)), reply(ix.text(id), other)
					if got != want {
						t.Fatalf("%q and %q: got %s, want %s", ix.text(id), other, game.Wordle{}.Format(got),
							game.Wordle{}.Format(want))
					}
				}
			}
			for _, id := range randomSet(random, list, 10) {
				m.setProbe(id, length)
				check(id, game.Wordle{}.Score)
				m.setSecret(id, length)
				check(id, func(secret, probe string) game.Reply { return game.Wordle{}.Score(probe, secret) })
			}
		}
	})
}

func TestRowsHoldTheCounts(t *testing.T) {
	eachKernel(t, func(t *testing.T, kernel Routines, random *rand.Rand) {
		for _, longest := range []int{3, byteCounts, byteCounts + 1, game.MaxWordLength} {
			list := shape{"", lanes, 1, longest, []rune("aaaaaaé一")}.list(t, random)
			ix := NewIndex(list, game.DefaultRules())
			m, block, rows := newRowMaker(ix, kernel), ix.NewPool(ix.Probes()).planes, make([]row, maxDigits)
			for _, id := range randomSet(random, list, 30) {
				m.setProbe(id, longest)
				m.fill(rows, block, list.Len())
				for lane, secret := range list.Words() {
					n := m.number(rows, lane)
					bulls, common := m.most-n/m.radix, m.most-n%m.radix
					if got, want := (game.Feedback{Bulls: bulls, Cows: common - bulls}),
						game.Score(ix.text(id), secret); got != want {
						t.Fatalf("%q against %q: got %v, want %v", ix.text(id), secret, got, want)
					}
				}
			}
		}
	})
}

func TestRepeatsWeighsEqualBytes(t *testing.T) {
	eachKernel(t, func(t *testing.T, kernel Routines, random *rand.Rand) {
		for _, n := range []int{1, 2, 7, 40, 255} {
			var weights [repeatWeights]byte
			for k := range weights {
				weights[k] = byte(random.Uint32())
			}
			rows, totals := make([]row, n), make([]int, lanes)
			for lane := range lanes {
				var earlier [256]int
				for i := range rows {
					b := byte(250 + random.IntN(1+lane%12))
					rows[i][lane] = b
					totals[lane] += int(weights[min(earlier[b], repeatWeights-1)])
					earlier[b]++
				}
			}
			for _, limit := range []int{1, totals[5] + 1, max(totals[5], 1), 65535} {
				below := plane{1, 2, 3}
				kernel.repeats(&below, rows, &weights, limit)
				for lane, total := range totals {
					if below.has(lane) != (total < limit) {
						t.Fatalf("%d rows, lane %d: a weight of %d is below %d: %t", n, lane, total, limit,
							below.has(lane))
					}
				}
			}
		}
	})
}

func TestMatrixHasTheClassesOfTheRules(t *testing.T) {
	eachList(t, func(t *testing.T, _ shape, ix *Index, rules game.Rules, random *rand.Rand) {
		secrets := randomSet(random, ix.List(), 20)
		for _, kernel := range Available() {
			matrix, err := ix.Matrix(t.Context(), kernel, secrets, ix.Probes())
			if err != nil {
				t.Fatal(err)
			}
			for p, probe := range ix.List().Words() {
				want, _ := plainSplit(ix.List(), rules, probe, secrets)
				got := make([][]int32, matrix.Codes)
				for s, id := range secrets {
					got[matrix.Rows[s][p]] = append(got[matrix.Rows[s][p]], id)
				}
				got = slices.DeleteFunc(got[1:], func(class []int32) bool { return class == nil })
				for _, class := range got {
					if len(got) != len(want) ||
						!slices.Equal(class, want[rules.Kind().Score(probe, ix.text(class[0]))]) {
						t.Fatalf("%s, %q: got the classes %v, want %v", kernel.Name, probe, got, want)
					}
				}
			}
		}
	})
}

func TestMatrixRefusesClassesBeyondAByte(t *testing.T) {
	list := shape{"", 1000, 12, 12, []rune("abcdef")}.list(t, rand.New(rand.NewPCG(1, 1)))
	ix := NewIndex(list, game.Rules{Feedback: game.Wordle{}})
	if _, err := ix.Matrix(t.Context(), Available()[0], ix.Secrets(), ix.Probes()); !errors.Is(err, ErrTooManyClasses) {
		t.Errorf("got %v, want too many classes", err)
	}
}

func TestLegalEqualsCheckHints(t *testing.T) {
	random, rules := rand.New(rand.NewPCG(9, 9)), game.Rules{Feedback: game.Wordle{}, Hard: true}
	for _, s := range wordleShapes() {
		list := s.list(t, random)
		ix := NewIndex(list, rules)
		for range 5 {
			secret, want, hints := list.Word(random.IntN(list.Len())), ix.Probes(), Hints(nil)
			for _, probe := range []string{"?" + s.word(random, s.longest-1), s.word(random, s.longest)} {
				reply := rules.Kind().Score(probe, secret)
				hints = ix.Hint(hints, probe, reply)
				want = slices.DeleteFunc(want,
					func(id int32) bool { return rules.CheckHints(ix.text(id), probe, reply) != nil })
				for _, pool := range []*Pool{ix.NewPool(ix.Probes()), {ids: ix.Probes()}} {
					if got := ix.Legal(pool, hints).Words(); !slices.Equal(got, want) {
						t.Fatalf("%q against %q: got %d legal probes, want %d", probe, secret, len(got), len(want))
					}
				}
			}
		}
	}
}
