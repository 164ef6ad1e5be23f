package compare

import (
	"strings"

	"github.com/tourney/tourney/internal/text/option"
)

// asFlag spells options much as the command line does.
var asFlag option.Style = func(r option.Ref) string { return strings.TrimSpace("--" + r.Name + " " + r.Value) }
