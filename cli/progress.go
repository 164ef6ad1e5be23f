package cli

import (
	"fmt"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/tourney/tourney/harness"
)

// progressBar returns functions that draw and clear a bar on standard error.
// If that is no terminal, draw is nil. The options are added to the usual ones.
func (a *app) progressBar(more ...progressbar.Option) (draw func(harness.Progress), clear func()) {
	file := a.stderr
	if !isTerminal(file) {
		return nil, func() {}
	}
	var bar *progressbar.ProgressBar
	// A bar that cannot be drawn must not end the run, so its errors are dropped.
	draw = func(p harness.Progress) {
		if p.Done >= p.Total {
			return
		}
		if bar == nil {
			bar = progressbar.NewOptions(p.Total, append([]progressbar.Option{
				progressbar.OptionSetWriter(file),
				progressbar.OptionSetWidth(30),
				progressbar.OptionShowCount(),
				// One entrant may be a thousand times as fast as the next, so a forecast of
				// the time left would mislead.
				progressbar.OptionSetPredictTime(false),
				progressbar.OptionSetElapsedTime(true),
				progressbar.OptionThrottle(50 * time.Millisecond),
			}, more...)...)
		}
		if bar.GetMax() != p.Total {
			bar.ChangeMax(p.Total)
		}
		_ = bar.Set(p.Done)
	}
	return draw, func() {
		if bar != nil {
			_ = bar.Clear()
			fmt.Fprint(file, "\r")
		}
	}
}

// titledBars is progressBar for work in several steps. Each call of next replaces
// the bar by one with that title, and returns its draw.
func (a *app) titledBars() (next func(title string) func(harness.Progress), clear func()) {
	clearLast := func() {}
	next = func(title string) (draw func(harness.Progress)) {
		clearLast()
		draw, clearLast = a.progressBar(progressbar.OptionSetDescription(title),
			progressbar.OptionSetRenderBlankState(true))
		if draw != nil {
			draw(harness.Progress{Total: 1}) // so that the title shows while the programs are built
		}
		return draw
	}
	return next, func() { clearLast() }
}
