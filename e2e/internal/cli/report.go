package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/release/render"
)

func newReport() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "report REPORT...",
		Short: "Show stored reports: one run's table, or scenarios against versions",
		Long: `Show stored reports: one run's table, or scenarios against versions with the differences marked.

The exit code is the reports' own verdict. To decide on a release, use gate.`,
		Example: `  argohealth report out/report.json
  argohealth report --out out/matrix out/matrix/*/report.json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			var reports []report.Report
			for _, path := range paths {
				r, err := report.Read(path)
				if err != nil {
					return err
				}
				reports = append(reports, r)
			}
			return showReports(cmd.OutOrStdout(), out, reports)
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "also write JSON, JUnit XML, Markdown and HTML to this `folder`")
	cobra.CheckErr(cmd.MarkFlagDirname("out"))
	return cmd
}

// showReports prints the reports, writes them to dir if there is one, and returns their verdict.
func showReports(stdout io.Writer, dir string, reports []report.Report) error {
	err := render.Text(stdout, reports...)
	if dir != "" {
		err = errors.Join(err, render.WriteAll(dir, reports...))
	}
	if err != nil {
		return err
	}
	switch report.Overall(reports) {
	case report.Pass:
		return nil
	case report.Fail:
		return exit.NotConformantf("the check is not conformant")
	default:
		return errors.New("there is no verdict on the check")
	}
}
