package game

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// MaxWordLength is the most symbols that a word of a list may have.
	MaxWordLength = 64
	// MaxProbeLength is the most symbols that a probe may have.
	MaxProbeLength = 1000
)

// A WinRule says which probe ends a game.
type WinRule string

const (
	// WinExact lets only the secret itself win.
	WinExact WinRule = "exact"
	// WinPrefix lets a probe win when its bulls equal the secret's length,
	// so that "cats" wins against "cat".
	WinPrefix WinRule = "prefix"
)

// A ProbeRule says which probes are legal.
type ProbeRule string

const (
	// ProbesAny allows any string of printable symbols without white space
	// or commas.
	ProbesAny ProbeRule = "any"
	// ProbesList allows only the words of the list.
	ProbesList ProbeRule = "list"
)

// Rules are the rules of one tournament. Start from [DefaultRules].
type Rules struct {
	Win        WinRule
	Probes     ProbeRule
	TellLength bool // the player learns the secret's length before its first probe
	MaxProbes  int  // a game that is not won with this many probes is lost
}

// DefaultRules returns the exact win, any probes, an untold length, and 100
// probes a game.
func DefaultRules() Rules {
	return Rules{Win: WinExact, Probes: ProbesAny, MaxProbes: 100}
}

// Validate reports the first rule that has no meaning.
func (r Rules) Validate() error {
	switch {
	case r.Win != WinExact && r.Win != WinPrefix:
		return fmt.Errorf("unknown win rule %q; use %s or %s", r.Win, WinExact, WinPrefix)
	case r.Probes != ProbesAny && r.Probes != ProbesList:
		return fmt.Errorf("unknown probe rule %q; use %s or %s", r.Probes, ProbesAny, ProbesList)
	case r.MaxProbes < 1:
		return fmt.Errorf("a game needs at least 1 probe, but the limit is %d", r.MaxProbes)
	}
	return nil
}

// Wins reports whether probe ends the game against secret. Both must be folded.
func (r Rules) Wins(probe, secret string) bool {
	if r.Win == WinPrefix {
		return strings.HasPrefix(probe, secret)
	}
	return probe == secret
}

// CheckProbe returns probe folded, or the reason why it is illegal in a game
// on words.
func (r Rules) CheckProbe(words *List, probe string) (string, error) {
	if probe == "" {
		return "", errors.New("the probe is empty")
	}
	if len(probe) > MaxProbeLength || !isPlain(probe) {
		if !utf8.ValidString(probe) {
			return "", errors.New("the probe is not UTF-8")
		}
		probe = Fold(probe)
		if err := checkSymbols(probe); err != nil {
			return "", err
		}
	}
	if r.Probes == ProbesList && !words.Contains(probe) {
		return "", fmt.Errorf("the probe %q is not on the list", probe)
	}
	return probe, nil
}

func checkSymbols(probe string) error {
	if n := utf8.RuneCountInString(probe); n > MaxProbeLength {
		return fmt.Errorf("the probe has %d symbols, and the limit is %d", n, MaxProbeLength)
	}
	for _, c := range probe {
		if c == ',' || c == ' ' || !unicode.IsPrint(c) {
			return fmt.Errorf("the probe %q holds %q, but only printable symbols other than white space and the comma are allowed", probe, c)
		}
	}
	return nil
}
