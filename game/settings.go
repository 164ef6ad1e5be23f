package game

import (
	"fmt"
	"strconv"
)

// A Setting is one rule as the command line spells it. Flags, replay commands
// and the line protocol all go by these, so none of them lists the rules.
type Setting struct {
	Flag  string // without the dashes
	Value string
	// Default is the value that the rule has, beside the other rules, if its
	// flag is left out.
	Default string
	Choices []string // the values that it can have, or nil for a number or a switch
	Usage   string   // for --help, with the value's name between backquotes
}

// IsSwitch reports whether the flag stands alone, without a value.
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
	choice := func(flag string, field any, value, otherwise, usage string, choices ...string) binding {
		return binding{Setting{flag, value, otherwise, choices, usage}, field}
	}
	toggle := func(flag string, field *bool, usage string) binding {
		return choice(flag, field, strconv.FormatBool(*field), "false", usage)
	}
	return []binding{
		choice("feedback", &r.Feedback, r.Kind().Name(), defaults.Kind().Name(),
			"the `KIND` of answer that a probe gets", kindNames...),
		choice("win", (*string)(&r.Win), string(r.Win), string(defaults.Win),
			"the `RULE` for a win, where prefix lets \"cats\" win against \"cat\"", string(WinExact), string(WinPrefix)),
		choice("probes", (*string)(&r.Probes), string(r.Probes), string(defaults.Probes),
			"the `RULE` for probes, which may be any string or only list words", string(ProbesAny), string(ProbesList)),
		toggle("hard", &r.Hard, "play Wordle's hard mode, where a probe must use every hint so far"),
		toggle("tell-length", &r.TellLength, "tell the player the secret's length before its first probe"),
		toggle("verbatim", &r.Verbatim, "keep words as the file spells them, and score probes as they are, with capitals, spaces or commas"),
		choice("max-probes", &r.MaxProbes, strconv.Itoa(r.MaxProbes), strconv.Itoa(defaults.MaxProbes),
			"a game that is not won with `N` probes is lost"),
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

// Set gives a rule the value that follows its flag. Beside the built-in kinds
// of feedback, it knows own. It leaves the rest to [Rules.Validate].
func (r *Rules) Set(flag, value string, own ...FeedbackKind) (err error) {
	for _, b := range r.bindings() {
		if b.Flag != flag {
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
	return fmt.Errorf("there is no rule %q", flag)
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

// Version returns the first version of the run file, the journal and the line
// protocol that can tell these rules. Whatever knows only an earlier one must
// refuse them, or it would take them for another game.
func (r Rules) Version() int {
	first := Rules{Win: r.Win, Probes: r.Probes, TellLength: r.TellLength, MaxProbes: r.MaxProbes}
	if r.Counts() {
		r.Feedback = nil
	}
	if r == first {
		return 1
	}
	return 2
}
