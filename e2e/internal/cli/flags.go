package cli

import (
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"argohealth/e2e/internal/base/exit"
)

// refuseEmpty keeps an unset shell variable from standing for a flag's default,
// which would give a verdict on another check, chart or cluster than the user meant.
func refuseEmpty(cmd *cobra.Command, flags ...string) error {
	for _, name := range flags {
		flag := cmd.Flag(name)
		values := []string{flag.Value.String()}
		if list, isList := flag.Value.(pflag.SliceValue); isList {
			values = list.GetSlice()
		}
		if flag.Changed && (len(values) == 0 || slices.Contains(values, "")) {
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
