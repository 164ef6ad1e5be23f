package kernel

import (
	"math"
	"slices"

	"github.com/tourney/tourney/game"
)

const (
	// Means and variances are whole multiples of 1/momentUnit.
	momentUnit = 1 << 16

	// The mean of the bulls is rounded up to a multiple of 1/64. There are meanSteps such
	// values, so a probe with a mean of 4 or more is never ruled out.
	meanStep  = momentUnit / 64
	meanSteps = 256
)

// A countsCeiling rules out probes for bulls and cows, by an upper bound on the entropy of their replies. A reply
// tells at most as much as its two counts, the bulls and the symbols in common, tell separately. The entropy of a
// count has two bounds (Cover and Thomas, Elements of Information Theory):
//
//   - With the mean m, it is at most (m+1) log (m+1) - m log m, that of a
//     geometric distribution. This is close for the bulls, which are mostly few.
//   - With the variance v, it is at most log (2πe (v + 1/12)) / 2, from the
//     normal distribution. This is close for the symbols in common.
//
// The mean of the bulls is the sum of the frequencies, among the candidates, of the probe's position features, such
// as "has an a at position 2". The variance of the symbols in common is the sum of the covariances of its copy
// features, such as "has a second a".
type countsCeiling struct {
	ix   *Index
	have []int32

	frequency []int32 // by feature
	// covariance is indexed by the places of two copy features in Index.copies. Values off
	// the diagonal are doubled, so that a variance needs each pair of features only once.
	covariance *[256][256]int32

	// bullsFactor is 4 to the power of the bound on the bulls' entropy, for each step of
	// their mean.
	bullsFactor [meanSteps]float64

	spare   trie
	moments []moments // by node of the trie at hand
}

func (c *countsCeiling) load(candidates []int32) bool {
	if c.ix.places == nil {
		return false
	}
	if c.covariance == nil {
		c.covariance, c.frequency = new([256][256]int32), make([]int32, c.ix.features)
		for i := range c.bullsFactor {
			m := float64(i+1) * meanStep / momentUnit
			c.bullsFactor[i] = math.Exp(2 * ((m+1)*math.Log1p(m) - m*math.Log(m)))
		}
	}
	c.countPairs(candidates)
	c.have = c.ix.frequencies(c.have, candidates)
	copies, share := c.ix.copies, 1/float64(len(candidates))
	for feature, have := range c.have {
		c.frequency[feature] = roundUp(float64(have) * share)
	}
	for a := range copies {
		hasA := float64(c.have[copies[a]]) * share
		for b := range a {
			hasB, hasBoth := float64(c.have[copies[b]])*share, float64(c.covariance[a][b]+c.covariance[b][a])*share
			c.covariance[a][b] = roundUp(2 * (hasBoth - hasA*hasB))
			c.covariance[b][a] = c.covariance[a][b]
		}
		c.covariance[a][a] = roundUp(hasA * (1 - hasA))
	}
	return true
}

// roundUp converts a mean or a covariance to units of 1/momentUnit, and never returns too
// little.
func roundUp(moment float64) int32 { return int32(moment*momentUnit) + 1 }

// countPairs counts the candidates that have each pair of copy features, using covariance
// as its scratch space. The count for a and b is the sum of the cells [a][b] and [b][a].
func (c *countsCeiling) countPairs(candidates []int32) {
	for place := range c.ix.copies {
		clear(c.covariance[place][:len(c.ix.copies)])
	}
	var places [game.MaxWordLength]uint8
	for _, id := range candidates {
		for i, feature := range c.ix.word(id).copies() {
			places[i] = c.ix.places[feature]
			together := &c.covariance[places[i]]
			for _, earlier := range places[:i] {
				together[earlier]++
			}
		}
	}
}

func (c *countsCeiling) sift(pool *Pool, block int, bits float64) (survivors plane) {
	t := pool.trie(c.ix, block, &c.spare)
	c.addUp(t)

	// A probe survives if its two bounds add up to more than bits. Raising 4 to the power
	// of both sides turns that sum of logarithms into a product.
	needed := math.Exp2(2*bits) / (2 * math.Pi * math.E) * momentUnit
	for lane, node := range t.ends[:len(pool.block(block))] {
		m := c.moments[node]
		if i := uint32(m.mean) / meanStep; i >= meanSteps ||
			c.bullsFactor[i]*float64(m.variance+momentUnit/12+1) > needed {
			survivors.set(lane)
		}
	}
	return survivors
}

// moments are the mean of a probe's bulls, and the variance of its symbols in common.
type moments struct{ mean, variance int32 }

// addUp works out the moments of each prefix in a trie of probes. A prefix has the moments
// of its parent, plus what its last symbol adds.
func (c *countsCeiling) addUp(t *trie) {
	c.moments = slices.Grow(c.moments[:0], len(t.nodes)+1)[:len(t.nodes)+1]
	done, places := 0, t.places
	for depth, n := range t.levels {
		c.addLevel(c.moments[1+done:][:n], t.nodes[done:][:n], places, depth+1)
		done, places = done+n, places[n*(depth+1):]
	}
}

// addLevel is addUp for the nodes of so many symbols.
func (c *countsCeiling) addLevel(dst []moments, nodes []trieNode, places []uint8, symbols int) {
	for i, node := range nodes {
		own := places[i*symbols:][:symbols]
		m, with := c.moments[node.parent], &c.covariance[own[symbols-1]]
		m.mean += c.frequency[node.position]
		for _, place := range own {
			m.variance += with[place]
		}
		dst[i] = m
	}
}
