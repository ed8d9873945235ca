// Package cli is the argohealth command line: flags in, one call to the package that does the job, text out.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/sanitize"
)

// Version is set by the linker in release builds.
var Version = "dev"

// Execute runs one command line and returns its exit code.
func Execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) exit.Code {
	usageIsValid := false
	root := newRoot()
	// Cobra checks these two only after this hook.
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if err := cmd.ValidateRequiredFlags(); err != nil {
			return err
		}
		if err := cmd.ValidateFlagGroups(); err != nil {
			return err
		}
		usageIsValid = true
		return nil
	}
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exit.Conformant
	}
	if !usageIsValid {
		err = exit.BadInputf("%w\nSee '%s --help'", err, cmd.CommandPath())
	}
	if exit.CodeOf(err) == exit.BadInput {
		err = errors.Join(err, withdrawEarlierPass(cmd, args))
	}
	fmt.Fprintln(stderr, "argohealth:", sanitize.Text(err.Error()))
	return exit.CodeOf(err)
}

// BootsClusters reports whether a command line runs the live suite.
func BootsClusters(args []string) bool {
	cmd, _, _ := newRoot().Find(args)
	return bootsClusters(cmd)
}

func bootsClusters(cmd *cobra.Command) bool { return cmd.Name() == "run" || cmd.Name() == "matrix" }

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "argohealth",
		Short: "Prove that Argo CD reports the right health for Britive Bridge's worker Pods",
		Long: `Prove that Argo CD reports the right health for Britive Bridge's worker Pods,
and for every other kind that you have a health check for.

Exit codes: 0 conformant, 1 not conformant, 2 bad usage or input, 3 the environment failed (no verdict).`,
		Version:       Version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Prove a release:", []*cobra.Command{newRun(), newMatrix(), newReport(), newGate(), newClean()}},
		{"Install the check:", []*cobra.Command{newConfig(), newVerify()}},
		{"Test your own checks:", []*cobra.Command{newLint(), newCheck(), newEval(), newDiff()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands {
			command.GroupID = group.title
		}
		root.AddCommand(group.commands...)
	}
	return root
}
