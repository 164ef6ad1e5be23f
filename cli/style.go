package cli

import (
	"strings"

	"github.com/tourney/tourney/internal/text/option"
)

// asFlag is an [option.Style]. It spells an option that a library's message refers
// to as the flag that sets it.
func asFlag(r option.Ref) string {
	switch r.Value {
	case "true", "false":
		return "--" + r.Name + "=" + r.Value
	}
	return strings.TrimSpace("--" + r.Name + " " + r.Value)
}

// noteError writes an error to standard error, with flags for the options that it names.
func (a *app) noteError(err error) { a.notef("%s", option.Style(asFlag).Error(err)) }
