package lint

import (
	"fmt"
	"math"
	"strings"

	"github.com/tourney/tourney/crossword"
)

// wordRules applies the word rules, and counts and scores the entries.
func (c *check) wordRules() {
	c.stats.Entries = len(c.entries)
	nonWords, lowScores := c.has(NonWord), c.has(LowScore)
	scored, sum, lowest := 0, 0.0, math.MaxInt
	for i := range c.entries {
		e := &c.entries[i]
		if e.Length == 3 {
			c.stats.ThreeLetter++
		}
		if !e.Complete {
			continue
		}
		score, known := c.config.Dictionary.Score(e.Answer)
		if known {
			scored, sum, lowest = scored+1, sum+float64(score), min(lowest, score)
		}
		switch {
		case !known && nonWords && !c.allowed(e):
			c.reportNonWord(e)
		case known && lowScores && score < c.config.MinScore && !c.allowed(e):
			c.reportEntry(LowScore, e, fmt.Sprintf("scores %d, under %d", score, c.config.MinScore))
		}
	}
	if scored > 0 {
		c.stats.MeanScore, c.stats.LowestScore = new(sum/float64(scored)), new(lowest)
	}
	if c.has(Repeated) {
		c.repeats()
	}
}

func (c *check) allowed(e *crossword.Entry) bool {
	return c.config.Allowed != nil && c.config.Allowed.Contains(e.Answer)
}

func (c *check) reportNonWord(e *crossword.Entry) {
	message, near := "is not a word", c.near.misses(e.Answer)
	if len(near) > 0 {
		message += "; near misses: " + strings.Join(near, ", ")
	}
	c.reportEntry(NonWord, e, message).NearMisses = near
}

func (c *check) repeats() {
	first := make(map[string]int32, len(c.entries))
	for i := range c.entries {
		e := &c.entries[i]
		if !e.Complete {
			continue
		}
		word := c.config.Dictionary.Fold(e.Answer)
		if j, seen := first[word]; seen {
			c.reportEntry(Repeated, e, "repeats "+c.entries[j].Name())
		} else {
			first[word] = int32(i)
		}
	}
}
