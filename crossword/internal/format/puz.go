package format

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// The header of an Across Lite file, by offset. The solution and the solver's
// own grid follow it, then strings that end in NUL, then named sections.
const (
	puzMagic       = "ACROSS&DOWN\x00"
	puzMagicOffset = 0x02
	puzInfoSum     = 0x0e
	puzVersion     = 0x18
	puzWidth       = 0x2c
	puzHeight      = 0x2d
	puzClues       = 0x2e
	puzType        = 0x30
	puzState       = 0x32
	puzHeaderSize  = 0x34

	puzDiagramless = 0x0400 // in the type
	puzNoSolution  = 0x0002 // in the state
	puzCircled     = 0x80   // in a square's byte of the section GEXT
)

// A puzFile is an Across Lite file, cut into its parts.
type puzFile struct {
	header, solution, fill []byte
	strings                [][]byte // title, author, copyright, clues and notes, each with its NUL
	sections               []byte
}

func (f *puzFile) uint16(offset int) uint16 { return binary.LittleEndian.Uint16(f.header[offset:]) }

// puz parses an Across Lite file that starts at its header.
func (p *parser) puz(data []byte) (*Board, error) {
	f, err := p.cutPuz(data)
	if err != nil {
		return nil, err
	}
	b, err := p.newBoard(int(f.header[puzHeight]), int(f.header[puzWidth]))
	if err != nil {
		return nil, err
	}
	switch state := f.uint16(puzState); {
	case state == puzNoSolution, state == 0 && onlyDashes(f.solution):
		return nil, p.noSolution()
	case state != 0:
		return nil, p.errorf(0, "this puzzle's solution is scrambled; unlock it with its key in a solving program, and save it again")
	}
	if !f.checksumsHold() {
		p.notef("a checksum is wrong, so the file may be damaged; reading it anyway")
	}

	diagramless := f.uint16(puzType)&puzDiagramless != 0
	for i, c := range f.solution {
		switch {
		case c == '.', c == ':' && (diagramless || f.fill[i] == ':' || f.fill[i] == '.'):
			b.Squares[i] = Block
		case c == '-', c == '?', c == 0:
			b.Squares[i] = Unfilled
		case 'A' <= c && c <= 'Z':
			b.Squares[i] = rune(c) | 0x20
		default:
			// A square is one byte, also where the strings are UTF-8.
			if err := p.fill(b, i, fromLatin1(f.solution[i:i+1])); err != nil {
				return nil, err
			}
		}
	}
	if err := p.puzRebus(b, f); err != nil {
		return nil, err
	}
	marks, _, _ := f.section("GEXT") // damage to these changes no entry
	for i, mark := range marks[:min(len(marks), len(b.Squares))] {
		b.addStyle(i, Style{Circle: mark&puzCircled != 0})
	}
	clues := f.strings[3 : len(f.strings)-1]
	if slices.Contains(b.Squares, ':') {
		hideColons(b, len(clues))
	}
	version, texts := f.header[puzVersion], bytes.Join(clues, nil)
	b.listClues = func() []listedClue { return puzClueList(b, puzText(version, texts)) }
	return b, nil
}

func (p *parser) cutPuz(data []byte) (*puzFile, error) {
	if len(data) < puzHeaderSize {
		return nil, p.errorf(0, "this .puz file is cut short: it ends in its header")
	}
	f := &puzFile{header: data[:puzHeaderSize]}
	rest := data[puzHeaderSize:]
	n := int(f.header[puzWidth]) * int(f.header[puzHeight])
	if len(rest) < 2*n {
		return nil, p.errorf(0, "this .puz file is cut short: it ends in its grid")
	}
	f.solution, f.fill, rest = rest[:n], rest[n:2*n], rest[2*n:]

	// Some programs leave out the notes, which are the last string.
	count := 3 + int(f.uint16(puzClues)) + 1
	f.strings = make([][]byte, count)
	for i := range f.strings {
		end := bytes.IndexByte(rest, 0) + 1
		if end == 0 && i < count-1 {
			return nil, p.errorf(0, "this .puz file is cut short: it ends in its clues")
		}
		f.strings[i], rest = rest[:end], rest[end:]
	}
	f.sections = rest
	return f, nil
}

// onlyDashes reports whether a solution has nothing else in its white squares,
// as that of a contest puzzle may.
func onlyDashes(solution []byte) bool {
	return bytes.IndexByte(solution, '-') >= 0 && len(bytes.Trim(solution, ".:-")) == 0
}

// hideColons makes a void of each colon, which is how Crosshare writes a hidden
// square. They stay symbols only if the number of clues fits that and no other.
func hideColons(b *Board, clues int) {
	shown := *b
	b.Squares = slices.Clone(b.Squares)
	for i, c := range b.Squares {
		if c == ':' {
			b.Squares[i] = Void
		}
	}
	if len(slices.Collect(b.Runs)) != clues && len(slices.Collect(shown.Runs)) == clues {
		*b = shown
	}
}

