package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/workload"
)

// ofSetUp finds what is wrong with what a report ran on.
func (need Requirements) ofSetUp(r report.Report) (causes []string) {
	if r.NeverBegan() {
		return nil
	}
	switch {
	case r.Argo.Version == "":
		causes = append(causes, "no server reported its version")
	case r.Argo.Requested != "" && argoversion.Tag(r.Argo.Requested) != r.Argo.Release():
		causes = append(causes, fmt.Sprintf("Argo CD %s was asked for, but the server reported %s",
			r.Argo.Requested, r.Argo.Version))
	}
	if r.HealthLuaSHA256 != need.CheckSHA256 {
		causes = append(causes,
			fmt.Sprintf("made with another check: its SHA-256 is %s, and the check being released has %s",
				cmp.Or(r.HealthLuaSHA256, "absent"), need.CheckSHA256))
	}
	for _, w := range need.Workloads {
		if !slices.ContainsFunc(r.Driven(), func(driven report.Workload) bool {
			return driven.Name == w.Name && driven.Labels == w.Selector().String()
		}) {
			causes = append(causes, fmt.Sprintf("it did not drive the workload %s; see --workload", workload.List{w}))
		}
	}
	switch {
	case r.ConfigurationSHA256 == need.ConfigurationSHA256:
	case need.ConfigurationSHA256 == "":
		causes = append(causes, "made with --argocd-cm; give the gate that file too")
	default:
		causes = append(causes, "not made with this configuration; run with the same --argocd-cm")
	}
	if r.OwnScenarios && need.Own == nil {
		causes = append(causes, "made with --scenarios, so it proves none of the shipped scenarios")
	} else if !r.OwnScenarios && need.Own != nil {
		causes = append(causes, "made without --scenarios, so it proves none of yours")
	}
	if need.Images != "" && r.Images != need.Images {
		causes = append(causes, fmt.Sprintf("%s images are required, but it ran on %q", need.Images, r.Images))
	}
	if version := need.VendorChartVersion; version != "" &&
		(!r.Bridge.IsVendors() || r.Bridge.ChartVersion != version) {
		causes = append(causes, fmt.Sprintf("the vendor's chart %s %s is required, but Bridge was %s",
			report.VendorChart, version, r.Bridge))
	}
	return causes
}

// ofResults finds what a report fails to prove.
func (need Requirements) ofResults(r report.Report) (causes []string) {
	if r.Error != "" {
		causes = append(causes, "the run broke: "+firstLine(r.Error))
	}
	if r.NeverBegan() {
		return causes
	}
	if r.Offline != nil && r.Offline.Outcome() == report.Fail {
		causes = append(causes, "its offline suite failed: "+r.Offline.Summary())
	}
	if len(r.Results) == 0 {
		return append(causes, "no results")
	}
	ran := map[string]bool{}
	for _, result := range r.Results {
		ran[result.Scenario] = true
		if digest, isOwn := need.Own[result.Scenario]; isOwn && r.OwnScenarios && digest != result.SHA256 {
			causes = append(causes, fmt.Sprintf("scenario %s ran from another text than its file has now",
				result.Scenario))
		}
		if fault := need.faultOf(result); fault != "" {
			causes = append(causes, fmt.Sprintf("scenario %s %s", result.Scenario, fault))
		}
	}
	if missing := slices.DeleteFunc(slices.Clone(need.Scenarios), func(name string) bool {
		return ran[name]
	}); len(missing) > 0 {
		causes = append(causes, fmt.Sprintf("missing %d of the %d required scenarios (it ran profile %q, focus %q): %s",
			len(missing), len(need.Scenarios), r.Profile, r.Focus, strings.Join(missing, ", ")))
	}
	if len(causes) > 0 {
		return causes
	}

	// Any cause above explains these as well. On their own, they mean that the report was edited.
	for _, row := range r.WorkerTable() {
		if !row.Holds() && need.Own == nil {
			causes = append(causes, fmt.Sprintf("no step shows a %s worker as %s in state %s",
				row.Role, row.Expected, row.State))
		}
	}
	if r.Verdict != report.Pass {
		causes = append(causes, fmt.Sprintf("its results pass, but the run's own verdict was %q", r.Verdict))
	}
	return causes
}

// faultOf returns why a result blocks the release, or "".
func (need Requirements) faultOf(result report.Result) string {
	switch result.Outcome {
	case report.Fail:
		return "failed: " + firstLine(result.Reason)
	case report.Error:
		return "errored: " + firstLine(result.Reason)
	case report.Skip:
		if slices.Contains(need.Scenarios, result.Scenario) {
			return "was skipped: " + firstLine(result.Reason)
		}
		return ""
	case report.Pass:
		if len(result.Steps) == 0 {
			return "claims a pass, but has no steps"
		}
		for _, step := range result.Steps {
			if step.Advice && need.Strict {
				return "has advice, which --strict refuses: " + firstLine(strings.Join(result.Advice, "\n"))
			}
			if !step.Holds() && !step.Advice {
				return fmt.Sprintf("claims a pass, but step %s expected %q and observed %q",
					step.State, step.Expected, step.Observed)
			}
		}
		return ""
	default:
		return fmt.Sprintf("has the unknown outcome %q", result.Outcome)
	}
}

func firstLine(reason string) string {
	line, _, _ := strings.Cut(reason, "\n")
	return cmp.Or(line, "no reason is given")
}
