// Package matrix runs the suite on each of several Argo CD versions.
package matrix

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/report"
)

const previousName = "report.previous.json"

// Runner runs the suite once for each version, each in a process of its own.
type Runner struct {
	// Command is `argohealth run` and its flags. --argo-version and --out are added.
	Command []string
	// Dir gets one folder for each version.
	Dir      string
	Progress io.Writer
}

// Run returns one report for each version, whatever became of the others.
// Only bad input stops it, since that would be as bad for every version.
func (r Runner) Run(ctx context.Context, versions []string) ([]report.Report, error) {
	// All of them go first, so that an interrupted matrix leaves no earlier pass for the gate to find.
	for _, version := range versions {
		if err := SetAside(filepath.Join(r.Dir, version)); err != nil {
			return nil, err
		}
	}
	var reports []report.Report
	for i, version := range versions {
		if ctx.Err() != nil {
			reports = append(reports, noVerdict(version, "interrupted before this version ran"))
			continue
		}
		fmt.Fprintf(r.Progress, "\n== Argo CD %s (%d of %d)\n", version, i+1, len(versions))
		runErr := r.command(ctx, version).Run()
		if status, ok := errors.AsType[*exec.ExitError](runErr); ok && status.ExitCode() == int(exit.BadInput) {
			return nil, exit.BadInputf("the run on %s refused its input, so the matrix stops; "+
				"earlier reports are now %s", version, previousName)
		}
		reports = append(reports, r.collect(version, runErr))
	}
	return reports, nil
}

// SetAside renames the reports in some folders of a matrix, so that the gate finds no earlier pass there.
// It leaves a file that is no report, and a report that holds no result, which would displace one that does.
func SetAside(folders ...string) error {
	for _, folder := range folders {
		path := filepath.Join(folder, report.FileName)
		if earlier, err := report.Read(path); err != nil || earlier.NeverBegan() {
			continue
		}
		if err := os.Rename(path, filepath.Join(folder, previousName)); err != nil {
			return fmt.Errorf("moving an earlier report: %w", err)
		}
	}
	return nil
}

func (r Runner) reportPath(version string) string {
	return filepath.Join(r.Dir, version, report.FileName)
}

func (r Runner) command(ctx context.Context, version string) *exec.Cmd {
	args := slices.Concat(r.Command[1:], []string{"--argo-version", version, "--out", filepath.Join(r.Dir, version)})
	cmd := exec.CommandContext(ctx, r.Command[0], args...)
	cmd.Stdout, cmd.Stderr = r.Progress, r.Progress
	// In a group of its own the run gets Ctrl-C once, from us, and is left the time to delete its cluster.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	return cmd
}

func (r Runner) collect(version string, runErr error) report.Report {
	found, err := report.Read(r.reportPath(version))
	if err != nil {
		return noVerdict(version, errors.Join(runErr, err).Error())
	}
	if runErr != nil && found.Decided() == report.Pass {
		found.Verdict, found.Error = report.Error, "the run wrote a pass, and then ended with: "+runErr.Error()
	}
	return found
}

func noVerdict(version, cause string) report.Report {
	return report.Report{SchemaVersion: report.SchemaVersion, Verdict: report.Error, Error: cause, Argo: report.Argo{
		Requested: version,
	}}
}
