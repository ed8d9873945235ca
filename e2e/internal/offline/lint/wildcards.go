package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/v3/util/glob"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/configfile"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/model/finding"
)

// maxWildcards bounds the pairs that are compared.
const maxWildcards = 300

func (c *configuration) lintOverlaps(wildcards []override) {
	if c.Shape == configfile.Scripts { // Argo CD takes the first of its bundled wildcards, not any
		return
	}
	wildcards = wildcards[:min(len(wildcards), maxWildcards)]
	for i, second := range wildcards {
		for _, first := range wildcards[:i] {
			for _, kind := range c.kinds.matchingBoth(first.name, second.name) {
				checks := c.evaluator.Overrides(kind)
				isAmong := func(o override) bool {
					return slices.ContainsFunc(checks, func(check evaluate.Check) bool { return check.Name == o.name })
				}
				if isAmong(first) && isAmong(second) {
					c.report(finding.OverlappingWildcards, finding.Error, second, "Both %q (line %d) and %q match %s, "+
						"and Argo CD picks one at random at each evaluation. Make the patterns disjoint, or give "+
						"such a kind an entry of its own.", first.name, first.at.Line, second.name, argocm.NameOf(kind))
					break
				}
			}
		}
	}
}

// matchingBoth returns kinds that two patterns match: made-up ones, and then known ones.
func (k kinds) matchingBoth(a, b string) (found []schema.GroupKind) {
	var names []string
	for _, first := range alternatives(a) {
		for _, second := range alternatives(b) {
			x, y := halves(first), halves(second)
			group, hasGroup := commonText(x.Group, y.Group, "example")
			if kind, hasKind := commonText(x.Kind, y.Kind, "Example"); hasGroup && hasKind {
				if !strings.Contains(group, ".") && strings.Contains(x.Group, "*") && strings.Contains(y.Group, "*") {
					names = append(names, group+".com/"+kind)
				}
				names = append(names, group+"/"+kind)
			}
		}
	}
	if a == b || len(names) > 0 || !strings.Contains(a, "/") || !strings.Contains(b, "/") ||
		strings.Contains(a+b, "[") {
		names = append(names, k.names...)
	}
	for _, name := range names {
		if glob.Match(a, name) && glob.Match(b, name) {
			found = append(found, argocm.KindOf(name))
		}
	}
	return found
}

// halves splits a pattern into one for the group and one for the kind. In Argo CD, a * also spans the slash.
func halves(pattern string) schema.GroupKind {
	if before, after, hasStar := strings.Cut(pattern, "*"); hasStar && !strings.Contains(pattern, "/") {
		pattern = before + "*/*" + after
	}
	return argocm.KindOf(pattern)
}

var (
	braces         = regexp.MustCompile(`\{([^{}]*)\}`)
	characterClass = regexp.MustCompile(`\[([^!\]])[^\]]*\]`)
)

// alternatives spells out the first few choices of a pattern, which leaves only * and ?.
func alternatives(pattern string) []string {
	const most = 32
	patterns := []string{characterClass.ReplaceAllString(pattern, "$1")}
	for i := 0; i < len(patterns) && len(patterns) < most; i++ {
		if at := braces.FindStringSubmatchIndex(patterns[i]); at != nil {
			for choice := range strings.SplitSeq(patterns[i][at[2]:at[3]], ",") {
				patterns = append(patterns, patterns[i][:at[0]]+choice+patterns[i][at[1]:])
			}
		}
	}
	return slices.DeleteFunc(patterns, braces.MatchString)
}

// commonText returns a text that both patterns match, with filler where both have a star.
func commonText(a, b, filler string) (string, bool) {
	failed := map[[2]int]bool{}
	var from func(i, j int) (string, bool)
	from = func(i, j int) (string, bool) {
		if i == len(a) && j == len(b) || failed[[2]int{i, j}] {
			return "", !failed[[2]int{i, j}]
		}
		failed[[2]int{i, j}] = true
		x, y := a[i:min(i+1, len(a))], b[j:min(j+1, len(b))]
		type move struct {
			text string
			i, j int
		}
		var moves []move
		switch {
		case x == "*" && y == "*":
			moves = []move{{filler, i + 1, j + 1}, {filler, i + 1, j}, {filler, i, j + 1}}
		case x == "*":
			moves = []move{{"", i + 1, j}, {y, i, j + len(y)}}
		case y == "*":
			moves = []move{{"", i, j + 1}, {x, i + len(x), j}}
		case x != "" && y != "" && (x == y || y == "?"):
			moves = []move{{x, i + 1, j + 1}}
		case x == "?" && y != "":
			moves = []move{{y, i + 1, j + 1}}
		}
		for _, m := range moves {
			if rest, found := from(m.i, m.j); found {
				return strings.ReplaceAll(m.text, "?", "x") + rest, true
			}
		}
		return "", false
	}
	if len(a)+len(b) > 2*validation.DNS1123SubdomainMaxLength {
		return "", false
	}
	return from(0, 0)
}
