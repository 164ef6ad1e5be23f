package report

// This file weighs each secret by how often a frequency list says that it occurs.

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"math"
	"path/filepath"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/document"
	"github.com/tourney/tourney/internal/text"
	"github.com/tourney/tourney/internal/text/option"
	"github.com/tourney/tourney/internal/text/wordfile"
)

// Weights say how often each secret counts in a mean. A secret that they lack does not count.
type Weights struct {
	// ID is the same for two values that were read alike from the same bytes.
	ID string

	name   string
	counts map[string]float64
}

// ReadWeights reads the counts of some secrets from a frequency list, in any layout of a
// dictionary with scores. The counts of entries that the rules fold to one word are added up.
func ReadWeights(path string, o game.ReadOptions, secrets []string) (*Weights, error) {
	file, err := text.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	isSecret := make(map[string]bool, len(secrets))
	for _, secret := range secrets {
		isSecret[secret] = true
	}

	w, digest, sum := &Weights{name: filepath.Base(path), counts: make(map[string]float64)}, sha256.New(), 0.0
	var badEntry error
	_, err = wordfile.Read(path, io.TeeReader(file, digest), wordfile.Options{
		Text: text.Options{Encoding: o.Encoding, Uncomposed: true}, Format: o.Format, FormatOption: "weights-format",
		Limit: math.MaxInt32, Dictionary: true, Symbols: o.Rules.Verbatim,
	}, func(int) {}, func(e wordfile.Entry) {
		switch word := o.Rules.Fold(e.Text); {
		case badEntry != nil || !isSecret[word]:
		case !e.Scored:
			badEntry = text.Errorf(path, e.Line, "%q has no count behind it; if the counts stand elsewhere, name the "+
				"columns with %v", e.Text, option.Set("weights-format", "column:WORD,COUNT"))
		case e.Score < 0:
			badEntry = text.Errorf(path, e.Line, "the count of %q is negative; weights must be counts or shares, "+
				"and not their logarithms", e.Text)
		default:
			w.counts[word], sum = w.counts[word]+e.Score, sum+e.Score
		}
	})
	if err = cmp.Or(err, badEntry); err == nil && sum == 0 {
		err = text.Errorf(path, 0, "this frequency list has a count for none of the secrets")
	}
	w.ID = fmt.Sprintf("%x %q %q", digest.Sum(nil), o.Format, o.Encoding)
	return w, err
}

// mean returns the weighted mean of an entrant's solved games, or nil if none of them has a weight.
func (w *Weights) mean(run *record.Run, e *record.Entrant) *float64 {
	if w == nil || e.Mean == nil {
		return nil
	}
	var probes, weight float64
	for i, secret := range run.Items() {
		if n := e.Results()[i]; n > 0 {
			probes, weight = probes+w.counts[secret]*float64(n), weight+w.counts[secret]
		}
	}
	if weight == 0 {
		return nil
	}
	return new(probes / weight)
}

func (e entrant) weightedMean() string { return orElse(e.weighted, "%.4f", "") }

// Describe says in a sentence how the weights are used, and how many of the secrets they lack.
func (w *Weights) Describe(secrets []string) string {
	lacking := 0
	for _, secret := range secrets {
		if _, has := w.counts[secret]; !has {
			lacking++
		}
	}
	s := fmt.Sprintf("In the weighted mean, each secret counts as often as %s says.", w.name)
	if lacking == 0 {
		return s + " That file lacks no secret."
	}
	return fmt.Sprintf("%s That file lacks %d of the %s, and those do not count.", s, lacking,
		document.Count(len(secrets), "secret"))
}
