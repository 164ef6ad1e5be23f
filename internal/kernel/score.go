package kernel

import "math"

// A Score rates a split by the sizes of its classes. Lower is better.
type Score struct {
	// costs[k] is what a class of k candidates adds; nil means that the score
	// is the size of the largest class. The candidates that the probe wins
	// against add win, however many they are.
	costs []int64
	win   int64

	// A class of k or more costs at least slope for each member plus excess[k],
	// so the sieve has a lower bound even for a class that it undercounts.
	slope  int64
	excess []int64

	// excess[k] is at least the sum of weights[j][i] over the set bits i of k,
	// where j is the leading one. The sieve can add that up in all lanes at once.
	weights [][]int64

	// fine says that a rare class matters as much as a common one, so the
	// sieve must leave none out and round nothing.
	fine bool

	entropy bool // the costs are in proportion to k log k

	repeats repeatCosts // the excess as the sieve of rows adds it up

	// merged bounds the score when each class stands for up to four. It has
	// only what a sieve reads.
	merged *Score
}

// Largest returns the score that is the size of the largest class.
func Largest() *Score { return &Score{merged: &Score{}} }

// Sum returns the score that adds up costs[k] for each class of k, and win if
// the probe can win. It serves sets of fewer than len(costs) candidates, and
// costs[0] must be 0.
func Sum(costs []int64, win int64) *Score {
	s := &Score{costs: costs, win: win, slope: math.MaxInt64}
	for k := 1; k < len(costs); k++ {
		// The shift makes the division round down for negative costs too.
		s.slope = min(s.slope, (costs[k]-(costs[k]>>63&int64(k-1)))/int64(k))
	}

	n := len(costs) - 1
	s.excess = make([]int64, n+1)
	least := int64(math.MaxInt64)
	for k := n; k >= 1; k-- {
		least = min(least, costs[k]-int64(k)*s.slope)
		s.excess[k] = least
	}
	s.fitWeights()
	s.repeats = newRepeatCosts(s.excess)

	// Leaving a candidate out of a class of two hides as much as leaving it
	// out of the largest class only if the costs do not curve upwards.
	s.fine = n >= 2 && s.excess[n]/int64(n-1) <= s.excess[2]
	s.merged = &Score{costs: costs, excess: splitInFour(s.excess), fine: s.fine}
	s.merged.fitWeights()
	return s
}

// Entropy is [Sum] for costs in proportion to k log k, to at least 24 bits, and
// nothing for a win. Knowing that, a ranking can rule out most probes sooner.
func Entropy(costs []int64) *Score {
	s := Sum(costs, 0)
	s.entropy = true
	return s
}

// splitInFour returns, for each size, a lower bound on the excess of up to
// four classes that have that many members together.
func splitInFour(excess []int64) []int64 {
	// Under steps that never fall, four classes cost least if they grow in turn.
	steps, least := make([]int64, len(excess)), int64(math.MaxInt64)
	for k := len(excess) - 1; k >= 1; k-- {
		least = min(least, excess[k]-excess[k-1])
		steps[k] = least
	}
	total := make([]int64, len(excess))
	for k := 1; k < len(total); k++ {
		total[k] = total[k-1] + steps[(k+3)/4]
	}
	return total
}

func (s *Score) fitWeights() {
	for j := 0; 1<<j < len(s.excess); j++ {
		s.weights = append(s.weights, fitBelow(s.excess[1<<j:min(2<<j, len(s.excess))], j))
	}
}

// fitBelow returns j+1 weights such that the last, plus those that the bits
// of r select, is at most values[r]. The values must not fall. If they curve
// upwards, the fit is exact wherever r has one bit or none.
func fitBelow(values []int64, j int) []int64 {
	weights := make([]int64, j+1)
	weights[j] = values[0]
	fit := append(make([]int64, 0, len(values)), values[0])
	for i := 0; len(fit) < len(values); i++ {
		upper := values[len(fit):min(2*len(fit), len(values))]
		weights[i] = math.MaxInt64
		for r, value := range upper {
			weights[i] = min(weights[i], value-fit[r])
		}
		for r := range upper {
			fit = append(fit, fit[r]+weights[i])
		}
	}
	return weights
}

// of rates a split by the sizes of its classes, among which there may be zeros,
// and by whether the probe wins.
func (s *Score) of(sizes []int32, wins bool) (score int64) {
	if s.costs == nil {
		largest := int32(1)
		for _, size := range sizes {
			largest = max(largest, size)
		}
		return int64(largest)
	}
	costs := s.costs
	for _, size := range sizes {
		score += costs[size]
	}
	if wins {
		score += s.win
	}
	return score
}

// floor returns a score that no split of n candidates goes below, if the
// probe wins against at most wins of them. For a sum, the sieve bounds what a
// split costs above this.
func (s *Score) floor(n, wins int) int64 {
	if s.costs == nil {
		return 1
	}
	floor := int64(n) * s.slope
	if wins > 0 {
		floor += min(0, s.win-s.slope, s.win-int64(wins)*s.slope)
	}
	return floor
}
