package render

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/workload"
)

// matrixRow is one scenario on every run.
type matrixRow struct {
	Scenario string
	Cells    []cell
	// Difference says what is not the same on every run that ran it, if anything.
	Difference string
}

// cell is one scenario on one run. Result is nil if the run lacks the scenario.
type cell struct {
	Result *report.Result
	Anchor string
}

func label(runs []run) {
	seen := map[string]int{}
	for i, r := range runs {
		name := r.version()
		switch first := r.Driven()[0]; {
		case first.Build.IsVendors():
			name += " vendor"
		case first.Build.Kind == report.Other || first.Build.Kind == report.Vendor ||
			first.Name != workload.Default().Name:
			name += " " + first.Name
		}
		if seen[name]++; seen[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, seen[name])
		}
		runs[i].Label = name
	}
}

func compare(runs []run) []matrixRow {
	var rows []matrixRow
	index := map[string]int{}
	for column, r := range runs {
		for i, result := range r.Results {
			row, known := index[result.Scenario]
			if !known {
				row, index[result.Scenario] = len(rows), len(rows)
				rows = append(rows, matrixRow{Scenario: result.Scenario, Cells: make([]cell, len(runs))})
			}
			// Of duplicates, a pass never hides the other.
			if shown := rows[row].Cells[column].Result; shown == nil || shown.Outcome == report.Pass {
				rows[row].Cells[column] = cell{Result: &r.Results[i], Anchor: anchor(column, i)}
			}
		}
	}
	for i, row := range rows {
		rows[i].Difference = difference(runs, row.Cells)
	}
	return rows
}

// difference compares the runs that ran the scenario. One that lacks it, skipped it or never began has said nothing.
func difference(runs []run, cells []cell) string {
	outcomes, answers := map[string]bool{}, map[string]bool{}
	for column, c := range cells {
		if c.ranIn(runs[column]) {
			outcomes[c.Outcome()] = true
			// An error ends a scenario at any step, so its answers are a matter of chance.
			if c.Result.Outcome != report.Error {
				answers[c.answers()] = true
			}
		}
	}
	switch {
	case len(outcomes) > 1:
		return "outcome differs"
	case len(answers) > 1:
		return "health differs"
	default:
		return ""
	}
}

func (c cell) ranIn(r run) bool {
	return c.Result != nil && c.Result.Outcome != report.Skip && !r.NeverBegan()
}

func (c cell) Outcome() string {
	if c.Result == nil {
		return "not run"
	}
	return string(c.Result.Outcome)
}

// answers is what Argo said, without what changes from run to run: names of Pods and the order of steps.
func (c cell) answers() string {
	var said []string
	for _, step := range c.Result.Steps {
		if step.Observed != "" {
			said = append(said, fmt.Sprintf("%q %q %q", step.Role, step.State, step.Observed))
		}
	}
	slices.Sort(said)
	return strings.Join(slices.Compact(said), "\n")
}

// Differences counts the scenarios that are not the same on every run, and apart from them those that some run lacks.
func (p page) Differences() string {
	differing, partial := 0, 0
	for _, row := range p.Matrix {
		if row.Difference != "" {
			differing++
		}
		for column, c := range row.Cells {
			if !c.ranIn(p.Runs[column]) {
				partial++
				break
			}
		}
	}
	text := fmt.Sprintf("Scenarios that differ between runs: %d of %d", differing, len(p.Matrix))
	if partial > 0 {
		text += fmt.Sprintf("; left out of some run: %d", partial)
	}
	return text
}

// contrast gives each run its values of the settings that are not the same in all, and returns their names.
func contrast(runs []run) (names []string) {
	var all []string
	for _, r := range runs {
		for _, f := range r.settings() {
			if !slices.Contains(all, f.Name) {
				all = append(all, f.Name)
			}
		}
	}
	for _, name := range all {
		values := map[string]bool{}
		for _, r := range runs {
			// A run that never began has no results to explain, and may not have learnt its settings.
			if !r.NeverBegan() {
				values[r.setting(name)] = true
			}
		}
		if len(values) < 2 {
			continue
		}
		names = append(names, name)
		for i, r := range runs {
			runs[i].Contrast = append(runs[i].Contrast, fact{name, shortDigests(r.setting(name))})
		}
	}
	return names
}

func (r run) setting(name string) string {
	for _, f := range r.settings() {
		if f.Name == name {
			return f.Value
		}
	}
	return ""
}

var sha256Digest = regexp.MustCompile(`([0-9a-f]{12})[0-9a-f]{52}`)

func shortDigests(text string) string { return sha256Digest.ReplaceAllString(text, "$1") }

// Contrasts says in what the runs differ, so that a difference is not put down to the version alone.
func (p page) Contrasts() string {
	names := p.contrasts
	if slices.ContainsFunc(p.Runs, func(r run) bool { return r.version() != p.Runs[0].version() }) {
		names = append([]string{"Argo CD version"}, names...)
	}
	if len(names) == 0 {
		return "The runs had the same Argo CD version, check and settings"
	}
	return "The runs differ in: " + strings.Join(names, ", ")
}
