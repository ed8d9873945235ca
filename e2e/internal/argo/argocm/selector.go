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
	"argohealth/e2e/internal/model/workload"
	"argohealth/lua"
)

// The worker rules have one selector on a line, and a loop that applies it. For several workloads, these two take
// their places.
const (
	severalSelectors = "  local selectors = { -- any one will do\n%s  }\n"
	severalLoop      = `  local selected = false
  for _, selector in ipairs(selectors) do
    local matches = true
    for name, wanted in pairs(selector) do
      local value = labels[name]
      if value ~= wanted and (wanted ~= true or not value or value == "") then matches = false end
    end
    selected = selected or matches
  end
  worker = worker and selected
`
)

var (
	selectorLines = regexp.MustCompile(
		`(?m)^[ \t]*local (selector = \{.*\}.*|selectors = \{.*\n(?:.*\},.*\n)*[ \t]*\}.*)\n`)
	selectorTable = regexp.MustCompile(`(\{ *\[".*\})(?:, -- ([a-z0-9-]+))?`)
	selectorEntry = regexp.MustCompile(`\["([^"]+)"\] = (?:"([^"]*)"|true)`)
	singleLoop    = regexp.MustCompile(`(?m)^  for name, wanted in pairs\(selector\) do\r?\n(?:    .*\n)+  end\r?\n`)
)

// WorkloadsOf returns the workloads that the worker rules in script select, or none if it has no such rules.
func WorkloadsOf(script string) (selected workload.List) {
	rules, _ := SplitRules(script)
	for _, table := range selectorTable.FindAllStringSubmatch(selectorLines.FindString(rules.Block), -1) {
		selector := podstate.Selector{}
		for _, entry := range selectorEntry.FindAllStringSubmatch(table[1], -1) {
			selector[entry[1]] = entry[2]
		}
		selected = append(selected, workload.WithSelector(selector, table[2]))
	}
	return selected
}

// SameWorkers reports whether two lists select the same Pods.
func SameWorkers(a, b workload.List) bool {
	selectors := func(list workload.List) (all []string) {
		for _, w := range list {
			all = append(all, w.Selector().String())
		}
		return slices.Compact(slices.Sorted(slices.Values(all)))
	}
	return slices.Equal(selectors(a), selectors(b))
}

// Select returns script with its worker rules selecting these workloads.
func Select(workloads workload.List, script string) (string, error) {
	rules, err := SplitRules(script)
	if err != nil {
		return "", err
	}
	present := selectorLines.FindString(rules.Block)
	if present == "" {
		return "", exit.BadInputf(
			"worker labels cannot be set in this check: it has no `local selector = {...}` line after %q", BeginRules)
	}
	hasSeveral := strings.Contains(present, "local selectors")
	wanted := "  local selector = " + luaTable(workloads[0].Selector()) + "\n"
	if len(workloads) > 1 || hasSeveral {
		var lines strings.Builder
		for _, w := range workloads {
			fmt.Fprintf(&lines, "    %s, -- %s\n", luaTable(w.Selector()), w.Name)
		}
		wanted = fmt.Sprintf(severalSelectors, lines.String())
	}
	if len(workloads) > 1 && !hasSeveral {
		if len(singleLoop.FindAllString(rules.Block, -1)) != 1 {
			return "", exit.BadInputf("this check takes one workload only: its loop over `selector` has been changed")
		}
		rules.Block = singleLoop.ReplaceAllLiteralString(rules.Block, severalLoop)
	}
	return rules.Before + strings.Replace(rules.Block, present, wanted, 1) + rules.After, nil
}

// luaTable relies on a valid label holding no character that Go and Lua would quote differently.
func luaTable(s podstate.Selector) string {
	var entries []string
	for _, key := range slices.Sorted(maps.Keys(s)) {
		value := "true"
		if s[key] != "" {
			value = strconv.Quote(s[key])
		}
		entries = append(entries, fmt.Sprintf("[%q] = %s", key, value))
	}
	return "{ " + strings.Join(entries, ", ") + " }"
}

// ShippedFor returns the shipped check for these workloads.
func ShippedFor(workloads workload.List) string {
	script, err := Select(workloads, lua.PodHealth)
	if err != nil {
		panic(err) // the tests select in it
	}
	return script
}

// IsShipped reports whether a script is the shipped check, for whichever workloads and however its lines end.
func IsShipped(script string) bool {
	script = strings.TrimSpace(strings.ReplaceAll(script, "\r\n", "\n"))
	selected := WorkloadsOf(script)
	return len(selected) > 0 && script == strings.TrimSpace(ShippedFor(selected))
}

// OtherWorkers says, if it is so, that a script was made for other workloads than those that it is held to.
func OtherWorkers(script string, heldTo workload.List) string {
	if selected := WorkloadsOf(script); len(selected) > 0 && !SameWorkers(selected, heldTo) {
		return fmt.Sprintf("Its worker rules select %s, not %s; see --workload and --worker-label.", selected, heldTo)
	}
	return ""
}
