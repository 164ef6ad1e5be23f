package format

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

var (
	// styleRule matches the likes of "A, B { bar-top: true }". A brace in quotes
	// does not end it.
	styleRule = regexp.MustCompile(`([^{}]*)\{((?:'[^']*'|"[^"]*"|[^}'"])*)\}`)
	quoted    = regexp.MustCompile(`'[^']*'|"[^"]*"`)
	// property matches what matters here of a rule's body, once that has no spaces.
	property = regexp.MustCompile(`bar-(top|right|bottom|left):true|background(?:-light)?:(circle|#[[:xdigit:]]+)`)
)

// xdDesign reads the bars, circles and shades of a Design section: style rules,
// perhaps in a style element, and then a grid of their characters.
func (p *parser) xdDesign(b *Board, section string) error {
	if section == "" {
		return nil
	}
	section = strings.NewReplacer("<style>", "", "</style>", "").Replace(section)
	end := strings.LastIndexByte(section, '}') + 1
	designs := xdDesigns(section[:end])
	row := 0
	for text := range strings.FieldsSeq(section[end:]) {
		if row == b.Rows || utf8.RuneCountInString(text) > b.Columns {
			if !strings.Contains(section, "bar-") {
				return nil // a design without bars changes no entry, so its fault can be passed over
			}
			return p.errorf(0, "row %d of the Design section does not fit the grid of %d rows and %d columns",
				row+1, b.Rows, b.Columns)
		}
		for column, c := range []rune(text) {
			b.addDesign(row, column, designs[c])
		}
		row++
	}
	return nil
}

// xdDesigns returns what some rules say of each style character. Without rules,
// O is a circle.
func xdDesigns(rules string) map[rune]design {
	if rules == "" {
		return map[rune]design{'O': {Style: Style{Circle: true}}}
	}
	designs := make(map[rune]design)
	for _, rule := range styleRule.FindAllStringSubmatch(rules, -1) {
		d := xdRuleBody(rule[2])
		for selector := range strings.SplitSeq(rule[1], ",") {
			c, _ := utf8.DecodeRuneInString(strings.TrimSpace(selector))
			designs[c] = designs[c].with(d)
		}
	}
	return designs
}

// xdRuleBody returns the design that is between the braces of a rule.
func xdRuleBody(body string) (d design) {
	body = strings.Join(strings.Fields(quoted.ReplaceAllString(body, "")), "")
	for _, m := range property.FindAllStringSubmatch(body, -1) {
		switch side, background := m[1], m[2]; {
		case side != "":
			d = d.with(design{sides: side[:1]})
		case background == "circle":
			d.Circle = true
		default:
			d.Shade = shadeOf(background)
		}
	}
	return d
}
