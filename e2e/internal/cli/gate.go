package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/infra/images"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/lint"
	"argohealth/e2e/internal/release/gate"
)

var gateImages = []string{images.Published, images.Source}

type gateFlags struct {
	need                             gate.Requirements
	profile, scenarios, chartVersion string
	vendorChart                      bool
	checkFlags
	// judgesPods is false for a configuration that is proved only by scenarios about other kinds.
	judgesPods bool
}

func newGate() *cobra.Command {
	var flags gateFlags
	cmd := &cobra.Command{
		Use:   "gate REPORT...",
		Short: "Decide from a matrix of reports whether a check may be released",
		Long: `Decide from a matrix of reports whether a check may be released.

Every required version needs a report, and in every report each scenario of the profile must have
passed, step by step, with the check that is being released. That check must pass the offline suite
too, with every line reached. A refusal gives one line for each cause.`,
		Example: `  argohealth gate out/matrix/*/report.json
  argohealth gate --require v3.5.2 --health-lua mine.lua out/report.json
  argohealth gate --require v3.5.2 --argocd-cm values.yaml --scenarios tests/ out/report.json
  argohealth gate --require v3.5.2 --profile core --vendor-chart --images published out/report.json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			need, evaluator, err := flags.requirements(cmd)
			if err != nil {
				return err
			}
			decision := gate.Judge(paths, need)
			if flags.source != nil {
				linted, err := lint.Source(cmd.Context(), flags.source, lint.Options{SkipPod: flags.judgesPods})
				if err != nil {
					return err
				}
				decision.JudgeConfiguration(linted.Findings, need)
			}
			if flags.judgesPods {
				if err := decision.JudgeCheck(cmd.Context(), evaluator, need); err != nil {
					return err
				}
			}
			return printGateDecision(cmd.OutOrStdout(), need, decision)
		},
	}
	f := cmd.Flags()
	f.StringSlice("require", nil,
		"Argo CD `versions` that need a report, separated by commas (default: the project's list)")
	flags.addTo(cmd)
	cmd.Flag("health-lua").Usage = "the `file` of the check being released (default: the shipped check)"
	f.StringVar(&flags.scenarios, "scenarios", "",
		"require your own scenario `file` or folder instead of the shipped ones")
	f.StringVar(&flags.profile, "profile", scenario.Full, "the scenarios that must have passed: core or full")
	f.StringVar(&flags.need.Images, "images", "", "require published or source images (default: either)")
	f.BoolVar(&flags.vendorChart, "vendor-chart", false, "require that Bridge was "+report.VendorChart)
	f.StringVar(&flags.chartVersion, "chart-version", testbed.StandInVersion,
		"the `version` that --vendor-chart requires")
	f.BoolVar(&flags.need.AllowUnreached, "allow-unreached", false, "release a check with lines that no Pod reached")
	addStrictFlag(cmd, &flags.need.Strict)
	cmd.MarkFlagsMutuallyExclusive("strict", "allow-unreached")
	completeLazily(cmd, "require", listedVersions)
	complete(cmd, "profile", scenario.Core, scenario.Full)
	complete(cmd, "images", gateImages...)
	return cmd
}

// requirements refuses an empty value, as from an unset variable, which would otherwise weaken the gate.
func (f *gateFlags) requirements(
	cmd *cobra.Command,
) (need gate.Requirements, evaluator *evaluate.Evaluator, err error) {
	need = f.need
	if evaluator, _, err = f.load(cmd); err != nil {
		return need, nil, err
	}
	script, _, _ := evaluator.PodCheck()
	if need.Workloads, need.CheckSHA256 = f.chosen, report.Digest(script); f.source != nil {
		need.ConfigurationSHA256 = report.ConfigurationDigest(f.source.HealthData())
	}
	if f.vendorChart {
		need.VendorChartVersion = f.chartVersion
	} else if cmd.Flags().Changed("chart-version") {
		return need, nil, exit.BadInputf("--chart-version goes with --vendor-chart")
	}
	if err := refuseEmpty(cmd, "chart-version", "scenarios"); err != nil {
		return need, nil, err
	}
	if cmd.Flags().Changed("images") && !slices.Contains(gateImages, need.Images) {
		return need, nil, exit.BadInputf("--images is %q; use published or source", need.Images)
	}
	if need.Versions, err = matrixEntries(cmd, "require"); err != nil {
		return need, nil, err
	}
	required, err := scenario.Load(f.scenarios, need.Workloads)
	if err == nil {
		required, err = scenario.Select(required, f.profile, "")
	}
	if f.scenarios != "" {
		need.Own = map[string]string{}
	}
	for _, s := range required {
		if need.Scenarios = append(need.Scenarios, s.Name); need.Own != nil {
			need.Own[s.Name] = s.SHA256
		}
	}
	f.judgesPods = f.source == nil || slices.ContainsFunc(required, scenario.Scenario.IsAboutWorkers)
	return need, evaluator, err
}

// scenarioNames lists the shipped scenarios of a profile.
func scenarioNames(profile string, workloads workload.List) (names []string, err error) {
	shipped, err := scenario.Shipped(workloads)
	if err != nil {
		return nil, err
	}
	selected, err := scenario.Select(shipped, profile, "")
	for _, s := range selected {
		names = append(names, s.Name)
	}
	return names, err
}

func printGateDecision(w io.Writer, need gate.Requirements, d gate.Decision) error {
	for _, advice := range d.Advice {
		fmt.Fprintln(w, "advice:", advice)
	}
	for _, cause := range d.Causes {
		fmt.Fprintln(w, cause)
	}
	switch {
	case d.Unreadable:
		return exit.BadInputf("the release is refused: a report cannot be read")
	case len(d.Causes) > 0:
		return exit.NotConformantf("the release is refused")
	}
	for _, r := range d.Reports {
		fmt.Fprintln(w, sanitize.Line(fmt.Sprintf("Argo CD %s: %s; %s images; %s",
			r.Argo.Version, report.Count(r.Results), r.Images, r.Builds())))
	}
	released := "check with SHA-256 " + need.CheckSHA256
	if need.ConfigurationSHA256 != "" {
		released = "configuration with SHA-256 " + need.ConfigurationSHA256
	}
	_, err := fmt.Fprintf(w, "PASS: the %s passed all %d required scenarios in each report\n",
		released, len(need.Scenarios))
	return err
}
