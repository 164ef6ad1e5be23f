package codes

import (
	"slices"
	"strings"
	"testing"
)

func TestList(t *testing.T) {
	for _, tt := range []struct {
		spec, first, last string
		count             int
	}{
		{"4x6", "1111", "6666", 1296},
		{"4×6", "1111", "6666", 1296},
		{"4x10:distinct", "0123", "9876", 5040},
		{"3x3:distinct", "123", "321", 6},
		{"2X9", "11", "99", 81},
		{"2x16", "00", "ff", 256},
		{"1x1", "1", "1", 1},
	} {
		codes, err := List(tt.spec)
		if err != nil {
			t.Fatalf("%s: %v", tt.spec, err)
		}
		if !slices.IsSorted(codes) || len(slices.Compact(codes)) != tt.count || codes[0] != tt.first ||
			codes[tt.count-1] != tt.last {
			t.Errorf("%s: got %d codes from %s to %s, want %+v in order", tt.spec, len(codes), codes[0],
				codes[len(codes)-1], tt)
		}
	}
}

func TestListRefuses(t *testing.T) {
	for spec, want := range map[string]string{
		"":              "as in 4x6",
		"4x6:unique":    "as in 4x6",
		"4x6x2":         "as in 4x6",
		"0x6":           "length of 1 to 64",
		"4x37":          "1 to 36 symbols",
		"10x4:distinct": "too few",
		"7x10":          "5 million",
		"64x36":         "5 million",
	} {
		if _, err := List(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", spec, err, want)
		}
	}
}
