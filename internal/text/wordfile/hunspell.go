package wordfile

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tourney/tourney/internal/text"
)

// An affixFile is what NAME.aff says of the hunspell dictionary NAME.dic: for
// each keyword, the first value of its lines. See hunspell(5).
type affixFile map[string][]string

// readAffixFile reads the .aff file beside a .dic file, if there is one. Unless
// o names an encoding, it gets the one that the file sets.
func readAffixFile(name string, o *text.Options) (affixFile, error) {
	stem, isDic := strings.CutSuffix(name, ".dic")
	if _, err := os.Stat(stem + ".aff"); !isDic || err != nil {
		return nil, nil
	}
	data, err := text.ReadBytes(stem+".aff", *o)
	// Its comments need not be in its encoding, so only these values are decoded.
	affixes := make(affixFile)
	for _, m := range regexp.MustCompile(`(?m)^\x{feff}?(SET|FLAG|FORBIDDENWORD|AF)[ \t]+(\S+)`).FindAllSubmatch(data,
		-1) {
		if string(m[1]) == "SET" && (o.Encoding == "" || o.Encoding == "auto") {
			o.Encoding = strings.NewReplacer("microsoft-", "", "TIS620-2533", "tis-620").Replace(string(m[2]))
		}
		value, err := text.Decode(stem+".aff", m[2], *o)
		if err != nil {
			return nil, err
		}
		affixes[string(m[1])] = append(affixes[string(m[1])], value.Body)
	}
	return affixes, err
}

// forbids reports whether the flags of a stem mark it as no word.
func (a affixFile) forbids(flags string) bool {
	// A number may stand for a set of flags. The first AF line counts the sets.
	if n, err := strconv.Atoi(flags); err == nil && 0 < n && n < len(a["AF"]) {
		flags = a["AF"][n]
	}
	forbidden := cell(a["FORBIDDENWORD"], 0)
	switch cell(a["FLAG"], 0) {
	case "num":
		return slices.Contains(strings.Split(flags, ","), forbidden)
	case "long": // two symbols each
		return slices.ContainsFunc(slices.Collect(slices.Chunk([]rune(flags), 2)),
			func(flag []rune) bool { return string(flag) == forbidden })
	}
	return strings.Contains(flags, forbidden)
}

// hunspellSigns reports whether the file may be a hunspell dictionary: it starts
// with a count, and has a slash or an .aff file. If so, it may also be named .dic,
// and its content fits if the count is right or most words have a slash.
func (f *file) hunspellSigns() (may, named, fits bool) {
	first, rest, _ := strings.Cut(strings.TrimSpace(f.text), "\n")
	first, _, _ = strings.Cut(strings.ReplaceAll(first, "\t", "#"), "#")
	count, err := strconv.Atoi(strings.TrimSpace(first))
	if err != nil || f.affixes == nil && !strings.Contains(rest, "/") {
		return false, false, false
	}
	words := strings.Count(rest, "\n") + 1
	return true, strings.HasSuffix(f.name, ".dic"), count == words || 2*strings.Count(rest, "/") >= words
}

// readHunspell reads lines such as "cow/SM po:noun": a stem, its flags and its
// data fields. The first is the count.
func (f *file) readHunspell() error {
	f.doubt("a hunspell dictionary holds only stems, so it lacks plurals and other forms; expand it first, " +
		"with unmunch")
	dataField, first := regexp.MustCompile(` +\S\S:`), true
	for n, line := range f.lines() {
		if line, _, _ = strings.Cut(line, "\t"); strings.Contains(line, ":") {
			line = dataField.Split(line, 2)[0]
		}
		stem, flags, _ := strings.Cut(strings.TrimSpace(line), "/")
		flags, _, _ = strings.Cut(flags, " ")
		if stem != "" && !(first && isDigit(stem[0])) &&
			(f.affixes["FORBIDDENWORD"] == nil || !f.affixes.forbids(flags)) {
			f.add(Entry{Text: stem, Line: n})
		}
		first = false
	}
	return nil
}
