package upgrade

import (
	"regexp"
	"strings"
)

const maxAlternatives = 1024

var (
	alternatives   = regexp.MustCompile(`\{([^{}]*)\}`)
	characterClass = regexp.MustCompile(`\[[^\]]*\]`)
)

// commonKind returns a kind that both an override's wildcard and a bundled one match. Either may be a plain kind.
// A class of characters is taken for any character, which can only find too much.
func commonKind(override, bundled string) (kind string, found bool) {
	pending := []string{characterClass.ReplaceAllString(override, "?")}
	for tried := 0; len(pending) > 0; tried++ {
		pattern := pending[0]
		pending = pending[1:]
		switch at := alternatives.FindStringSubmatchIndex(pattern); {
		case at == nil:
			if kind, found = (overlap{pattern, bundled, map[[2]int]bool{}}).from(0, 0); found {
				return kind, true
			}
		case tried > maxAlternatives:
			pending = append(pending, pattern[:at[0]]+"*"+pattern[at[1]:])
		default:
			for alternative := range strings.SplitSeq(pattern[at[2]:at[3]], ",") {
				pending = append(pending, pattern[:at[0]]+alternative+pattern[at[1]:])
			}
		}
	}
	return "", false
}

// overlap searches for a text that two patterns match. The * of an override matches a slash, and a bundled one's not.
type overlap struct {
	override, bundled string
	tried             map[[2]int]bool
}

// from returns such a text for what follows these positions.
func (o overlap) from(i, j int) (string, bool) {
	if i == len(o.override) && j == len(o.bundled) {
		return "", true
	}
	if o.tried[[2]int{i, j}] {
		return "", false
	}
	o.tried[[2]int{i, j}] = true
	a, b := o.override[i:min(i+1, len(o.override))], o.bundled[j:min(j+1, len(o.bundled))]
	for _, step := range []struct {
		possible bool
		text     string
		i, j     int
	}{
		{a == "*", "", i + 1, j},
		{b == "*", "", i, j + 1},
		{a == "*" && b != "*" && b != "", b, i, j + 1},
		{b == "*" && a != "*" && a != "" && a != "/", a, i + 1, j},
		{a != "*" && b != "*" && b != "" && (a == b || a == "?"), b, i + 1, j + 1},
	} {
		if !step.possible {
			continue
		}
		if rest, found := o.from(step.i, step.j); found {
			return step.text + rest, true
		}
	}
	return "", false
}
