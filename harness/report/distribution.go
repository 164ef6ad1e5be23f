package report

// This file makes the section with each player's histogram of probes a game.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tourney/tourney/internal/text/option"

	"github.com/tourney/tourney/internal/document"
)

const (
	maxBins     = 25 // rows of a histogram
	briefShown  = 10 // players that get a histogram in the summary that ends a run
	shortestBar = 6  // terminal columns for an entrant's largest bin
	longestBar  = 40
)

// distribution shows how many games took each number of probes.
func (v view) distribution() document.Document {
	players := v.scored()
	if len(players) == 0 {
		return nil
	}
	var caption document.Caption
	if v.brief && len(players) > briefShown {
		players = players[:briefShown]
		caption = document.Caption(v.style.Sprintf(
			"These are the best %d. To see all, store the run with %v and give it to tourney report.",
			briefShown, option.Named("out")))
	}
	doc := document.Document{document.Heading("Games by number of probes"), v.figure(Distribution)}

	// A player with very long games gets a table of its own, so that its wide
	// bins do not blur the others.
	for len(players) > 0 {
		width := binWidth(*players[0].Max)
		n := slices.IndexFunc(players, func(e entrant) bool { return binWidth(*e.Max) != width })
		if n < 0 {
			n = len(players)
		}
		h := newHistograms(players[:n], width)
		if v.format == Text {
			for _, group := range v.sideBySide(h.players, h.labelWidth(), h.digits()+1+shortestBar) {
				doc = append(doc, newHistograms(group, width).bars())
			}
		} else {
			doc = append(doc, h.counts())
		}
		players = players[n:]
	}
	return append(doc, caption)
}

// binWidth returns the first of 1, 2, 5, 10, 20, ... that puts the probe
// counts up to longest into at most maxBins.
func binWidth(longest int) int {
	for power := 1; ; power *= 10 {
		for _, width := range []int{power, 2 * power, 5 * power} {
			if longest <= width*maxBins {
				return width
			}
		}
	}
}

// histograms are the probe counts of some players, in the same bins. Bin i
// holds the games of i*width+1 to (i+1)*width probes.
type histograms struct {
	players []entrant
	width   int
	games   [][]int // by player and bin
	largest int     // the largest number in games
}

func newHistograms(players []entrant, width int) histograms {
	h := histograms{players: players, width: width}
	longest := 0
	for _, e := range players {
		longest = max(longest, *e.Max)
	}
	for _, e := range players {
		bins := binned(e.Histogram, width, (longest-1)/width+1)
		h.games, h.largest = append(h.games, bins), max(h.largest, slices.Max(bins))
	}
	return h
}

// binned sums a histogram, in which element i counts the games of i probes, into n bins of the
// given width. The last bin also takes all longer games.
func binned(histogram []int, width, n int) []int {
	bins := make([]int, n)
	for i, games := range histogram[1:] {
		bins[min(i/width, n-1)] += games
	}
	return bins
}

func (h histograms) label(bin int) string {
	if h.width == 1 {
		return strconv.Itoa(bin + 1)
	}
	return fmt.Sprintf("%d-%d", bin*h.width+1, (bin+1)*h.width)
}

func (h histograms) labelWidth() int { return max(len("probes"), len(h.label(len(h.games[0])-1))) }
func (h histograms) digits() int     { return len(strconv.Itoa(h.largest)) }

// counts is a table with a row for each player and a column for each bin.
func (h histograms) counts() *document.Table {
	columns := []document.Column{document.Left("entrant")}
	for bin := range h.games[0] {
		columns = append(columns, document.Right(h.label(bin)))
	}
	t := document.New(columns...)
	for i, e := range h.players {
		cells := []string{e.label()}
		for _, games := range h.games[i] {
			cells = append(cells, unlessZero(games))
		}
		addRow(t, e, cells...)
	}
	return t
}

// bars is a table for a terminal, with a column of bars for each player.
func (h histograms) bars() *document.Table {
	columns := []document.Column{document.Right("probes")}
	for _, e := range h.players {
		columns = append(columns, document.Left(e.label()))
	}
	t := document.New(columns...)
	barWidth := h.barWidth()
	for bin := range h.games[0] {
		cells := []string{h.label(bin)}
		for _, games := range h.games {
			cell := unlessZero(games[bin])
			if cell != "" {
				cell = fmt.Sprintf("%*s %s", h.digits(), cell, bar(games[bin], h.largest, barWidth))
			}
			cells = append(cells, cell)
		}
		t.Add(cells...)
	}
	return t
}

// barWidth returns the longest bar with which the table fits a terminal.
func (h histograms) barWidth() int {
	for width := longestBar; width > shortestBar; width-- {
		used := h.labelWidth()
		for _, e := range h.players {
			used += document.Gap + max(h.digits()+1+width, document.TextWidth(e.label()))
		}
		if used <= document.Width {
			return width
		}
	}
	return shortestBar
}

// bar returns a bar of block characters for the value n, padded with spaces to width columns. The
// value full fills that width. The length is rounded to an eighth of a column, and is at least one
// eighth.
func bar(n, full, width int) string {
	eighths := max(1, (n*width*8+full/2)/full)
	s := strings.Repeat("█", eighths/8)
	if rest := eighths % 8; rest > 0 {
		s += string([]rune("▏▎▍▌▋▊▉")[rest-1])
	}
	return fmt.Sprintf("%-*s", width, s)
}
