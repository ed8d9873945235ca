package render

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/model/report"
)

// Text prints the closing table: expected against observed for one report,
// and scenarios against versions for several. The last line is the totals.
func Text(w io.Writer, reports ...report.Report) error {
	p := newPage(reports)
	var text strings.Builder
	if p.IsMatrix() {
		fmt.Fprintf(&text, "%s%s\n%s\n\n%s\n", p.matrixGrid().text(), p.Differences(), p.Contrasts(),
			p.runGrid().text())
	} else {
		r := p.Runs[0]
		if len(r.Table) > 0 {
			fmt.Fprintf(&text, "%s%s\n\n", r.workerGrid().text(), r.Rows())
		}
		fmt.Fprintf(&text, "Argo CD: %s\n", sanitize.Line(r.Server()))
		for _, w := range r.Driven() {
			fmt.Fprintln(&text, sanitize.Line(fmt.Sprintf("%-8s %s", w.Title()+":", w.Build)))
		}
		for _, hold := range r.Holds() {
			fmt.Fprintln(&text, sanitize.Line(hold.Name+" "+hold.Value+"."))
		}
		if r.Offline != nil {
			fmt.Fprintf(&text, "Offline: %s\n", sanitize.Line(r.Offline.Summary()))
		}
		text.WriteString("\n")
	}
	for _, r := range p.Runs {
		explain := func(outcome, what, reason string) {
			heading := strings.ToUpper(outcome) + " " + what
			if p.IsMatrix() {
				heading += " on " + r.Label
			}
			fmt.Fprintf(&text, "%s\n%s\n", sanitize.Line(heading), quote("  | ", reason))
		}
		if findings := r.OfflineText(); findings != "" {
			explain("offline", "suite", strings.TrimSpace(findings))
		}
		if advice := r.Advice(); len(advice) > 0 {
			explain("advice", "from the live scenarios", strings.Join(advice, "\n"))
		}
		for _, result := range r.NotPassed() {
			explain(string(result.Outcome), result.Scenario, result.Reason)
		}
		if r.Problem() != "" {
			explain("error", "in the run", r.Problem())
		}
		if found := findEvidence(r.Dir, ""); r.Dir != "" && found.Folder != "" {
			fmt.Fprintf(&text, "The evidence is in %s\n\n", sanitize.Line(found.Folder))
		}
	}
	fmt.Fprintf(&text, "%s\n%s\n", p.Headline(), p.Tally)
	_, err := io.WriteString(w, text.String())
	return err
}

// Scenario explains one result: its reason, expected against observed, and the timeline.
func Scenario(result report.Result) string {
	return quote("", result.Reason) + "\n" + stepGrid(result).text() + "\n" + timelineGrid(result).text()
}

func (g grid) text() string {
	var padded, trimmed strings.Builder
	columns := tabwriter.NewWriter(&padded, 0, 0, 2, ' ', 0)
	for _, row := range g {
		for _, value := range row {
			fmt.Fprint(columns, sanitize.Line(value), "\t")
		}
		fmt.Fprintln(columns)
	}
	columns.Flush()
	for line := range strings.Lines(padded.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}
