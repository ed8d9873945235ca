// Package gate decides from the results in a matrix of reports whether a check may be released.
package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/model/finding"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/conformance"
)

// Requirements is what a release needs. All but Versions must hold in each report on its own.
type Requirements struct {
	Versions  []argoversion.Entry
	Scenarios []string
	// Own, if set, has the digest of each of the Scenarios, which are then the user's.
	Own       map[string]string
	Workloads workload.List
	// ConfigurationSHA256 is set if what is being released is a whole configuration.
	ConfigurationSHA256 string
	// CheckSHA256 is the digest of the check that is being released.
	CheckSHA256 string
	// Images is "published" or "source"; empty allows either.
	Images string
	// VendorChartVersion, if set, requires the vendor's chart at that version.
	VendorChartVersion string
	// Strict refuses advice, and lines that no Pod reached whatever AllowUnreached says.
	Strict, AllowUnreached bool
}

// Decision is the gate's answer. Without causes, it is a pass.
type Decision struct {
	// Causes has one printable line for each reason to refuse.
	Causes []string
	// Advice is what is worth knowing about the check, and refuses nothing.
	Advice []string
	// Unreadable is set if one of the causes is a file that is no whole report.
	Unreadable bool
	Reports    []report.Report
}

// Judge reads the reports and finds every cause. A report on a version that
// is not required is judged too: a known failure never rides along with a release.
func Judge(paths []string, need Requirements) Decision {
	var d Decision
	claims := firstClaims{}
	for _, path := range paths {
		r, err := report.Read(path)
		if err != nil {
			d.refuse(err.Error())
			d.Unreadable = true
			continue
		}
		d.Reports = append(d.Reports, r)
		for _, cause := range slices.Concat(need.ofSetUp(r), need.ofResults(r), claims.contradictedBy(path, r)) {
			d.refuse(fmt.Sprintf("%s (%s): %s", path, cmp.Or(r.Argo.Release(), r.Argo.Requested, "no version"), cause))
		}
	}
	for _, entry := range need.Versions {
		if !slices.ContainsFunc(d.Reports, func(r report.Report) bool { return entry.Accepts(r.Argo.Release()) }) {
			d.refuse(fmt.Sprintf("missing version: no report is from a server that ran Argo CD %s", entry))
		}
	}
	return d
}

// JudgeCheck applies the offline suite to the check itself, under the rules of each Argo CD in the reports.
// A report's own account of that suite may be from an older release, or absent. After an error there is no decision.
func (d *Decision) JudgeCheck(ctx context.Context, evaluator *evaluate.Evaluator, need Requirements) error {
	judged := map[bool]bool{}
	for _, r := range d.Reports {
		options := conformance.Options{Workloads: need.Workloads, ArgoVersion: r.Argo.Release(), Strict: need.Strict}
		rules := options.Rules()
		if judged[rules.RequireIgnoreRestartPolicy()] {
			continue
		}
		judged[rules.RequireIgnoreRestartPolicy()] = true
		found, err := conformance.Run(ctx, evaluator, options)
		if errors.Is(err, luavm.ErrNotJudgeable) {
			d.refuse("the check is " + err.Error())
			return nil
		}
		if err != nil {
			return err
		}
		for _, f := range found.Findings {
			if line := fmt.Sprintf("the offline suite, for Argo CD %s: %s", rules.ArgoVersion, f); f.Advice &&
				!need.Strict {
				d.Advice = append(d.Advice, sanitize.Line(line))
			} else {
				d.refuse(line)
			}
		}
		if len(found.Unreached) > 0 && len(judged) == 1 {
			if line := "the offline suite: " + found.Coverage(); need.AllowUnreached && !need.Strict {
				d.Advice = append(d.Advice, line)
			} else {
				d.refuse(line + "; remove what cannot run, or give --allow-unreached")
			}
		}
	}
	return nil
}

// JudgeConfiguration refuses whatever lint calls an error.
func (d *Decision) JudgeConfiguration(findings finding.List, need Requirements) {
	for _, f := range findings {
		if f.Severity == finding.Error || need.Strict {
			d.refuse("lint: " + f.String())
		} else {
			d.Advice = append(d.Advice, sanitize.Line("lint: "+f.String()))
		}
	}
}

func (d *Decision) refuse(cause string) {
	d.Causes = append(d.Causes, sanitize.Line(cause))
}

// question is what two results must share to be duplicates.
type question struct {
	argo, check, scenario, builds string
}

type claim struct {
	path    string
	outcome report.Outcome
}

// firstClaims holds the first answer to each question.
type firstClaims map[question]claim

func (claims firstClaims) contradictedBy(path string, r report.Report) (causes []string) {
	for _, result := range r.Results {
		q := question{r.Argo.Release(), r.HealthLuaSHA256, result.Scenario, r.Builds()}
		if first, seen := claims[q]; !seen {
			claims[q] = claim{path, result.Outcome}
		} else if first.outcome != result.Outcome {
			causes = append(causes, fmt.Sprintf("duplicates disagree: scenario %s is %q here, and %q in %s",
				result.Scenario, result.Outcome, first.outcome, first.path))
		}
	}
	return causes
}
