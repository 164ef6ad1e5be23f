package text

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/tourney/tourney/internal/text/option"
)

// Decode turns the contents of a file into text. Errors call the file name.
func Decode(name string, data []byte, o Options) (string, error) {
	named, err := lookUp(o.Encoding)
	if err == nil && int64(len(data)) > o.limit() {
		err = o.tooLarge()
	}
	if err == nil {
		data, err = gunzip(data, o)
	}
	if err != nil {
		return "", fileError(name, err)
	}
	// Text has no NUL bytes, so a file with some is no UTF-8, even if it is valid as such.
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		return o.tidy(string(data)), nil
	}

	// A decoder never fails. It writes U+FFFD in the place of bytes that it does not know.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(named.NewDecoder()), data)
	body, flag := unifyLineEnds(string(decoded)), option.Named("encoding")
	switch bad := strings.IndexRune(body, utf8.RuneError); {
	case strings.HasPrefix(body, "PK\x03\x04"):
		return "", Errorf(name, 0, "this is a binary file (a zip archive, spreadsheet or document), not text; "+
			"unpack it or save it as plain text")
	case strings.Contains(body, "\x00"):
		return "", Errorf(name, 0, "this is a binary file, not text; "+
			"if it is UTF-16 without a byte-order mark, name that with %v", flag)
	case bad >= 0:
		return "", Errorf(name, 1+strings.Count(body[:bad], "\n"), "this line is not valid text; repair it, or name "+
			"the file's encoding with %v, such as windows-1252, windows-1250 or windows-1251", flag)
	}
	return o.tidy(body), nil
}

// CheckEncoding returns an error unless name is fit for [Options].Encoding.
func CheckEncoding(name string) error {
	_, err := lookUp(name)
	return err
}

// lookUp returns the encoding that has a name in the WHATWG Encoding Standard, or
// UTF-8 for "" and "auto". It also takes spellings such as "latin-1" and "utf_8".
func lookUp(name string) (encoding.Encoding, error) {
	if name == "" || name == "auto" {
		return unicode.UTF8, nil
	}
	dashed := strings.ReplaceAll(name, "_", "-")
	for _, spelling := range []string{name, dashed, strings.ReplaceAll(dashed, "-", "")} {
		if enc, err := htmlindex.Get(spelling); err == nil && enc != encoding.Replacement {
			return enc, nil
		}
	}
	return nil, option.Errorf("unknown encoding %q; %v takes names such as utf-8, utf-16le, windows-1252, "+
		"windows-1251, koi8-r and iso-8859-7", name, option.Named("encoding"))
}

func unifyLineEnds(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// tidy removes the differences between texts that nobody can see.
func (o Options) tidy(s string) string {
	const endOfFile = "\x1a" // DOS programs append this
	s = unifyLineEnds(strings.TrimRight(s, endOfFile))
	if utf8.RuneCountInString(s) == len(s) {
		return s // it is all ASCII
	}
	s = strings.Map(func(c rune) rune {
		switch c {
		case '\u00a0', '\u2007', '\u202f', '\u2002', '\u2003', '\u2009', '\u3000': // no-break, wide and thin spaces
			return ' '
		case '\u0085', '\u2028', '\u2029': // next line, and the separators of lines and paragraphs
			return '\n'
		case '\ufeff', '\u200b', '\u2060', '\u00ad': // byte-order marks, zero-width spaces and soft hyphens
			return -1
		}
		return c
	}, s)
	if o.Uncomposed {
		return s
	}
	return norm.NFC.String(s)
}
