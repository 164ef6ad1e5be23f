package game

import (
	"fmt"
	"strconv"
	"strings"
)

// A Reply is what a secret answers to a probe, as a number. The [FeedbackKind]
// that made it says what it means. Secrets that give a probe equal replies are
// in one class.
type Reply uint32

// A FeedbackKind says what the host answers to a probe. [BullsAndCows] and
// [Wordle] are two, and a program can bring its own. Its values must be
// comparable, as an empty struct is, and safe for concurrent use.
type FeedbackKind interface {
	// Name is what users call the kind. It has only lower-case letters, digits and hyphens.
	Name() string
	// Score returns the reply of secret to probe. It depends on nothing else.
	Score(probe, secret string) Reply
	// Format writes a reply on one line, for people and for the line protocol.
	Format(Reply) string
	// Parse reads what Format writes.
	Parse(text string) (Reply, error)
}

// BullsAndCows is the kind of feedback that [Score] counts. Its replies convert
// to and from [Feedback], and are written as "BULLS COWS".
type BullsAndCows struct{}

// counts is how many different numbers of bulls, or of cows, there can be. A reply of
// [BullsAndCows] is the two numbers as digits in this base.
const counts = MaxWordLength + 1

// Reply returns f as a reply of [BullsAndCows].
func (f Feedback) Reply() Reply { return Reply(f.Bulls*counts + f.Cows) }

// Feedback returns the counts in a reply of [BullsAndCows].
func (r Reply) Feedback() Feedback { return Feedback{Bulls: int(r / counts), Cows: int(r % counts)} }

// Name returns "bulls-and-cows".
func (BullsAndCows) Name() string { return "bulls-and-cows" }

// Score returns what the function [Score] counts.
func (BullsAndCows) Score(probe, secret string) Reply { return Score(probe, secret).Reply() }

// Format returns the bulls, a space and the cows.
func (BullsAndCows) Format(r Reply) string {
	f := r.Feedback()
	return strconv.Itoa(f.Bulls) + " " + strconv.Itoa(f.Cows)
}

// Parse reads the bulls and the cows, with white space between them.
func (BullsAndCows) Parse(text string) (Reply, error) {
	fields := strings.Fields(text)
	if len(fields) != 2 {
		return 0, fmt.Errorf("%q is not bulls and cows, such as \"1 3\"", text)
	}
	var n [2]int
	for i, field := range fields {
		var err error
		if n[i], err = strconv.Atoi(field); err != nil || n[i] < 0 || n[i] > MaxWordLength {
			return 0, fmt.Errorf("%q is no count", field)
		}
	}
	return Feedback{Bulls: n[0], Cows: n[1]}.Reply(), nil
}
