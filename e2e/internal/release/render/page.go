package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/workload"
)

// page is what every format shows, worked out once.
type page struct {
	Runs    []run
	Verdict report.Outcome
	Tally   report.Tally
	Matrix  []matrixRow
}

// run is one report: a column of the matrix.
type run struct {
	report.Report
	// Label tells the run from the others on its page.
	Label string
	Tally report.Tally
	Table report.Table
}

// matrixRow is one scenario on every run.
type matrixRow struct {
	Scenario string
	Cells    []cell
	// Difference says what is not the same on every run that began, if anything.
	Difference string
}

// cell is one scenario on one run. Result is nil if the run lacks the scenario.
type cell struct {
	Result *report.Result
	Anchor string
}

type fact struct{ Name, Value string }

func newPage(reports []report.Report) page {
	p := page{Verdict: report.Overall(reports)}
	for _, r := range reports {
		p.Runs = append(p.Runs, run{Report: r, Tally: r.Tally(), Table: r.WorkerTable()})
		p.Tally = p.Tally.Plus(r.Tally())
	}
	slices.SortStableFunc(p.Runs, func(a, b run) int { return semver.Compare(a.version(), b.version()) })
	label(p.Runs)
	p.Matrix = compare(p.Runs)
	return p
}

func (p page) IsMatrix() bool { return len(p.Runs) != 1 }

// Differences counts the scenarios that are not the same on every run.
func (p page) Differences() string {
	differing := 0
	for _, row := range p.Matrix {
		if row.Difference != "" {
			differing++
		}
	}
	return fmt.Sprintf("Scenarios that differ between runs: %d of %d", differing, len(p.Matrix))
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

// difference leaves out runs that never began, or one failed boot would mark every row.
func difference(runs []run, cells []cell) string {
	outcomes, answers := map[string]bool{}, map[string]bool{}
	for column, c := range cells {
		if !runs[column].NeverBegan() {
			outcomes[c.Outcome()], answers[c.answers()] = true, true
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

func anchor(run, result int) string { return fmt.Sprintf("run%d-%d", run, result) }

func (c cell) Outcome() string {
	if c.Result == nil {
		return "not run"
	}
	return string(c.Result.Outcome)
}

// answers is what Argo said, without what changes from run to run: names of Pods and the order of steps.
func (c cell) answers() string {
	if c.Result == nil {
		return ""
	}
	var said []string
	for _, step := range c.Result.Steps {
		said = append(said, fmt.Sprintf("%q %q %q", step.Role, step.State, step.Observed))
	}
	slices.Sort(said)
	return strings.Join(slices.Compact(said), "\n")
}

func (r run) version() string {
	return cmp.Or(r.Argo.Release(), r.Argo.Requested, "unknown version")
}

// Rows is the score of the worker table.
func (r run) Rows() string { return fmt.Sprintf("%d of %d rows", r.Table.Held(), len(r.Table)) }

// Server names the Argo CD that answered.
func (r run) Server() string {
	if r.Argo.Version == "" {
		return fmt.Sprintf("%s was asked for, and no server answered", r.version())
	}
	return r.Argo.Version
}

// Facts lists what ran, down to each image.
func (r run) Facts() []fact {
	facts := r.SetUp()
	for _, w := range r.Workloads {
		facts = append(facts, fact{"Labels of " + w.Name, w.Labels})
		if w.Build.Digest != "" {
			facts = append(facts, fact{"Build of " + w.Name, w.Build.Digest})
		}
	}
	facts = append(facts, r.Holds()...)
	for _, image := range r.ImageDigests {
		facts = append(facts, fact{"Image " + image.Name, image.Digest})
	}
	return facts
}

// Holds says how the workers were kept in each state.
func (r run) Holds() (holds []fact) {
	for _, row := range r.Table {
		hold := fact{"Held in " + row.State, row.Held}
		if row.Held != "" && !slices.Contains(holds, hold) {
			holds = append(holds, hold)
		}
	}
	return holds
}

// SetUp leaves out whatever the run did not get as far as learning.
func (r run) SetUp() []fact {
	facts := []fact{
		{"Argo CD", r.Server()},
		{"Workloads", r.Builds()},
		{"Profile", r.Profile},
		{"Focus", r.Focus},
		{"Check SHA-256", r.HealthLuaSHA256},
		{"gitops-engine", r.Argo.Engine},
		{"Argo namespace", r.Argo.Namespace},
		{"Kubernetes", r.Kubernetes},
		{"Container engine", r.ContainerEngine},
		{"Images", r.Images},
		{"argohealth", r.SuiteVersion},
	}
	if r.Offline != nil {
		facts = append(facts, fact{"Offline suite", r.Offline.Summary()})
	}
	if !r.Started.IsZero() {
		facts = append(facts, fact{"Started", r.Started.UTC().Format(time.RFC3339)}, fact{"Took", seconds(r.Seconds)})
	}
	return slices.DeleteFunc(facts, func(f fact) bool { return f.Value == "" })
}

// Problem is why the run has no verdict, where no scenario's outcome says so.
func (r run) Problem() string {
	if r.Error == "" && r.Tally.Passed+r.Tally.Failed+r.Tally.Errored == 0 {
		return "no scenario ran"
	}
	return r.Error
}

// OfflineText is the offline suite's findings, each with its Pod.
func (r run) OfflineText() string {
	if r.Offline == nil {
		return ""
	}
	return Offline(*r.Offline, "")
}

// Advice has a line for each live answer that is wrong only by our advice.
func (r run) Advice() (lines []string) {
	for _, result := range r.Results {
		lines = append(lines, result.Advice...)
	}
	return lines
}

// NotPassed lists the scenarios that failed, errored or were skipped.
func (r run) NotPassed() []report.Result {
	if r.NeverBegan() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Results), func(result report.Result) bool {
		return result.Outcome == report.Pass
	})
}

// Headline is the verdict and what it means.
func (p page) Headline() string {
	switch {
	case p.Verdict == report.Fail:
		return "FAIL: the check is not conformant"
	case p.Verdict == report.Error:
		return "ERROR: there is no verdict on the check"
	case p.Tally.Skipped > 0:
		return fmt.Sprintf("PASS, in part: %d skipped, and a skip proves nothing", p.Tally.Skipped)
	case slices.ContainsFunc(p.Runs, func(r run) bool { return r.Offline != nil && len(r.Offline.Unreached) > 0 }):
		return "PASS, in part: no Pod reached some lines of the check"
	default:
		return "PASS: every scenario that was selected holds"
	}
}

func observed(row report.Row) string {
	if row.Outcome == report.Skip {
		return "not run"
	}
	return cmp.Or(row.Observed, "nothing")
}

func mark(row report.Row) string {
	switch row.Outcome {
	case report.Pass:
		return "ok"
	case report.Fail:
		return "WRONG"
	default:
		return "unproven"
	}
}

func seconds(s float64) string { return fmt.Sprintf("%.1f s", s) }

// quote puts a prefix before each line of foreign text, so that no line of it can pose as ours.
func quote(prefix, text string) string {
	var quoted strings.Builder
	for line := range strings.Lines(text) {
		line = strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")
		quoted.WriteString(prefix + sanitize.Line(line) + "\n")
	}
	return quoted.String()
}
