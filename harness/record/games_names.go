package record

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// GamesFileNames returns the name of each entrant's games file, which is NAME.tsv. A symbol that
// Linux, macOS or Windows forbids in a file name becomes _. If two names are then the same, or
// differ only in case, the later ones become NAME-2.tsv, NAME-3.tsv and so on.
func GamesFileNames(entrants []string) []string {
	device := regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)($|\.)`)
	stems := make([]string, len(entrants))
	for i, entrant := range entrants {
		stems[i] = fileStem(entrant)
		if stems[i] == "" || device.MatchString(stems[i]) {
			stems[i] = "_" + stems[i]
		}
	}

	names := make([]string, len(entrants))
	taken := make(map[string]bool)
	for i, stem := range stems {
		name := stem
		for n := 2; taken[strings.ToLower(name)] || name != stem && slices.Contains(stems, name); n++ {
			name = fmt.Sprintf("%s-%d", stem, n)
		}
		taken[strings.ToLower(name)] = true
		names[i] = name + ".tsv"
	}
	return names
}

func fileStem(entrant string) string {
	const maxBytes = 200 // most file systems allow 255
	var stem strings.Builder
	for i, c := range entrant {
		if stem.Len() >= maxBytes {
			break
		}
		if !unicode.IsPrint(c) || c == utf8.RuneError || strings.ContainsRune(`/\:*?"<>|`, c) || i == 0 && c == '.' {
			c = '_'
		}
		stem.WriteRune(c)
	}
	return stem.String()
}
