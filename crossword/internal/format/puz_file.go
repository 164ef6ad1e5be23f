package format

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// A puzFile is an Across Lite file, cut into its parts.
type puzFile struct {
	header, solution, fill []byte
	strings                [][]byte              // title, author, copyright, clues and notes, each with its NUL
	sections               map[string]puzSection // by name
	endsIn                 string                // the name of a section that is cut short
}

// A puzSection is a named extension of the format, with its stated checksum.
type puzSection struct {
	body []byte
	sum  uint16
}

func (f *puzFile) uint16(offset int) uint16 { return binary.LittleEndian.Uint16(f.header[offset:]) }

// mangledPuz returns an error for a file that starts like one of Across Lite,
// but has lost or gained bytes in its signature, and nil for any other.
func (p *parser) mangledPuz(data []byte) error {
	start := bytes.ReplaceAll(data[:min(len(data), puzHeaderSize)], []byte{0}, nil) // as UTF-16 adds them
	if bytes.Index(data, []byte(puzMagic)) >= puzMagicOffset ||
		!bytes.Contains(start, []byte(puzMagic[:len(puzMagic)-1])) {
		return nil
	}
	return noPuzzle{p.errorf(0, "the header of this .puz file is damaged: "+puzDamage)}
}

func (p *parser) cutPuz(data []byte) (*puzFile, error) {
	if len(data) < puzHeaderSize {
		return nil, p.errorf(0, "this .puz file is cut short: it ends in its header")
	}
	f := &puzFile{header: data[:puzHeaderSize], sections: make(map[string]puzSection)}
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
	f.cutSections(rest)
	return f, nil
}

// cutSections cuts up what follows the strings. A section is its name, length,
// checksum, body and a NUL. Anything else there is junk.
func (f *puzFile) cutSections(rest []byte) {
	const nameSize, headerSize = 4, 8
	for len(rest) >= nameSize {
		var s puzSection
		name, end := string(rest[:nameSize]), headerSize
		if len(rest) >= headerSize {
			end += int(binary.LittleEndian.Uint16(rest[4:]))
			s = puzSection{rest[headerSize:min(end, len(rest))], binary.LittleEndian.Uint16(rest[6:])}
		}
		if _, seen := f.sections[name]; !seen &&
			slices.Contains([]string{"GRBS", "RTBL", "GEXT", "LTIM", "RUSR"}, name) {
			if f.sections[name] = s; end > len(rest) {
				f.endsIn = name
			}
		}
		rest = rest[min(end+1, len(rest)):]
	}
}

// checkedSection returns the body of a section that the answers depend on, and
// tells of any damage to it.
func (p *parser) checkedSection(f *puzFile, name string) ([]byte, error) {
	s := f.sections[name]
	if f.endsIn == name {
		return nil, p.errorf(0, "this .puz file is cut short: it ends in its %s section", name)
	}
	if puzSum(0, s.body) != s.sum {
		p.notef("the checksum of the %s section is wrong, so the file may be damaged; reading it anyway", name)
	}
	return s.body, nil
}

// checksumsHold checks the header's sums. The notes count only from version
// 1.3 on, but not every program keeps to that, so either way passes.
func (f *puzFile) checksumsHold() bool {
	info := puzSum(0, f.header[puzWidth:])
	for _, withNotes := range []bool{true, false} {
		whole := f.stringsSum(puzSum(puzSum(info, f.solution), f.fill), withNotes)
		if f.uint16(0) == whole {
			return headerSumHolds(f.header)
		}
	}
	return false
}

// headerSumHolds checks the sum of the sizes, the type and the state.
func headerSumHolds(header []byte) bool {
	return binary.LittleEndian.Uint16(header[puzInfoSum:]) == puzSum(0, header[puzWidth:puzHeaderSize])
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
