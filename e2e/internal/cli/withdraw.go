package cli

import (
	"cmp"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"argohealth/e2e/internal/live/suite"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/release/matrix"
	"argohealth/e2e/internal/release/render"
)

// withdrawEarlierPass follows a refused command line. Otherwise a pipeline that goes on to the gate would release on
// the strength of an earlier run.
func withdrawEarlierPass(cmd *cobra.Command, args []string) error {
	if !bootsClusters(cmd) {
		return nil
	}
	// The command's own parser may have stopped before --out.
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.SetOutput(io.Discard)
	out := flags.String("out", cmd.Flag("out").DefValue, "")
	_ = flags.Parse(args) // what could be read is all there is to go by

	if cmd.Name() == "run" {
		dir := cmp.Or(*out, suite.DefaultOut)
		if earlier, err := report.Read(filepath.Join(dir, report.FileName)); err != nil ||
			earlier.Decided() != report.Pass {
			return nil
		}
		return render.WriteOurs(dir, report.Report{
			SchemaVersion: report.SchemaVersion, Verdict: report.Error,
			Error: "the command line of a later run was refused",
		})
	}
	// A folder that is absent holds no report.
	entries, _ := os.ReadDir(*out)
	folders := make([]string, len(entries))
	for i, entry := range entries {
		folders[i] = filepath.Join(*out, entry.Name())
	}
	return matrix.SetAside(folders...)
}
