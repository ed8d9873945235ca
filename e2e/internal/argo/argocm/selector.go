package argocm

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/podstate"
)

// Selector is the labels that a worker has. An empty value stands for any non-empty one.
type Selector map[string]string

// Bridge selects Bridge's workers.
var Bridge = Selector{
	podstate.ManagedByLabel: podstate.Orchestrator, podstate.RoleLabel: "", podstate.WorkerIDLabel: "",
}

var (
	selectorLine  = regexp.MustCompile(`(?m)^[ \t]*local selector = (\{.*\})`)
	selectorEntry = regexp.MustCompile(`\["([^"]+)"\] = (?:"([^"]*)"|true)`)
)

// ParseSelector reads labels written as KEY or KEY=VALUE. Without any, it returns Bridge.
func ParseSelector(labels []string) (Selector, error) {
	if len(labels) == 0 {
		return Bridge, nil
	}
	selector := Selector{}
	for _, label := range labels {
		key, value, hasValue := strings.Cut(label, "=")
		problems := append(validation.IsQualifiedName(key), validation.IsValidLabelValue(value)...)
		if hasValue && value == "" {
			problems = append(problems, "the value is empty; leave out the = to accept any value")
		}
		if earlier, seen := selector[key]; seen && earlier != value {
			problems = append(problems, "the key is given twice, and a Pod has one value for it")
		}
		if len(problems) > 0 {
			return nil, exit.BadInputf("worker label %q: %s", label, strings.Join(problems, "; "))
		}
		selector[key] = value
	}
	return selector, nil
}

// SelectorOf returns the selector of the worker rules in script, or Bridge for a check that has no such rules.
func SelectorOf(script string) Selector {
	start, end, err := findSelector(script)
	if err != nil {
		return Bridge
	}
	selector := Selector{}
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

// Apply returns script with its worker rules selecting s.
func (s Selector) Apply(script string) (string, error) {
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

// Missing returns the part of s that labels do not satisfy.
func (s Selector) Missing(labels map[string]string) Selector {
	missing := Selector{}
	for key, want := range s {
		if got := labels[key]; got == "" || want != "" && got != want {
			missing[key] = want
		}
	}
	return missing
}

// Label returns a copy of labels that satisfies s.
func (s Selector) Label(labels map[string]string) map[string]string {
	labelled := map[string]string{}
	maps.Copy(labelled, labels)
	for key, value := range s.Missing(labels) {
		if value == "" {
			value = "any"
		}
		labelled[key] = value
	}
	return labelled
}

// String writes s as kubectl's --selector takes it.
func (s Selector) String() string {
	var terms []string
	for _, key := range slices.Sorted(maps.Keys(s)) {
		terms = append(terms, strings.TrimSuffix(key+"="+s[key], "="))
	}
	return strings.Join(terms, ",")
}
