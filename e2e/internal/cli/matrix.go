package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/release/matrix"
)

func newMatrix() *cobra.Command {
	var (
		which matrixFlags
		out   string
	)
	cmd := &cobra.Command{
		Use:   "matrix [-- RUN-FLAGS]",
		Short: "Run the live suite on several Argo CD versions, and compare them",
		Long: `Run the live suite on several Argo CD versions, one after another, and print scenarios against
versions with the differences marked. Flags after -- go to each "argohealth run".`,
		Example: `  argohealth matrix --newest
  argohealth matrix --versions v3.5.2,v3.6.7 -- --profile core --health-lua mine.lua`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && cmd.ArgsLenAtDash() != 0 {
				return fmt.Errorf("unexpected %q: versions go in --versions, and the flags of run after --", args[0])
			}
			if out == "" {
				return errors.New("--out is empty")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, runFlags []string) error {
			versions, err := which.resolve(cmd)
			if err != nil {
				return err
			}
			self, err := os.Executable()
			if err != nil {
				return err
			}
			runner := matrix.Runner{
				Command: append([]string{self, "run"}, runFlags...), Dir: out, Progress: cmd.ErrOrStderr(),
			}
			reports, err := runner.Run(cmd.Context(), versions)
			if err != nil {
				return err
			}
			return showReports(cmd.OutOrStdout(), out, reports)
		},
	}
	flags := cmd.PersistentFlags()
	flags.StringSlice("versions", nil, "Argo CD `versions`, separated by commas (default: the project's list)")
	flags.BoolVar(&which.newest, "newest", false,
		"look up the newest patch of each minor release that the project's list follows")
	flags.StringVar(&which.repository, "repository", matrix.Repository, "the git `URL` whose tags --newest reads")
	completeLazily(cmd, "versions", listedVersions)
	cmd.MarkFlagsMutuallyExclusive("versions", "newest")
	cmd.Flags().StringVar(&out, "out", "out/matrix", "the `folder` for the comparison, and for one folder a version")
	cobra.CheckErr(cmd.MarkFlagDirname("out"))
	cmd.AddCommand(newMatrixList(&which))
	return cmd
}

func newMatrixList(which *matrixFlags) *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "Print the versions that the matrix would run",
		Example: "  argohealth matrix list --newest -o json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if output != "text" && output != "json" {
				return exit.BadInputf("--output is %q; use text or json", output)
			}
			versions, err := which.resolve(cmd)
			if err != nil {
				return err
			}
			if output == "json" {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(versions)
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(versions, "\n"))
			return err
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "text", "text or json")
	complete(cmd, "output", "text", "json")
	return cmd
}

type matrixFlags struct {
	newest     bool
	repository string
}

func (f *matrixFlags) resolve(cmd *cobra.Command) ([]string, error) {
	list, err := matrixEntries(cmd, "versions")
	if err == nil && f.newest {
		list, err = matrix.Newest(cmd.Context(), f.repository, list)
	}
	return argoversion.Versions(list), err
}

func listedVersions() ([]string, error) {
	list, err := argoversion.Shipped()
	return argoversion.Versions(list), err
}

// matrixEntries returns the versions that a flag names, or the project's list if it was not given.
func matrixEntries(cmd *cobra.Command, flag string) ([]argoversion.Entry, error) {
	if !cmd.Flags().Changed(flag) {
		return argoversion.Shipped()
	}
	versions, err := cmd.Flags().GetStringSlice(flag)
	if err != nil {
		return nil, err
	}
	list, err := argoversion.Exactly(strings.Fields(strings.Join(versions, " ")))
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", flag, err)
	}
	return list, nil
}
