package argocm

import (
	"regexp"

	"argohealth/e2e/internal/base/exit"
)

// The lines around the worker rules, which is the only part of a Pod check that a merge replaces.
const (
	BeginRules = "-- BEGIN argohealth worker rules"
	EndRules   = "-- END argohealth worker rules"
)

var (
	beginLine = regexp.MustCompile(`(?m)^[ \t]*` + BeginRules + `[ \t\r]*$`)
	endLine   = regexp.MustCompile(`(?m)^[ \t]*` + EndRules + `[ \t\r]*$\n?`)
)

// Rules is a Pod check cut around its worker rules. Without any, all of it is After.
type Rules struct {
	Before, Block, After string
}

// SplitRules finds the worker rules in script. Block includes both marker lines.
func SplitRules(script string) (Rules, error) {
	begins, ends := beginLine.FindAllStringIndex(script, -1), endLine.FindAllStringIndex(script, -1)
	if len(begins) == 0 && len(ends) == 0 {
		return Rules{After: script}, nil
	}
	if len(begins) != 1 || len(ends) != 1 || ends[0][0] < begins[0][0] {
		return Rules{},
			exit.BadInputf("the Pod check must have one line %q and then one line %q, or neither; it has %d and %d",
				BeginRules, EndRules, len(begins), len(ends))
	}
	start, end := begins[0][0], ends[0][1]
	return Rules{Before: script[:start], Block: script[start:end], After: script[end:]}, nil
}
