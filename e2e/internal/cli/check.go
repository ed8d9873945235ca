package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/conformance"
	"argohealth/e2e/internal/offline/healthtest"
	"argohealth/e2e/internal/offline/replay"
	"argohealth/e2e/internal/release/render"
)

func newCheck() *cobra.Command {
	var flags checkFlags
	var strict bool
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Test a health check without a cluster",
		Long: `Test a Pod check in Argo CD's own Lua VM: workers against the six rows of Bridge's guide, and
every other Pod against Argo's built-in check. The Pods are generated, recorded from a real cluster,
and derived from the script's own decisions. Each finding has its line and the smallest Pod that shows it.

With paths, run the health_test.yaml files under them, each with the health.lua beside it.`,
		Example: `  argohealth check --health-lua my-check.lua
  argohealth check --argocd-cm <(kubectl -n argocd get configmap argocd-cm -o yaml)
  argohealth check resource_customizations/`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return checkConformance(cmd, &flags, strict)
			}
			if cmd.Flag("health-lua").Changed || cmd.Flag("argocd-cm").Changed || flags.workloads.given(cmd) {
				return exit.BadInputf(
					"paths are tested with their own health.lua; drop them, or --health-lua, " +
						"--argocd-cm and --workload")
			}
			return checkTestFiles(cmd, paths)
		},
	}
	flags.addTo(cmd)
	addStrictFlag(cmd, &strict)
	return cmd
}

func checkConformance(cmd *cobra.Command, flags *checkFlags, strict bool) error {
	evaluator, name, err := flags.evaluator(cmd)
	if err != nil {
		return err
	}
	found, err := conformance.Run(cmd.Context(), evaluator,
		conformance.Options{Workloads: flags.chosen, Strict: strict})
	if err != nil {
		return fmt.Errorf("no verdict on %s: %w", name, err)
	}
	script, _, installed := evaluator.PodCheck()
	text, summary := render.Offline(found, script), found.Summary()
	verdict := exit.NotConformantf("%s fails: %s", name, summary)
	switch {
	case found.Outcome() == report.Pass && len(found.Unreached) > 0:
		text, verdict = text+fmt.Sprintf("PASS, in part, %s: %s\n", sanitize.Line(name), summary), nil
	case found.Outcome() == report.Pass:
		text, verdict = text+fmt.Sprintf("PASS %s: %s\n", sanitize.Line(name), summary), nil
	case !installed:
		verdict = exit.NotConformantf("%s has no check for Pods (%s), so Argo CD's built-in one decides",
			name, argocm.PodKey)
	}
	if hint := argocm.OtherWorkers(script, flags.chosen); verdict != nil && hint != "" {
		text += "The check may be for other workers. " + sanitize.Line(hint) + "\n"
	}
	// The recordings are of the default workload's scenarios.
	if verdict != nil && !found.Breached() && argocm.SameWorkers(flags.chosen, workload.Defaults()) {
		broken, err := replay.Failing(evaluator, strict)
		if err != nil {
			return err
		}
		if len(broken) > 0 {
			text += fmt.Sprintf("FAIL these live scenarios would fail: %s\n", strings.Join(broken, ", "))
		}
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return cmp.Or(err, verdict)
}

func checkTestFiles(cmd *cobra.Command, paths []string) error {
	result, err := healthtest.Run(cmd.Context(), paths)
	if err != nil {
		return err
	}
	for _, failure := range result.Failures {
		fmt.Fprintln(cmd.OutOrStdout(), "FAIL", sanitize.Line(failure))
	}
	if len(result.Failures) > 0 {
		return exit.NotConformantf("%d of %d cases failed", len(result.Failures), result.Cases)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "PASS %d cases in %d files\n", result.Cases, result.Files)
	return err
}
