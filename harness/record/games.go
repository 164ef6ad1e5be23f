package record

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tourney/tourney/internal/textfile"
)

// A Game is a line of a games file: a secret, and the probes up to the one
// that won.
type Game struct {
	Secret string
	Probes []string
	Line   int // where [ReadGames] found it, from 1; [WriteGames] ignores it
}

// WriteGames writes a line a game: the secret, a tab, and the probes joined by
// commas.
func WriteGames(w io.Writer, games []Game) error {
	// The buffer keeps its first error for Flush.
	b := bufio.NewWriter(w)
	for _, g := range games {
		b.WriteString(g.Secret)
		separator := byte('\t')
		for _, probe := range g.Probes {
			b.WriteByte(separator)
			b.WriteString(probe)
			separator = ','
		}
		b.WriteByte('\n')
	}
	return b.Flush()
}

// ReadGames reads what [WriteGames] writes, or the Wordle community's form,
// whose lines have only the probes and end with the secret. It neither folds
// the words nor checks them against any rules.
//
// The text may be gzipped, and in any encoding that a word list may have; an
// empty encoding means detect it. Blank lines, lines that start with #, and the
// header "secret<tab>probes" are skipped. Errors start with name and the line.
func ReadGames(name string, r io.Reader, encoding string) ([]Game, error) {
	text, err := textfile.Read(name, r, textfile.Options{Encoding: encoding})
	if err != nil {
		return nil, err
	}
	var games []Game
	var form bool // whether the first game names its secret
	n := 0
	for line := range strings.SplitSeq(text.Body, "\n") {
		n++
		// A spreadsheet pads its rows with empty cells.
		line = strings.Trim(line, " \t,")
		if line == "" || line[0] == '#' || len(games) == 0 && strings.EqualFold(line, "secret\tprobes") {
			continue
		}
		named := strings.Contains(line, "\t")
		if len(games) == 0 {
			form = named
		}
		g, err := parseGame(line)
		if err == nil && named != form {
			err = fmt.Errorf("only one of this line and line %d has a tab; every line must be a secret, a tab and probes, or every line only probes", games[0].Line)
		}
		if err != nil {
			return nil, textfile.Errorf(name, n, "%w", err)
		}
		g.Line = n
		games = append(games, g)
	}
	if len(games) == 0 {
		return nil, textfile.Errorf(name, 0, "the file has no games")
	}
	return games, nil
}

func parseGame(line string) (Game, error) {
	secret, probes, named := strings.Cut(line, "\t")
	if !named {
		probes = line
	}
	g := Game{Probes: strings.Split(unquoteCell(probes), ",")}
	for i, probe := range g.Probes {
		g.Probes[i] = strings.TrimSpace(probe)
		switch {
		case g.Probes[i] == "":
			return Game{}, fmt.Errorf("probe %d is empty", i+1)
		case strings.ContainsFunc(g.Probes[i], unicode.IsSpace):
			return Game{}, fmt.Errorf("the probe %.40q holds white space; a line is a secret, a tab, and probes joined by commas", g.Probes[i])
		case strings.ContainsFunc(g.Probes[i], unicode.IsControl):
			return Game{}, fmt.Errorf("the probe %.40q holds a control character", g.Probes[i])
		}
	}
	g.Secret = unquoteCell(secret)
	if !named {
		g.Secret = g.Probes[len(g.Probes)-1]
	}
	if g.Secret == "" {
		return Game{}, errors.New("the secret is empty")
	}
	if strings.ContainsFunc(g.Secret, func(c rune) bool { return !unicode.In(c, unicode.L, unicode.Nd, unicode.M) }) {
		return Game{}, fmt.Errorf("the secret %.40q is not a word; a line is a secret, a tab, and probes joined by commas", g.Secret)
	}
	return g, nil
}

// unquoteCell drops the quotes that a spreadsheet puts around a cell with commas.
func unquoteCell(cell string) string {
	cell = strings.TrimSpace(cell)
	if len(cell) >= 2 && cell[0] == '"' && strings.IndexByte(cell[1:], '"') == len(cell)-2 {
		return cell[1 : len(cell)-1]
	}
	return cell
}

// GamesFileNames returns the name of each entrant's games file: NAME.tsv, with
// _ for what a file name cannot hold on Linux, macOS or Windows. Entrants whose
// files would overwrite each other there get NAME-2.tsv and so on, in order.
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
