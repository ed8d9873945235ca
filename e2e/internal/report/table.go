package report

// Row is one line of the worker table: a state, for one role.
type Row struct {
	// Step is the first step that contradicts the row, or else one that confirms it.
	Step
	// Judged is false if no scenario got as far as this row.
	Judged bool
}

// Table is the worker table as one run found it.
type Table []Row

var (
	workerRoles  = []string{"session", "proxy"}
	workerStates = []Step{
		{State: "start", Expected: "Progressing"},
		{State: "ready", Expected: "Healthy"},
		{State: "drain", Expected: "Progressing"},
		{State: "fail", Expected: "Degraded"},
		{State: "image-error", Expected: "Degraded"},
		{State: "complete", Expected: "Healthy"},
	}
)

// WorkerTable fills the table from the steps that have a role. A step that
// expects another health, as those that prove stock Argo wrong do, is not about the table.
func WorkerTable(results []Result) Table {
	var table Table
	for _, want := range workerStates {
		for _, role := range workerRoles {
			want.Role = role
			table = append(table, findRow(results, want))
		}
	}
	return table
}

func findRow(results []Result, want Step) Row {
	row := Row{Step: want}
	for _, result := range results {
		for _, step := range result.Steps {
			if step.Role != want.Role || step.State != want.State || step.Expected != want.Expected {
				continue
			}
			row = Row{Step: step, Judged: true}
			if !step.Holds() {
				return row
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
