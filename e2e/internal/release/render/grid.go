package render

import (
	"cmp"

	"argohealth/e2e/internal/model/report"
)

// grid is a table for the formats that have only text. Its first row is the heading.
type grid [][]string

func (r run) workerGrid() grid {
	g := grid{{"State", "Role", "Expected", "Observed", "Result"}}
	for _, row := range r.Table {
		g = append(g, []string{row.State, row.Role, row.Expected, observed(row), mark(row)})
	}
	return g
}

func (r run) factGrid() grid {
	g := grid{{"What ran", "Value"}}
	for _, f := range r.Facts() {
		g = append(g, []string{f.Name, f.Value})
	}
	return g
}

func (p page) matrixGrid() grid {
	heading := []string{"Scenario"}
	for _, r := range p.Runs {
		heading = append(heading, r.Label)
	}
	g := grid{append(heading, "Difference")}
	for _, row := range p.Matrix {
		line := []string{row.Scenario}
		for _, c := range row.Cells {
			line = append(line, c.Outcome())
		}
		if row.Difference != "" {
			row.Difference = "≠ " + row.Difference
		}
		g = append(g, append(line, row.Difference))
	}
	return g
}

func (p page) runGrid() grid {
	g := grid{{"Argo CD", "Verdict"}}
	for i, r := range p.Runs {
		line := []string{r.Label, string(r.Decided())}
		for _, f := range p.Summary(r) {
			if line = append(line, f.Value); i == 0 {
				g[0] = append(g[0], f.Name)
			}
		}
		g = append(g, line)
	}
	return g
}

// Summary is a run's line in the table of runs. Every run's has the same names.
func (p page) Summary(r run) (facts []fact) {
	if p.HasWorkerTable() {
		facts = append(facts, fact{"Worker table", r.Rows()})
	}
	facts = append(facts, fact{"Scenarios", r.Tally.String()}, fact{"Workloads", r.Builds()})
	for _, f := range r.Contrast {
		if f.Name != "Workloads" {
			facts = append(facts, fact{f.Name, cmp.Or(f.Value, "-")})
		}
	}
	return facts
}

func stepGrid(result report.Result) grid {
	g := grid{{"State", "Role", "Subject", "Expected", "Observed", "Result", "Message"}}
	for _, s := range result.Steps {
		g = append(g, []string{s.State, s.Role, s.Subject, s.Expected, s.Observed, verdict(s), s.Message})
	}
	return g
}

func timelineGrid(result report.Result) grid {
	g := grid{{"At", "Subject", "Version", "Kubernetes", "Argo", "Message"}}
	for _, m := range result.Timeline {
		g = append(g, []string{
			millis(m.AtMillis), m.Subject, m.ResourceVersion, m.State, cmp.Or(m.Health, "not shown"), m.Message,
		})
	}
	return g
}