// puzClueList pairs clues, each of which ends in NUL, with the runs in order.
func puzClueList(b *Board, clues string) (listed []listedClue) {
	runs := slices.Collect(b.Runs)
	for i, text := range strings.Split(clues, "\x00")[:strings.Count(clues, "\x00")] {
		c := listedClue{list: downList, text: fromHTML(text)}
		if i < len(runs) {
			c.list = listOf(runs[i])
		}
		listed = append(listed, c)
	}
	return listed
}

// puzText decodes text, which is in UTF-8 from version 2 on.
func puzText(version byte, data []byte) string {
	if version < '2' || version > '9' {
		return fromLatin1(data)
	}
	return string(data)
}

// checksumsHold checks the header's sums. The notes count only from version
// 1.3 on, but not every program keeps to that, so either way passes.
func (f *puzFile) checksumsHold() bool {
	info := puzSum(0, f.header[puzWidth:])
	for _, withNotes := range []bool{true, false} {
		whole := f.stringsSum(puzSum(puzSum(info, f.solution), f.fill), withNotes)
		if f.uint16(0) == whole && f.uint16(puzInfoSum) == info {
			return true
		}
	}
	return false
}

// stringsSum adds the strings to a checksum: clues without their NUL, and the
// others with it unless they are empty.
func (f *puzFile) stringsSum(sum uint16, withNotes bool) uint16 {
	notes := len(f.strings) - 1
	for i, s := range f.strings {
		switch {
		case len(s) < 2, i == notes && !withNotes:
		case i < 3, i == notes:
			sum = puzSum(sum, s)
		default:
			sum = puzSum(sum, s[:len(s)-1])
		}
	}
	return sum
}

func puzSum(sum uint16, data []byte) uint16 {
	for _, c := range data {
		sum = bits.RotateLeft16(sum, -1) + uint16(c)
	}
	return sum
}

// puzRebus spells out the rebus squares. GRBS has a byte for each square, which
// is 0 or one more than a key of RTBL, whose form is " 0:HEART; 1:CLUB;".
func (p *parser) puzRebus(b *Board, f *puzFile) error {
	keys, err := p.puzSection(f, "GRBS")
	if err != nil || len(bytes.Trim(keys, "\x00")) == 0 {
		return err
	}
	if len(keys) != len(b.Squares) {
		return p.errorf(0, "the rebus section GRBS has %d squares, but the grid has %d", len(keys), len(b.Squares))
	}
	table, err := p.puzSection(f, "RTBL")
	if err != nil {
		return err
	}
	solutions := make(map[int]string)
	for rule := range strings.SplitSeq(puzText(f.header[puzVersion], table), ";") {
		key, solution, _ := strings.Cut(rule, ":")
		if n, err := strconv.Atoi(strings.TrimSpace(key)); err == nil {
			solutions[n+1] = solution
		}
	}
	missing := false
	for i, key := range keys {
		switch solution := solutions[int(key)]; {
		case key == 0 || !b.White(i), isPicture(solution):
		case solution == "":
			missing = true
		default:
			if err := p.fill(b, i, solution); err != nil {
				return err
			}
		}
	}
	if missing {
		p.notef("some rebus squares are marked (GRBS) but not spelled out (RTBL); they keep their one letter")
	}
	return nil
}

// section returns the body of a section, or nil if the file has none of that
// name, and its stated checksum. A section is its name, length, checksum, body
// and a NUL.
func (f *puzFile) section(name string) (body []byte, sum uint16, cutShort bool) {
	const headerSize = 8
	for rest := f.sections; len(rest) >= headerSize; {
		end := headerSize + int(binary.LittleEndian.Uint16(rest[4:]))
		if string(rest[:4]) == name {
			return rest[headerSize:min(end, len(rest))], binary.LittleEndian.Uint16(rest[6:]), end > len(rest)
		}
		rest = rest[min(end+1, len(rest)):]
	}
	return nil, 0, false
}

// puzSection returns the body of a section that the answers depend on, and
// tells of any damage to it.
func (p *parser) puzSection(f *puzFile, name string) ([]byte, error) {
	body, sum, cutShort := f.section(name)
	if cutShort {
		return nil, p.errorf(0, "this .puz file is cut short: it ends in its %s section", name)
	}
	if puzSum(0, body) != sum {
		p.notef("the checksum of the %s section is wrong, so the file may be damaged; reading it anyway", name)
	}
	return body, nil
}

// fromLatin1 decodes the bytes that the format fixes as Latin-1, which its
// Windows programs write as Windows-1252.
func fromLatin1(data []byte) string {
	var s strings.Builder
	for _, c := range data {
		s.WriteRune(charmap.Windows1252.DecodeByte(c))
	}
	return s.String()
}
