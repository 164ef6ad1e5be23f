package game

import "unicode/utf8"

// A Game is the host's side of one game, with the three operations of the
// classic assignment. It folds what it is given.
type Game struct {
	words  *List
	secret string
}

// NewGame returns a game on words that has no secret yet. Until it has, the
// length is 0 and no probe scores.
func NewGame(words *List) *Game { return &Game{words: words} }

// SetSecretWord makes word the secret. If word is not on the list, it changes
// nothing and returns false.
func (g *Game) SetSecretWord(word string) bool {
	word = Fold(word)
	if !g.words.Contains(word) {
		return false
	}
	g.secret = word
	return true
}

// SecretWordLength returns the number of symbols in the secret.
func (g *Game) SecretWordLength() int { return utf8.RuneCountInString(g.secret) }

// Probe returns the feedback that probe gets, whether it is on the list or not.
func (g *Game) Probe(probe string) Feedback { return Score(Fold(probe), g.secret) }
