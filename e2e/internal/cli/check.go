package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/offline/conformance"
	"argohealth/e2e/internal/offline/healthtest"
	"argohealth/e2e/internal/offline/replay"
)

func newCheck() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Test a health check without a cluster",
		Long: `Test a Pod check in Argo CD's own Lua VM: workers against the shipped rules, and every other
Pod against Argo's built-in check, on generated Pods and on those that the live suite recorded.
A mismatch prints the smallest Pod that shows it.

With paths, run the health_test.yaml files under them, each with the health.lua beside it.`,
		Example: `  argohealth check --health-lua my-check.lua
  argohealth check --argocd-cm <(kubectl -n argocd get configmap argocd-cm -o yaml)
  argohealth check resource_customizations/`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return checkConformance(cmd, &flags)
			}
			if cmd.Flag("health-lua").Changed || cmd.Flag("argocd-cm").Changed {
				return exit.BadInputf(
					"paths are tested with their own health.lua; drop them, or --health-lua and --argocd-cm")
			}
			return checkTestFiles(cmd, paths)
		},
	}
	flags.addTo(cmd)
	return cmd
}

func checkConformance(cmd *cobra.Command, flags *checkFlags) error {
	evaluator, name, err := flags.evaluator(cmd)
	if err != nil {
		return err
	}
	recorded, err := replay.Load()
	if err != nil {
		return err
	}
	cases := append(conformance.Generated(evaluator), recorded.Cases()...)
	result, err := conformance.Run(cmd.Context(), evaluator, conformance.Options{Cases: cases})
	if err != nil {
		return err
	}
	var broken []string
	// After a timeout, each further Pod would cost a second.
	if result.Cases == len(cases) &&
		!slices.ContainsFunc(result.Mismatches, func(m conformance.Mismatch) bool { return m.Observed.TimedOut() }) {
		if broken, err = recorded.Judge(evaluator); err != nil {
			return err
		}
	}

	if len(result.Mismatches)+len(broken) == 0 {
		judged := "status"
		if result.MessagesJudged {
			judged = "status and message"
		}
		_, err := fmt.Fprintf(cmd.OutOrStdout(), "PASS %s: %d cases, judged on %s, and %d recorded scenarios\n",
			name, result.Cases, judged, len(recorded))
		return err
	}
	if err := printMismatches(cmd.OutOrStdout(), result.Mismatches); err != nil {
		return err
	}
	if len(broken) > 0 {
		fmt.Fprintf(cmd.OutOrStdout(), "FAIL these live scenarios would fail: %s\n", strings.Join(broken, ", "))
	}
	if _, _, found := evaluator.PodCheck(); !found {
		return exit.NotConformantf("%s has no check for Pods (%s), so Argo CD's built-in one decides",
			name, argocm.PodKey)
	}
	if result.Cases < len(cases) {
		return exit.NotConformantf("%s timed out; stopped after %d of %d cases", name, result.Cases, len(cases))
	}
	return exit.NotConformantf("%s fails %d of %d cases and %d of %d recorded scenarios",
		name, result.Failed, result.Cases, len(broken), len(recorded))
}

func printMismatches(w io.Writer, mismatches []conformance.Mismatch) error {
	var text strings.Builder
	for i, mismatch := range mismatches {
		fmt.Fprintf(&text, "FAIL %s", sanitize.Line(mismatch.String()))
		if mismatch.Count > 1 {
			fmt.Fprintf(&text, ", and %d more like it", mismatch.Count-1)
		}
		text.WriteString("\n")
		if i < conformance.MaxShrunk {
			object, err := yaml.Marshal(mismatch.Object.Object)
			if err != nil {
				return err
			}
			for line := range strings.Lines(string(object)) {
				text.WriteString("    " + line)
			}
			text.WriteString("\n")
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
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
