package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/configfile"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/model/finding"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/lint"
)

// checkFlags choose the Argo CD configuration that check and eval run.
type checkFlags struct {
	healthLua, argocdCM string
	workloads           workloadFlags
	// chosen and source are set by load. Only --argocd-cm gives a source.
	chosen workload.List
	source *configfile.Source
}

func (f *checkFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.healthLua, "health-lua", "",
		"a Pod check in this `file`, run with open libraries (default: the shipped check)")
	addConfigurationFlag(cmd, &f.argocdCM)
	f.workloads.addTo(cmd)
	cobra.CheckErr(cmd.MarkFlagFilename("health-lua", "lua"))
}

// addConfigurationFlag comes after --health-lua.
func addConfigurationFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "argocd-cm", "",
		"the `file` with your Argo CD's configuration: its ConfigMap, or any other shape that lint reads")
	cmd.MarkFlagsMutuallyExclusive("health-lua", "argocd-cm")
}

// evaluator is load for a command that gives no verdict on the configuration, and so only mentions its errors.
func (f *checkFlags) evaluator(cmd *cobra.Command) (*evaluate.Evaluator, string, error) {
	evaluator, name, err := f.load(cmd)
	if err == nil && f.source != nil {
		var found lint.Result
		found, err = lint.Source(cmd.Context(), f.source, lint.Options{KeysOnly: true})
		printErrors(cmd.ErrOrStderr(), found.Findings)
	}
	return evaluator, name, err
}

func printErrors(w io.Writer, findings finding.List) {
	for _, f := range findings.Errors() {
		fmt.Fprintln(w, "error:", sanitize.Line(f.String()))
	}
}

// load returns the configuration and its name.
func (f *checkFlags) load(cmd *cobra.Command) (*evaluate.Evaluator, string, error) {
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
		if f.source, err = lint.Load(f.argocdCM); err != nil {
			return nil, "", err
		}
		evaluator, err := evaluate.New(f.source.Data())
		return evaluator, f.argocdCM, err
	default:
		return evaluate.ForPodCheck(argocm.ShippedFor(f.chosen), true), "the shipped check", nil
	}
}
