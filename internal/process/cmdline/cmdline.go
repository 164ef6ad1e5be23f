// Package cmdline splits a command line into words, and quotes words into one.
package cmdline

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Split divides a command into words as a POSIX shell does, with single
// quotes, double quotes and backslashes, but expands nothing and knows no
// operators. On Windows a backslash is part of a path, and escapes only a
// double quote inside double quotes; an apostrophe inside a word is part of a
// path there too. A command without words is an error.
func Split(command string) ([]string, error) {
	return split(command, runtime.GOOS == "windows")
}

// split is Split for either kind of system. It is written out because the libraries for shell
// words treat a backslash as an escape everywhere, which would break paths on Windows.
func split(command string, windows bool) ([]string, error) {
	var (
		words  []string
		word   []byte
		inWord bool
		quote  byte // the quotation mark that is open, or 0
	)
	for i := 0; i < len(command); i++ {
		c := command[i]
		switch {
		case c == '\\' && i+1 < len(command) && escapes(command[i+1], quote, windows):
			i++
			if command[i] == '\n' {
				continue
			}
			word = append(word, command[i])
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\'' && (!windows || !inWord || command[i-1] == '=')):
			quote = c
		case quote == 0 && strings.IndexByte(" \t\r\n", c) >= 0:
			if inWord {
				words, word, inWord = append(words, string(word)), nil, false
			}
			continue
		default:
			word = append(word, c)
		}
		inWord = true
	}
	if quote != 0 {
		return nil, fmt.Errorf("the command opens a quote (%c) and does not close it", quote)
	}
	if inWord {
		words = append(words, string(word))
	}
	if len(words) == 0 {
		return nil, errors.New("the command is empty")
	}
	return words, nil
}

// escapes reports whether a backslash takes away the meaning of next.
func escapes(next, quote byte, windows bool) bool {
	switch {
	case windows:
		return quote == '"' && next == '"'
	case quote == '"':
		return strings.IndexByte("\"\\$`\n", next) >= 0
	}
	return quote == 0
}

// Quote joins words into a command that the user can paste into a shell. On
// Unix it is one line and holds no control characters, whatever the words hold.
func Quote(words ...string) string {
	quote := quotePOSIX
	if runtime.GOOS == "windows" {
		quote = quoteWindows
	}
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

func quotePOSIX(word string) string {
	if isPlain(word, "@%+=:,./-_") {
		return word
	}
	if utf8.ValidString(word) && !strings.ContainsFunc(word, func(c rune) bool { return !unicode.IsPrint(c) }) {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	escaped := []byte("$'")
	for _, c := range []byte(word) {
		if c < ' ' || c > '~' || c == '\'' || c == '\\' {
			escaped = fmt.Appendf(escaped, `\%03o`, c)
		} else {
			escaped = append(escaped, c)
		}
	}
	return string(escaped) + "'"
}

func quoteWindows(word string) string {
	if isPlain(word, `+=:./\-_`) {
		return word
	}
	// Backslashes before the closing quote would escape it, so they follow it.
	body := strings.TrimRight(word, `\`)
	return `"` + strings.ReplaceAll(body, `"`, `\"`) + `"` + word[len(body):]
}

// isPlain reports whether word has only letters, digits and the given marks.
func isPlain(word, marks string) bool {
	return word != "" && !strings.ContainsFunc(word, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune(marks, c)
	})
}

// Size writes a number of bytes as the value of a flag, in the largest unit that
// keeps it exact: 4GiB, 1080MiB, 500MB or 1234567.
func Size(bytes int64) string {
	for _, unit := range []struct {
		name  string
		bytes int64
	}{{"GiB", 1 << 30}, {"GB", 1e9}, {"MiB", 1 << 20}, {"MB", 1e6}} {
		if bytes > 0 && bytes%unit.bytes == 0 {
			return fmt.Sprint(bytes/unit.bytes, unit.name)
		}
	}
	return fmt.Sprint(bytes)
}
