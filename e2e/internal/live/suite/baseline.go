package suite

import (
	"context"
	"fmt"
	"slices"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/live/configlease"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/offline/lint"
	"argohealth/e2e/internal/release/annotate"
)

// readBaseline works out the configuration under test. One in which lint finds an error fails before anything boots.
func (in *inputs) readBaseline(ctx context.Context, o Options, selected []scenario.Scenario) (err error) {
	if o.ArgocdCM == "" {
		script := argocm.ShippedFor(in.workloads)
		if o.HealthLua != "" {
			if script, err = input.ReadScript(o.HealthLua); err != nil {
				return err
			}
		}
		in.baseline, err = configlease.Resolve(scenario.Setup{}, script)
		return err
	}
	source, err := lint.Load(o.ArgocdCM)
	if err != nil {
		return err
	}
	isAboutWorkers := o.Scenarios == "" || slices.ContainsFunc(selected, scenario.Scenario.IsAboutWorkers)
	linted, err := lint.Source(ctx, source, lint.Options{SkipPod: isAboutWorkers})
	if err != nil {
		return err
	}
	if mistakes := linted.Findings.Failures(o.Strict); len(mistakes) > 0 {
		fmt.Fprint(o.Stdout, annotate.Text(mistakes))
		return exit.NotConformantf("%s is not installed: lint found %s, the first at %s",
			o.ArgocdCM, mistakes.Count(), mistakes[0].Position)
	}
	in.configurationSHA256 = report.ConfigurationDigest(source.HealthData())
	if in.baseline, err = configlease.Deployed(source.HealthData(), isAboutWorkers); err == nil &&
		isAboutWorkers && in.baseline.Script == "" {
		return exit.NotConformantf("%s has no check for Pods (%s), so its workers would be Progressing for ever; "+
			"add one with `argohealth config --merge`, or give --scenarios about other "+
			"kinds", o.ArgocdCM, argocm.PodKey)
	}
	return err
}
