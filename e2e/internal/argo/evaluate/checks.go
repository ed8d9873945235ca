package evaluate

import (
	"maps"
	"slices"
	"strings"
)

// Checks returns every override of the configuration, in the order of their names.
func (e *Evaluator) Checks() []Check {
	return slices.SortedFunc(maps.Values(e.checks), func(a, b Check) int { return strings.Compare(a.Name, b.Name) })
}
