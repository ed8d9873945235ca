package argocm

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/podstate"
)

var (
	selectorLine  = regexp.MustCompile(`(?m)^[ \t]*local selector = (\{.*\})`)
	selectorEntry = regexp.MustCompile(`\["([^"]+)"\] = (?:"([^"]*)"|true)`)
)

// SelectorOf returns the selector of the worker rules in script, or Bridge for a check that has no such rules.
func SelectorOf(script string) podstate.Selector {
	start, end, err := findSelector(script)
	if err != nil {
		return podstate.Bridge
	}
	selector := podstate.Selector{}
	for _, entry := range selectorEntry.FindAllStringSubmatch(script[start:end], -1) {
		selector[entry[1]] = entry[2]
	}
	return selector
}

func findSelector(script string) (start, end int, err error) {
	rules, err := SplitRules(script)
	if err != nil {
		return 0, 0, err
	}
	match := selectorLine.FindStringSubmatchIndex(rules.Block)
	if match == nil {
		return 0, 0, exit.BadInputf(
			"worker labels cannot be set in this check: it has no `local selector = {...}` line after %q", BeginRules)
	}
	return len(rules.Before) + match[2], len(rules.Before) + match[3], nil
}

// Select returns script with its worker rules selecting s.
func Select(s podstate.Selector, script string) (string, error) {
	start, end, err := findSelector(script)
	if err != nil {
		return "", err
	}
	// A valid label holds no character that Go and Lua would quote differently.
	var entries []string
	for _, key := range slices.Sorted(maps.Keys(s)) {
		value := "true"
		if s[key] != "" {
			value = strconv.Quote(s[key])
		}
		entries = append(entries, fmt.Sprintf("[%q] = %s", key, value))
	}
	return script[:start] + "{ " + strings.Join(entries, ", ") + " }" + script[end:], nil
}
