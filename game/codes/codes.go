// Package codes lists the secrets of games such as Mastermind, which need no
// word list.
package codes

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tourney/tourney/game"
)

const alphabet = "0123456789abcdefghijklmnopqrstuvwxyz"

// List returns in ascending order the codes that spec describes. "4x6" is every
// code of 4 symbols out of 6, and "4x10:distinct" leaves out those in which a
// symbol repeats.
//
// Up to 9 symbols are the digits from 1, as papers on Mastermind write them.
// More are the digits from 0, and then the letters.
func List(spec string) ([]string, error) {
	size, distinct := strings.CutSuffix(strings.ToLower(spec), ":distinct")
	before, after, _ := strings.Cut(strings.Replace(size, "×", "x", 1), "x")
	length, lengthErr := strconv.Atoi(before)
	symbols, symbolsErr := strconv.Atoi(after)
	switch {
	case lengthErr != nil || symbolsErr != nil:
		return nil, errors.New("use LENGTHxSYMBOLS or LENGTHxSYMBOLS:distinct, as in 4x6 or 4x10:distinct")
	case length < 1 || length > game.MaxWordLength:
		return nil, fmt.Errorf("a code has a length of 1 to %d", game.MaxWordLength)
	case symbols < 1 || symbols > len(alphabet):
		return nil, fmt.Errorf("there can be 1 to %d symbols: the digits and the letters", len(alphabet))
	case distinct && length > symbols:
		return nil, fmt.Errorf(
			"%d symbols are too few for %d distinct ones; the length comes first, as in 4x10:distinct", symbols, length)
	}

	count := 1
	for place := range length {
		choices := symbols
		if distinct {
			choices -= place
		}
		if count *= choices; count > game.MaxWords {
			return nil, fmt.Errorf("these are more codes than the limit of %g million", game.MaxWords/1e6)
		}
	}

	first := 0
	if symbols <= 9 {
		first = 1
	}
	codes := make([]string, 0, count)
	var extend func(code string)
	extend = func(code string) {
		if len(code) == length {
			codes = append(codes, code)
			return
		}
		for _, symbol := range alphabet[first : first+symbols] {
			if !distinct || !strings.ContainsRune(code, symbol) {
				extend(code + string(symbol))
			}
		}
	}
	extend("")
	return codes, nil
}
