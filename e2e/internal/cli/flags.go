package cli

import (
	"github.com/spf13/cobra"

	"argohealth/e2e/internal/base/exit"
)

// refuseEmpty keeps an unset shell variable from status for a flag's default,
// which would give a verdict on another check, chart or cluster than the user meant.
func refuseEmpty(cmd *cobra.Command, flags ...string) error {
	for _, name := range flags {
		if flag := cmd.Flag(name); flag.Changed && flag.Value.String() == "" {
			return exit.BadInputf("--%s is empty", name)
		}
	}
	return nil
}

// complete has the shell offer these values for a flag, and no file names.
func complete(cmd *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag,
		cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// completeLazily is complete for values that take time to find.
func completeLazily(cmd *cobra.Command, flag string, values func() ([]string, error)) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag,
		func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			found, err := values()
			if err != nil {
				return nil, cobra.ShellCompDirectiveError
			}
			return found, cobra.ShellCompDirectiveNoFileComp
		}))
}

func addStrictFlag(cmd *cobra.Command, strict *bool) {
	cmd.Flags().BoolVar(strict, "strict", false, "fail on advice too, and on a line of the check that no Pod reached")
}
