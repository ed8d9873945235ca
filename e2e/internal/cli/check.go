package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/configfile"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/conformance"
	"argohealth/e2e/internal/offline/healthtest"
	"argohealth/e2e/internal/offline/lint"
	"argohealth/e2e/internal/offline/replay"
	"argohealth/e2e/internal/release/annotate"
	"argohealth/e2e/internal/release/render"
)

type checkCommand struct {
	checkFlags
	strict bool
	output outputFlag
}

func newCheck() *cobra.Command {
	var c checkCommand
	cmd := &cobra.Command{
		Use:   "check [TESTS...]",
		Short: "Test a Pod check, or run health_test.yaml cases, without a cluster",
		Long: `Test a Pod check in Argo CD's own Lua VM: workers against the six rows of Bridge's guide, and
every other Pod against Argo's built-in check. The Pods are generated, recorded from a real cluster,
and derived from the script's own decisions. Each finding has its line and the smallest Pod that shows it.

With paths, run the health_test.yaml files under them: each with the health.lua beside it, or
under the configuration of --argocd-cm. Any error that lint finds in that configuration fails too.`,
		Example: `  argohealth check --health-lua my-check.lua
  argohealth check --argocd-cm <(kubectl -n argocd get configmap argocd-cm -o yaml)
  argohealth check --argocd-cm values.yaml tests/
  argohealth check resource_customizations/`,
		RunE: c.run,
	}
	c.addTo(cmd)
	c.output.addTo(cmd)
	addStrictFlag(cmd, &c.strict)
	return cmd
}

// checked is a verdict, with its findings as text and as data.
type checked struct {
	annotate.Report
	text    string
	verdict error
}

func (c *checkCommand) run(cmd *cobra.Command, paths []string) error {
	if len(paths) > 0 && (cmd.Flag("health-lua").Changed || c.workloads.given(cmd)) {
		return exit.BadInputf("paths are tested with their own health.lua, or under --argocd-cm; " +
			"drop them, or --health-lua and --workload")
	}
	evaluator, name, err := c.load(cmd)
	if err != nil {
		return err
	}
	var linted lint.Result
	if c.source != nil {
		if linted, err = lint.Source(cmd.Context(), c.source, lint.Options{SkipPod: len(paths) == 0}); err != nil {
			return err
		}
	}
	var result checked
	if len(paths) == 0 {
		result, err = c.checkPods(cmd.Context(), evaluator, name)
	} else {
		result, err = c.checkCases(cmd.Context(), evaluator, paths)
	}
	if err != nil {
		return err
	}
	if len(linted.Findings.Failures(c.strict)) > 0 {
		result.Summary += "; lint found " + linted.Findings.Count()
		result.verdict = cmp.Or(result.verdict,
			exit.NotConformantf("%s fails: lint found %s", name, linted.Findings.Count()))
	}
	result.Findings = slices.Concat(linted.Findings, result.Findings).Sorted()
	result.Passed, result.Strict = result.verdict == nil, c.strict
	if c.output != "text" {
		return cmp.Or(annotate.Write(cmd.OutOrStdout(), string(c.output), result.Report), result.verdict)
	}
	text := annotate.Text(linted.Findings) + result.text
	if result.Passed && len(result.Unreached) > 0 {
		text += "PASS, in part, " + sanitize.Line(result.Summary) + "\n"
	} else if result.Passed {
		text += "PASS " + sanitize.Line(result.Summary) + "\n"
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return cmp.Or(err, result.verdict)
}

func (c *checkCommand) checkPods(ctx context.Context, evaluator *evaluate.Evaluator, name string) (checked, error) {
	found, err := conformance.Run(ctx, evaluator, conformance.Options{Workloads: c.chosen, Strict: c.strict})
	if err != nil {
		return checked{}, fmt.Errorf("no verdict on %s: %w", name, err)
	}
	script, _, installed := evaluator.PodCheck()
	written := &configfile.Text{File: name, Content: script}
	if c.source != nil && installed {
		written = cmp.Or(c.source.ScriptOf(evaluator.Overrides(schema.GroupKind{Kind: "Pod"})[0].Name), written)
	}
	result := checked{Report: annotate.Offline(found, written), text: render.Offline(found, script)}
	result.Summary = name + ": " + found.Summary()
	if written.Outer != nil && result.text != "" {
		result.text = fmt.Sprintf("Line 1 of the Pod check is %s.\n\n%s", sanitize.Line(written.Position(1).String()),
			result.text)
	}
	switch {
	case found.Outcome() == report.Pass:
		return result, nil
	case installed:
		result.verdict = exit.NotConformantf("%s fails: %s", name, found.Summary())
	default:
		result.verdict = exit.NotConformantf("%s has no check for Pods (%s), so Argo CD's built-in one decides",
			name, argocm.PodKey)
	}
	if hint := argocm.OtherWorkers(script, c.chosen); hint != "" {
		result.text += "The check may be for other workers. " + sanitize.Line(hint) + "\n"
	}
	// The recordings are of the default workload's scenarios.
	if found.Breached() || !argocm.SameWorkers(c.chosen, workload.Defaults()) {
		return result, nil
	}
	broken, err := replay.Failing(evaluator, c.strict)
	if len(broken) > 0 {
		result.text += fmt.Sprintf("FAIL these live scenarios would fail: %s\n", strings.Join(broken, ", "))
	}
	return result, err
}

func (c *checkCommand) checkCases(ctx context.Context, evaluator *evaluate.Evaluator, paths []string) (checked, error) {
	if c.source == nil {
		evaluator = nil
	}
	ran, err := healthtest.Run(ctx, paths, evaluator)
	if err != nil {
		return checked{}, err
	}
	var result checked
	result.Findings, result.Summary = ran.Failures, fmt.Sprintf("%d cases in %d files", ran.Cases, ran.Files)
	for _, failure := range ran.Failures {
		result.text += "FAIL " + sanitize.Line(fmt.Sprintf("%s: %s", failure.Position, failure.Message)) + "\n"
	}
	if len(ran.Failures) > 0 {
		result.verdict = exit.NotConformantf("%d of %d cases failed", len(ran.Failures), ran.Cases)
	}
	return result, nil
}
