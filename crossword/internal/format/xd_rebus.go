package format

import (
	"strings"
	"unicode/utf8"
)

// addRebus adds rules like "1=HEART 2=EIGHT|8 3=", which give each key its
// options. A comma may stand for the space, a key may come again with another
// option, and "12=(SC)(EG)|SE" gives two keys a segment of each option.
func (f *xdFile) addRebus(rules string) {
	if f.rebus == nil {
		f.rebus = make(map[rune][]string)
	}
	for _, rule := range splitUnescaped(rules, " \t,") {
		keys, value, ok := strings.Cut(rule, "=")
		if !ok {
			if rule != "" {
				f.strayRule = rule
			}
			continue
		}
		linked, options := utf8.RuneCountInString(keys) > 1, splitUnescaped(value, "|")
		if value == "|" {
			options = []string{value} // version 3 has no escapes
		}
		for _, option := range options[:min(len(options), maxOptions)] {
			for _, key := range keys {
				segment := option
				if linked {
					segment, option = cutSegment(option)
				}
				if len(f.rebus[key]) < maxOptions {
					f.rebus[key] = append(f.rebus[key], unescape(segment))
				}
			}
		}
	}
}

func splitUnescaped(s, chars string) (parts []string) {
	for more := true; more; {
		var part string
		part, s, more = cutUnescaped(s, chars)
		parts = append(parts, part)
	}
	return parts
}

// cutUnescaped cuts s at the first of some ASCII characters that has no
// backslash before it. A space cannot be escaped.
func cutUnescaped(s, chars string) (before, after string, found bool) {
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && s[i+1] > ' ' {
			i++
		} else if strings.IndexByte(chars, s[i]) >= 0 {
			return s[:i], s[i+1:], true
		}
	}
	return s, "", false
}

// cutSegment cuts off one character, or one group in parentheses.
func cutSegment(s string) (segment, rest string) {
	if group, ok := strings.CutPrefix(s, "("); ok {
		segment, rest, _ = cutUnescaped(group, ")")
		return segment, rest
	}
	n := symbolSize(s)
	if strings.HasPrefix(s, `\`) {
		n = min(2, len(s))
	}
	return s[:n], s[n:]
}

func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	return strings.NewReplacer(`\\`, `\`, `\|`, `|`, `\,`, `,`, `\(`, `(`, `\)`, `)`).Replace(s)
}
