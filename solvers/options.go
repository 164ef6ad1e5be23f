package solvers

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An Option is a key that a player takes in NAME:key=value,...
type Option struct {
	Name    string
	Default string
	Help    string
}

// settings hold a value for each of a player's options.
type settings struct {
	player string
	values map[string]string
}

// newSettings gives each option the value that the user chose, or else its default.
func newSettings(player string, options []Option, given map[string]string) settings {
	s := settings{player, map[string]string{}}
	for _, option := range options {
		value, chosen := given[option.Name]
		if !chosen {
			value = option.Default
		}
		s.values[option.Name] = value
	}
	return s
}

// findOption returns the place of the first option with a name, or -1.
func findOption(options []Option, name string) int {
	return slices.IndexFunc(options, func(o Option) bool { return o.Name == name })
}

// parseOptions reads text of the form "key=value,...", in which each key must be
// one of the options that the player offers.
func parseOptions(player string, offered []Option, text string) (map[string]string, error) {
	values := map[string]string{}
	var names []string
	for _, option := range offered {
		names = append(names, option.Name)
	}
	for pair := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == ',' }) {
		key, value, hasValue := strings.Cut(pair, "=")
		_, repeated := values[key]
		switch {
		case len(names) == 0:
			return nil, fmt.Errorf("%s takes no options, but got %q", player, pair)
		case !slices.Contains(names, key):
			return nil, fmt.Errorf("%s has no option %q; it has %s", player, key, strings.Join(names, ", "))
		case !hasValue:
			example := cmp.Or(offered[findOption(offered, key)].Default, "VALUE")
			return nil, fmt.Errorf("%s: option %s needs a value, as in %s=%s", player, key, key, example)
		case repeated:
			return nil, fmt.Errorf("%s: option %s is given twice", player, key)
		}
		values[key] = value
	}
	return values, nil
}

// refuse explains that an option's value is not what is wanted.
func (s settings) refuse(option Option, want string) error {
	return fmt.Errorf("%s: %s must be %s, not %q", s.player, option.Name, want, s.values[option.Name])
}

// is reads an option that has two possible values, its default and other. It reports
// whether the value is other, and fails if it is neither.
func (s settings) is(option Option, other string) (bool, error) {
	if value := s.values[option.Name]; value == option.Default || value == other {
		return value == other, nil
	}
	return false, s.refuse(option, option.Default+" or "+other)
}

// number returns an option that is a whole number from 1 to most.
func (s settings) number(option Option, most int) (int, error) {
	n, err := strconv.Atoi(s.values[option.Name])
	if err != nil || n < 1 || n > most {
		return 0, s.refuse(option, fmt.Sprintf("a whole number from 1 to %d", most))
	}
	return n, nil
}
