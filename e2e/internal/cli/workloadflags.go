package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"argohealth/e2e/internal/model/workload"
)

// workloadFlags choose whose workers a command is about.
type workloadFlags struct {
	references, labels []string
}

func (f *workloadFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.references, "workload", nil, fmt.Sprintf(
		"whose workers: a workload `file`, or one of %s; repeat for more (default: %s)",
		strings.Join(workload.Names(), ", "), workload.Default().Name))
	cmd.Flags().StringArrayVar(&f.labels, "worker-label", nil,
		"a label, `KEY[=VALUE]`, of a workload that has no file; repeat for more")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("workload",
		cobra.FixedCompletions(workload.Names(), cobra.ShellCompDirectiveDefault)))
}

func (f *workloadFlags) given(cmd *cobra.Command) bool {
	return cmd.Flag("workload").Changed || cmd.Flag("worker-label").Changed
}

func (f *workloadFlags) choose(cmd *cobra.Command) (workload.List, error) {
	if err := refuseEmpty(cmd, "workload"); err != nil {
		return nil, err
	}
	return workload.Choose(f.references, f.labels)
}
