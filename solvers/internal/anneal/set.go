package anneal

// A Set is the candidates that a probe is to split. They are indexed by their symbols, so that a change to the
// probe can find just those candidates whose replies it changes.
type Set struct {
	symbols []rune
	words   [][]int     // as indices into symbols
	at      [][][]int32 // by position and symbol: the candidates that have it there
	more    [][][]int32 // by symbol and n: the candidates with more than n copies

	growth     []int64 // by size: how much the cost of a class rises with one more member
	prefixWins bool

	work int64
}

// stepWork is the fixed cost of one step of a search, in the units of [Set.TakeWork].
const stepWork = 24

// TakeWork returns the work that searches have done since the last call. Work is a measure of running time that is
// the same on every machine. One unit is one candidate moved to another class.
func (s *Set) TakeWork() (work int64) {
	work, s.work = s.work, 0
	return work
}

// NewSet indexes some candidates. Each class of k candidates that give a probe the same reply adds costs[k] to the
// probe's score. With prefixWins, a probe wins against the words that it starts with, and those add nothing.
func NewSet(words []string, costs []int64, prefixWins bool) *Set {
	s := &Set{words: make([][]int, len(words)), growth: make([]int64, len(words)), prefixWins: prefixWins}
	numbers, longest := map[rune]int{}, 0
	for i, word := range words {
		s.growth[i] = costs[i+1] - costs[i]
		s.words[i] = make([]int, 0, len(word))
		for _, c := range word {
			if _, known := numbers[c]; !known {
				numbers[c], s.symbols = len(s.symbols), append(s.symbols, c)
			}
			s.words[i] = append(s.words[i], numbers[c])
		}
		longest = max(longest, len(s.words[i]))
	}

	s.at, s.more = make([][][]int32, longest), make([][][]int32, len(s.symbols))
	for position := range s.at {
		s.at[position] = make([][]int32, len(s.symbols))
	}
	for i, word := range s.words {
		for position, symbol := range word {
			s.at[position][symbol] = append(s.at[position][symbol], int32(i))
			nth := count(word[:position], symbol)
			if nth == len(s.more[symbol]) {
				s.more[symbol] = append(s.more[symbol], nil)
			}
			s.more[symbol][nth] = append(s.more[symbol][nth], int32(i))
		}
	}
	return s
}

func count(word []int, symbol int) (n int) {
	for _, other := range word {
		if other == symbol {
			n++
		}
	}
	return n
}
