package solvers

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// maxSweep is the most players that one spec may stand for.
const maxSweep = 10_000

var (
	// braces matches alternatives such as {a,b}, or a range of whole numbers such as {1..4}.
	braces = regexp.MustCompile(`\{([^{}]*,[^{}]*)\}|\{(\d{1,9})\.\.(\d{1,9})\}`)

	errLargeSweep = fmt.Errorf("its braces make more than %d players", maxSweep)
)

// Sweep returns the specs that a spec with braces stands for, in the order in which a shell would
// give them. "entropy:pool={all,consistent}" is two players, and "lookahead:effort={1..4}" is four.
func Sweep(spec string) (specs []string, err error) {
	at := braces.FindStringSubmatchIndex(spec)
	if at == nil {
		return []string{spec}, nil
	}
	var values []string
	if at[2] >= 0 {
		values = strings.Split(spec[at[2]:at[3]], ",")
	} else {
		from, _ := strconv.Atoi(spec[at[4]:at[5]]) // both have at most nine digits
		to, _ := strconv.Atoi(spec[at[6]:at[7]])
		if to < from {
			return nil, fmt.Errorf("the range %s is empty; put its lower end first", spec[at[0]:at[1]])
		}
		for n := from; n <= min(to, from+maxSweep); n++ {
			values = append(values, strconv.Itoa(n))
		}
	}
	tails, err := Sweep(spec[at[1]:])
	if err != nil {
		return nil, err
	}
	if len(values)*len(tails) > maxSweep {
		return nil, errLargeSweep
	}
	for _, value := range values {
		for _, tail := range tails {
			specs = append(specs, spec[:at[0]]+strings.TrimSpace(value)+tail)
		}
	}
	return specs, nil
}
