package lint

import (
	"slices"
	"strings"

	snowball "github.com/kljensen/snowball/english"

	"github.com/tourney/tourney/crossword"
)

// english finds the words that an answer is made of, and the words that it is a form of. A
// grid has no spaces or capitals to go by, so each guess is checked against a list of
// common words. Without that, a stemmer would take ERIE for a form of ERIS, and ANTE for
// one of ANT.
type english struct {
	common *crossword.Dictionary
}

// root returns what a word is a form of: "eat" for EATS and for EATEN, or a stem
// that is no word, as "elev-". Any other answer loses only the s of a plural.
func (e english) root(word string) string {
	singular := strings.TrimSuffix(word, "s")
	if !e.common.Contains(word) {
		if len(singular) < 4 || e.common.Contains(singular) {
			return word
		}
		return singular
	}
	if base := e.withoutEnding(singular); base != "" {
		return base
	}
	// A stem may lack the last letter of its word, as "tri" of TRIES does, so each likely spelling is looked up.
	// The e of RATES belongs to the word RATE. But after a hissing sound, as in BOXES, it belongs to the plural
	// ending.
	stem := snowball.Stem(word, true)
	hisses := strings.HasSuffix(stem, "h") || strings.HasSuffix(stem, "s") || strings.HasSuffix(stem, "x")
	roots := []string{stem, stem + "e", strings.TrimSuffix(stem, "i") + "y"}
	if word == stem+"e" || word == stem+"es" && !hisses {
		roots = slices.Insert(roots, 0, stem+"e")
	}
	switch i := slices.IndexFunc(roots, e.common.Contains); {
	case len(stem) < 3:
		return word // INS is no form of IN
	case i >= 0:
		return roots[i]
	}
	return stem + "-"
}

// withoutEnding returns the verb of a word like EATEN, TAKEN or EATER, whose
// endings the stemmer leaves on, or "".
func (e english) withoutEnding(word string) string {
	// DOZEN and LINEN end as these participles do, but are no forms of DOZE and LINE. So the real ones are listed.
	participles := []string{
		"arisen", "driven", "given", "risen", "shaken", "taken", "seen", "blown", "drawn", "grown", "known", "sewn",
		"shown", "sown", "thrown",
	}
	if slices.Contains(participles, word) {
		return strings.TrimSuffix(word, "n")
	}
	for _, ending := range []string{"en", "er"} {
		if base, ok := strings.CutSuffix(word, ending); ok && e.isVerb(base) && e.common.Contains(word) &&
			!e.common.Contains(word+"ing") {
			return base
		}
	}
	return ""
}

// isVerb reports whether a word of three letters or more has a form in -ing.
func (e english) isVerb(word string) bool {
	if len(word) < 3 || !e.common.Contains(word) {
		return false
	}
	return slices.ContainsFunc([]string{word, strings.TrimSuffix(word, "e"), word + word[len(word)-1:]},
		func(base string) bool {
			return e.common.Contains(base+"ing") && snowball.Stem(base+"ing", true) == snowball.Stem(word, true)
		})
}

// particles are the words that turn a verb into a phrase.
var particles = [...]string{"at", "away", "by", "down", "for", "in", "into", "it", "of", "off", "on", "onto", "out",
	"over", "to", "up", "upon"}

// verb returns the root of the verb in an answer like EATUP or EATSAT, or "".
func (e english) verb(answer string) string {
	if e.common.Contains(answer) {
		return "" // a word of its own is no phrase: SATIN is not SAT IN
	}
	for _, particle := range particles {
		if head, ok := strings.CutSuffix(answer, particle); ok && e.common.Contains(head) && e.isVerb(e.root(head)) {
			return e.root(head)
		}
	}
	return ""
}

// words returns the fewest common words that spell a phrase or a compound, such
// as "sun" and "flower", or nil if there are none.
func (e english) words(answer string) []string {
	const longestWord = 20
	shortest := 1
	if e.common.Contains(answer) {
		shortest = 3 // so that ASTERN is not read as A STERN
	}
	// best[n] is the best way to spell the first n bytes.
	type way struct{ words, lastStart int }
	best := make([]way, len(answer)+1)
	for end := 1; end <= len(answer); end++ {
		for start := max(end-longestWord, 0); start <= end-shortest; start++ {
			reached, whole := start == 0 || best[start].words > 0, end-start == len(answer)
			if reached && !whole && (best[end].words == 0 || best[start].words+1 < best[end].words) &&
				e.standsAlone(answer[start:end]) {
				best[end] = way{best[start].words + 1, start}
			}
		}
	}
	var words []string
	for end := len(answer); best[end].words > 0; end = best[end].lastStart {
		words = append(words, answer[best[end].lastStart:end])
	}
	slices.Reverse(words)
	return words
}

// standsAlone reports whether some letters can be a word of a phrase. Most
// words of two letters, such as RE and ED, would be found in any answer.
func (e english) standsAlone(word string) bool {
	const short = " a i am an as at be by do go he if in is it me my no of on or so to up us we "
	if len(word) < 3 {
		return strings.Contains(short, " "+word+" ")
	}
	return e.common.Contains(word)
}
