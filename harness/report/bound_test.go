package report

import (
	"testing"
)

func TestATotalBelowTheBoundIsNotRanked(t *testing.T) {
	// Only one secret can fall to the first probe, so the bound is 5.
	run := players([]int{1, 1, 2}, []int{1, 2, 3}, []int{1, 2, 2})
	if names, ranks := sheetColumn(t, run, "name"), sheetColumn(t, run, "rank"); names != "c b a" || ranks != "1 2 " {
		t.Errorf("got %q with the ranks %q, want a last and without one", names, ranks)
	}
	if got := summary(t, run); !hasWords(got, "a: is not ranked, since its total is below the lower bound") {
		t.Errorf("no note says why:\n%s", got)
	}
}
