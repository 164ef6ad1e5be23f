package text

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// Decode decodes the contents of a file, which errors call name.
func Decode(name string, data []byte, o Options) (Text, error) {
	named, err := lookUp(o.Encoding)
	if err == nil && int64(len(data)) > o.limit() {
		err = o.tooLarge()
	}
	if err == nil {
		data, err = gunzip(data, o)
	}
	if err != nil {
		return Text{}, fileError(name, err)
	}
	ascii, controls := scan(data)
	if ascii && !controls {
		return Text{Body: unifyLineEnds(string(data))}, nil
	}

	enc, note, err := choose(name, data, controls, named)
	if err != nil {
		return Text{}, err
	}
	body, bad := convert(data, enc)
	if isBinary([]byte(body)) {
		return Text{}, binaryError(name, data)
	}
	if bad >= 0 {
		return Text{}, Errorf(name, lineAt(body, bad), "this line is not valid %s; repair it, or name the file's "+
			"encoding with --encoding", nameOf(enc))
	}
	return Text{Body: clean(body), Note: note}, nil
}

// CheckEncoding reports whether name is fit for [Options].Encoding.
func CheckEncoding(name string) error {
	_, err := lookUp(name)
	return err
}

// lookUp returns the encoding with a name of the WHATWG standard, or nil for
// "" and "auto". It forgives the spellings "latin-1" and "utf_8".
func lookUp(name string) (encoding.Encoding, error) {
	if name == "" || name == "auto" {
		return nil, nil
	}
	dashed := strings.ReplaceAll(name, "_", "-")
	for _, spelling := range []string{name, dashed, strings.ReplaceAll(dashed, "-", "")} {
		if enc, err := htmlindex.Get(spelling); err == nil && enc != encoding.Replacement {
			return enc, nil
		}
	}
	return nil, fmt.Errorf("unknown encoding %q; --encoding takes names such as utf-8, utf-16le, windows-1252, "+
		"windows-1251, koi8-r and iso-8859-7", name)
}

func nameOf(enc encoding.Encoding) string {
	if name, err := htmlindex.Name(enc); err == nil {
		return name
	}
	return fmt.Sprint(enc)
}

// choose picks the encoding of data. What the file proves of itself outranks
// the named encoding, so that one flag serves a command that reads a legacy
// file beside a modern one.
func choose(name string, data []byte, controls bool, named encoding.Encoding) (enc encoding.Encoding, note string,
	err error) {
	if marked := byMark(data); marked != nil {
		return marked, "", nil
	}
	switch {
	case !controls && utf8.Valid(data):
		if named != nil && named != unicode.UTF8 {
			note = "read as UTF-8, which it is, not as " + nameOf(named)
		}
		return unicode.UTF8, note, nil
	case named != nil:
		return named, "", nil
	}
	if wide := unmarkedUTF16(data); wide != nil {
		return wide, "", nil
	}
	if isBinary(data) {
		return nil, "", binaryError(name, data)
	}
	switch c := countHighBytes(data); {
	case c.stray <= c.sequences:
		return unicode.UTF8, "", nil
	case c.otherScript():
		return nil, "", Errorf(name, 0, "this text is not UTF-8 or UTF-16, and mostly not ASCII; name its encoding "+
			"with --encoding, such as windows-1251, koi8-r or iso-8859-7")
	case c.accents > 0:
		return unicode.UTF8, "", nil
	}
	return charmap.Windows1252, "not UTF-8, so read as Windows-1252 (Latin-1); --encoding names another", nil
}

// convert returns data in UTF-8, and the offset there of the first thing that
// enc does not define, or -1.
func convert(data []byte, enc encoding.Encoding) (body string, bad int) {
	if enc == unicode.UTF8 && utf8.Valid(data) {
		return string(data), -1
	}
	// The decoders write U+FFFD for bad input and go on.
	decoded, err := enc.NewDecoder().Bytes(data)
	if err != nil {
		return "", 0
	}
	return string(decoded), bytes.IndexRune(decoded, utf8.RuneError)
}

func lineAt(body string, offset int) int {
	return 1 + strings.Count(unifyLineEnds(body[:offset]), "\n")
}

func unifyLineEnds(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// clean removes the differences that nobody can see.
func clean(s string) string {
	s = strings.TrimRight(s, endOfFile)
	return norm.NFC.String(strings.Map(func(c rune) rune {
		switch c {
		case '\u00a0', '\u2007', '\u202f': // no-break spaces
			return ' '
		case '\u0085', '\u2028', '\u2029': // next line, line and paragraph separators
			return '\n'
		case '\ufeff', '\u200b', '\u2060', '\u00ad': // byte-order marks (also amid joined files), zero-width spaces, soft hyphens
			return -1
		}
		return c
	}, unifyLineEnds(s)))
}
