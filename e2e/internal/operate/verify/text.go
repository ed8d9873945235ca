package verify

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"argohealth/e2e/internal/base/sanitize"
)

// WriteText prints the diagnosis for a person, with the findings last.
func (d Diagnosis) WriteText(w io.Writer) error {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Argo CD namespace:\t%s\nTracking method:\t%s\n", d.ArgoNamespace, sanitize.Line(d.Tracking))
	if check := d.PodCheck; check.Installed {
		fmt.Fprintf(table, "Pod check:\tsha256 %.12s\nOpen libraries:\t%t\n", check.SHA256, check.OpenLibs)
		fmt.Fprintf(table, "Offline suite:\t%s\n", check.Offline.Summary())
	} else {
		fmt.Fprint(table, "Pod check:\tnone in effect\n")
	}
	for _, app := range d.Applications {
		fmt.Fprintf(table, "Application:\t%s/%s, %s, %s\n",
			app.Namespace, app.Name, sanitize.Line(app.Sync), sanitize.Line(app.Health))
	}
	if len(d.Workers) > 0 {
		fmt.Fprint(table, "\nNAMESPACE\tWORKER\tROLE\tSTATE\tEXPECTED\tINSTALLED\tTREE\n")
		for _, worker := range d.Workers {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n", worker.Namespace, worker.Name, cmp.Or(worker.Role, "-"),
				worker.State, worker.Expected, cmp.Or(worker.Installed, "-"),
				sanitize.Line(string(cmp.Or(worker.Tree, "-"))))
		}
		fmt.Fprint(table, "\nNAMESPACE\tROLE\tREADY\tDEGRADED\n")
		for _, pool := range d.Pools {
			fmt.Fprintf(table, "%s\t%s\t%d/%d\t%d\n", pool.Namespace, cmp.Or(pool.Role, "-"), pool.Ready, pool.Workers,
				pool.Degraded)
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	out.WriteString("\n")
	for _, notice := range d.Notices {
		fmt.Fprintf(&out, "notice: %s\n", sanitize.Line(notice))
	}
	for _, finding := range d.Findings {
		fmt.Fprintf(&out, "FAIL %s: %s\n     Fix: %s\n",
			finding.Cause, sanitize.Line(finding.Detail), sanitize.Line(finding.Fix))
	}
	if d.OK() {
		out.WriteString("OK: nothing is wrong.\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}
