package game

import (
	"fmt"
	"strconv"
)

// A Setting is one rule as text: its name, and its value as it would be typed. The
// command line, replay commands and run files all go by these, so that none of
// them needs a list of the rules.
type Setting struct {
	Name  string // such as "max-probes"
	Value string
	// Default is the value that the rule has if it is not set. It can depend on the
	// other rules: Wordle, for example, allows only listed probes by default.
	Default string
	Choices []string // the values that it can have, or nil for a number or a switch
}

// IsSwitch reports whether the rule is either on or off.
func (s Setting) IsSwitch() bool { return s.Default == "false" }

// A binding ties a setting to the field that holds it.
type binding struct {
	Setting
	field any // a pointer into the rules
}

func (r *Rules) bindings() []binding {
	defaults := DefaultRules()
	if r.traits().OneLength() || r.ProbeList != nil {
		defaults.Probes = ProbesList
	}
	var kindNames []string
	for _, kind := range Kinds() {
		kindNames = append(kindNames, kind.Name())
	}
	choice := func(name string, field any, value, otherwise string, choices ...string) binding {
		return binding{Setting{name, value, otherwise, choices}, field}
	}
	toggle := func(name string, field *bool) binding {
		return choice(name, field, strconv.FormatBool(*field), "false")
	}
	return []binding{
		choice("feedback", &r.Feedback, r.Kind().Name(), defaults.Kind().Name(), kindNames...),
		choice("win", (*string)(&r.Win), string(r.Win), string(defaults.Win), string(WinExact), string(WinPrefix)),
		choice("probes", (*string)(&r.Probes), string(r.Probes), string(defaults.Probes),
			string(ProbesAny), string(ProbesList)),
		toggle("hard", &r.Hard),
		toggle("tell-length", &r.TellLength),
		toggle("verbatim", &r.Verbatim),
		choice("max-probes", &r.MaxProbes, strconv.Itoa(r.MaxProbes), strconv.Itoa(defaults.MaxProbes)),
	}
}

// Settings returns every rule but the probe list, which is a file's contents.
func (r Rules) Settings() []Setting {
	var settings []Setting
	for _, b := range r.bindings() {
		settings = append(settings, b.Setting)
	}
	return settings
}

// Set gives the named rule a value, which is written as in [Setting]. For the rule "feedback",
// the value may name a built-in kind or one of own. Set does not check that the rules fit
// together: call [Rules.Validate] afterwards.
func (r *Rules) Set(name, value string, own ...FeedbackKind) (err error) {
	for _, b := range r.bindings() {
		if b.Name != name {
			continue
		}
		switch field := b.field.(type) {
		case *string:
			*field = value
		case *bool:
			*field, err = strconv.ParseBool(value)
		case *int:
			var n int64
			n, err = strconv.ParseInt(value, 0, 0)
			*field = int(n)
		case *FeedbackKind:
			*field, err = kindNamed(value, own)
		}
		return err
	}
	return fmt.Errorf("there is no rule %q", name)
}

// kindNamed returns the value of [Rules].Feedback for a name.
func kindNamed(name string, own []FeedbackKind) (FeedbackKind, error) {
	if name == (BullsAndCows{}).Name() {
		return nil, nil
	}
	for _, kind := range append(Kinds(), own...) {
		if kind.Name() == name {
			return kind, nil
		}
	}
	return nil, fmt.Errorf("unknown feedback %q", name)
}

// Classic reports whether these are the rules of plain Bulls and Cows on one list of
// letters, in which only the win rule, the probe rule, the told length and the limit
// vary. Every other rule, including any that is added later, makes another game. A
// player or a reader that knows only the classic game must refuse such rules.
func (r Rules) Classic() bool {
	classic := Rules{Win: r.Win, Probes: r.Probes, TellLength: r.TellLength, MaxProbes: r.MaxProbes}
	if r.Counts() {
		r.Feedback = nil
	}
	return r == classic
}
