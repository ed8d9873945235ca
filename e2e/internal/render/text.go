package render

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"argohealth/e2e/internal/printable"
	"argohealth/e2e/internal/report"
)

// Text prints the closing table: expected against observed for one report,
// and scenarios against versions for several. The last line is the totals.
func Text(w io.Writer, reports ...report.Report) error {
	p := newPage(reports)
	var text strings.Builder
	if p.IsMatrix() {
		fmt.Fprintf(&text, "%s%s\n\n%s\n", p.matrixGrid().text(), p.Differences(), p.runGrid().text())
	} else {
		r := p.Runs[0]
		fmt.Fprintf(&text, "%s%s\n\n", r.workerGrid().text(), r.Rows())
		fmt.Fprintf(&text, "Argo CD: %s\nBridge:  %s\n\n", printable.Line(r.Server()), printable.Line(r.Bridge.String()))
	}
	for _, r := range p.Runs {
		explain := func(outcome report.Outcome, what, reason string) {
			heading := strings.ToUpper(string(outcome)) + " " + what
			if p.IsMatrix() {
				heading += " on " + r.Label
			}
			fmt.Fprintf(&text, "%s\n%s\n", printable.Line(heading), quote("  | ", reason))
		}
		for _, result := range r.NotPassed() {
			explain(result.Outcome, result.Scenario, result.Reason)
		}
		if r.Problem() != "" {
			explain(report.Error, "in the run", r.Problem())
		}
	}
	fmt.Fprintf(&text, "%s\n%s\n", p.Headline(), p.Tally)
	_, err := io.WriteString(w, text.String())
	return err
}

func (g grid) text() string {
	var padded, trimmed strings.Builder
	columns := tabwriter.NewWriter(&padded, 0, 0, 2, ' ', 0)
	for _, row := range g {
		for _, value := range row {
			fmt.Fprint(columns, printable.Line(value), "\t")
		}
		fmt.Fprintln(columns)
	}
	columns.Flush()
	for line := range strings.Lines(padded.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}
