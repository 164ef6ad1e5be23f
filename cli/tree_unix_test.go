//go:build unix

package cli

import (
	"io"
	"strings"
	"testing"

	"github.com/tourney/tourney/internal/document/browsertest"
)

// BenchmarkTreePage reports the size of entropy's page for the built-in list, and
// the time from asking Chromium for it until it is drawn.
func BenchmarkTreePage(b *testing.B) {
	var page strings.Builder
	a := commandLine("tree --format html")
	if a.stdout, a.stderr = &page, io.Discard; a.execute(b.Context()) != 0 {
		b.Fatal("tree fails")
	}
	browser, total := browsertest.Start(b), 0.0
	for b.Loop() {
		var milliseconds float64
		browser.Open(page.String(), "", 1280)
		browser.Eval(`new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))`,
			&milliseconds)
		browser.Expect(`document.getElementById("size").textContent`, "61465")
		total += milliseconds
	}
	b.ReportMetric(total/float64(b.N), "ms/opening")
	b.ReportMetric(float64(page.Len())/1e6, "MB")
}
