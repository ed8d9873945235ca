package cli

import (
	"github.com/spf13/cobra"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/model/workload"
)

// checkFlags choose the Argo CD configuration that check and eval run.
type checkFlags struct {
	healthLua, argocdCM string
	workloads           workloadFlags
	// chosen is set by evaluator.
	chosen workload.List
}

func (f *checkFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.healthLua, "health-lua", "",
		"a Pod check in this `file`, run with open libraries (default: the shipped check)")
	cmd.Flags().StringVar(&f.argocdCM, "argocd-cm", "", "the argocd-cm ConfigMap in this `file`, as kubectl writes it")
	f.workloads.addTo(cmd)
	cmd.MarkFlagsMutuallyExclusive("health-lua", "argocd-cm")
	cobra.CheckErr(cmd.MarkFlagFilename("health-lua", "lua"))
	cobra.CheckErr(cmd.MarkFlagFilename("argocd-cm", "yaml", "yml", "json"))
}

// evaluator returns the configuration and its name.
func (f *checkFlags) evaluator(cmd *cobra.Command) (*evaluate.Evaluator, string, error) {
	var err error
	if f.chosen, err = f.workloads.choose(cmd); err != nil {
		return nil, "", err
	}
	if err := refuseEmpty(cmd, "health-lua", "argocd-cm"); err != nil {
		return nil, "", err
	}
	switch {
	case f.healthLua != "":
		script, err := input.ReadScript(f.healthLua)
		if err != nil {
			return nil, "", err
		}
		return evaluate.ForPodCheck(script, true), f.healthLua, nil
	case f.argocdCM != "":
		data, err := input.ReadConfigMap(f.argocdCM, "argocd-cm")
		if err != nil {
			return nil, "", err
		}
		evaluator, err := evaluate.New(data)
		if err != nil {
			return nil, "", exit.BadInputf("%s: %w", f.argocdCM, err)
		}
		return evaluator, f.argocdCM, nil
	default:
		return evaluate.ForPodCheck(argocm.ShippedFor(f.chosen), true), "the shipped check", nil
	}
}
