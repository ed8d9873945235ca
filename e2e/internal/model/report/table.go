package report

import (
	"slices"

	"argohealth/e2e/internal/model/podstate"
)

// Row is one line of the worker table: a state, for one role.
type Row struct {
	// Step is one that decided the outcome.
	Step
	// Outcome is Pass if every step holds, Fail if the check gave a wrong answer,
	// Error if a step got none, and Skip if no scenario came as far as this row.
	Outcome Outcome
}

// Table is the worker table as one run found it.
type Table []Row

var (
	workerStates = []Step{
		{State: podstate.Start, Expected: "Progressing"},
		{State: podstate.Ready, Expected: "Healthy"},
		{State: podstate.Drain, Expected: "Progressing"},
		{State: podstate.Fail, Expected: "Degraded"},
		{State: podstate.ImageError, Expected: "Degraded"},
		{State: podstate.Complete, Expected: "Healthy"},
	}
)

// WorkerTable fills the table from the steps that have a role. A step that
// expects another health, as those that prove stock Argo wrong do, is not about the table.
func (r Report) WorkerTable() Table {
	var table Table
	for _, want := range workerStates {
		for _, w := range r.Driven() {
			for _, want.Role = range w.Roles {
				table = append(table, findRow(r.Results, want))
			}
		}
	}
	return table
}

// IsAboutWorkers reports whether the run set out to prove a row of the worker table, whether or not it came as far.
// Each profile does. A user's scenarios and a focus do if one of their steps is a row.
func (r Report) IsAboutWorkers() bool {
	return !r.OwnScenarios && r.Focus == "" || slices.ContainsFunc(r.WorkerTable(), func(row Row) bool {
		return slices.ContainsFunc(r.Results, func(result Result) bool {
			return slices.ContainsFunc(result.Steps, row.isAbout)
		})
	})
}

func (row Row) isAbout(step Step) bool {
	return step.Role == row.Role && step.State == row.State && step.Expected == row.Expected
}

func findRow(results []Result, want Step) Row {
	row := Row{want, Skip}
	for _, result := range results {
		for _, step := range result.Steps {
			if step.Advice || step.NotRun || !row.isAbout(step) {
				continue
			}
			switch {
			case !step.Holds() && step.Observed != "" && result.Outcome != Error && result.Outcome != Skip:
				return Row{step, Fail}
			case !step.Holds():
				row = Row{step, Error}
			case row.Outcome == Skip:
				row = Row{step, Pass}
			}
		}
	}
	return row
}

// Held counts the rows that Argo got right.
func (t Table) Held() int {
	held := 0
	for _, row := range t {
		if row.Holds() {
			held++
		}
	}
	return held
}
