package text

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const (
	// spacing has a bit for each control character that is white space.
	spacing = 1<<'\t' | 1<<'\n' | 1<<'\v' | 1<<'\f' | 1<<'\r'

	escape    = '\x1b'
	endOfFile = "\x1a" // what DOS programs append
)

// scan reports whether data is all ASCII, and whether it has control
// characters other than white space. Its loop has no branch to mispredict.
func scan(data []byte) (ascii, controls bool) {
	var all byte
	var seen uint32
	for _, b := range data {
		all |= b
		seen |= 1 << b
	}
	return all < utf8.RuneSelf, seen&^spacing != 0
}

// isBinary reports whether data has a NUL, or more control characters than a
// slip of the hand explains. Random bytes have one in ten.
func isBinary(data []byte) bool {
	controls := 0
	for _, b := range bytes.TrimRight(data, endOfFile) {
		switch {
		case b == 0:
			return true
		case b < ' ' && b != escape && spacing&(uint32(1)<<b) == 0:
			controls++
		}
	}
	return controls*32 > len(data)
}

func binaryError(name string, data []byte) error {
	switch {
	case startsWith(data, "PK\x03\x04"):
		return Errorf(name, 0, "this is a binary file (a zip archive, spreadsheet or document), not text; unpack it "+
			"or save it as plain text")
	case startsWith(data, "BZh"), startsWith(data, "\xfd7zXZ"), startsWith(data, "\x28\xb5\x2f\xfd"):
		return Errorf(name, 0, "this is a binary file (compressed, but not by gzip), not text; unpack it first")
	}
	return Errorf(name, 0, "this is a binary file, not text")
}

func startsWith(data []byte, magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }

// byMark returns the encoding that data's byte-order mark names, or nil.
func byMark(data []byte) encoding.Encoding {
	switch {
	case startsWith(data, "\xef\xbb\xbf"):
		return unicode.UTF8
	case startsWith(data, "\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case startsWith(data, "\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case startsWith(data, "\xff\xfe"):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case startsWith(data, "\xfe\xff"):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// unmarkedUTF16 returns the byte order in which data is UTF-16 text, or nil.
// The alphabets from Latin to Arabic lie below U+0900, so every other byte of
// such text is less than a tab, which no text in an 8-bit encoding has.
func unmarkedUTF16(data []byte) encoding.Encoding {
	for high, order := range []unicode.Endianness{unicode.BigEndian, unicode.LittleEndian} {
		alphabetic, ascii := 0, 0
		for i := 0; i+1 < len(data); i += 2 {
			if hi, lo := data[i+high], data[i+1-high]; hi < '\t' {
				alphabetic++
				if hi == 0 && lo >= '\t' {
					ascii++
				}
			}
		}
		if ascii > 0 && alphabetic*4 > len(data)/2*3 {
			return unicode.UTF16(order, unicode.IgnoreBOM)
		}
	}
	return nil
}

// highBytes is the evidence on text that may be in an 8-bit encoding.
type highBytes struct {
	letters   int // ASCII letters
	sequences int // well-formed UTF-8 sequences
	accents   int // those of them from À to ÿ, which do not occur by chance
	stray     int // bytes above ASCII outside such sequences
	inRuns    int // stray bytes that end a run of four letters of Latin-1
}

func countHighBytes(data []byte) highBytes {
	var c highBytes
	run := 0
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		run++
		if data[0] < 'À' || size > 1 {
			run = 0
		}
		switch {
		case size > 1:
			c.sequences++
			if 'À' <= r && r <= 'ÿ' {
				c.accents++
			}
		case r == utf8.RuneError:
			c.stray++
			if run >= 4 {
				c.inRuns++
			}
		case 'a' <= r|0x20 && r|0x20 <= 'z':
			c.letters++
		}
		data = data[size:]
	}
	return c
}

// otherScript reports whether the bytes above ASCII make whole words, as
// Cyrillic and Greek do, and not accents within words. Digits and spaces are
// no evidence, and runs give a script away even under a long English header.
func (c highBytes) otherScript() bool {
	return c.stray > c.letters || c.inRuns*8 > c.stray
}
