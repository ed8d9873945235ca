package gate_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/report/reporttest"
	"argohealth/e2e/internal/release/gate"
	"argohealth/e2e/internal/release/render"
)

func requirements() gate.Requirements {
	return gate.Requirements{
		Versions:    []argoversion.Entry{{Version: "v3.5.2"}},
		Scenarios:   []string{"session-life", "proxy-life", "hook"},
		CheckSHA256: report.Digest(reporttest.Check),
	}
}

func passing(version string) report.Report { return reporttest.Passing(version, "hook") }

func store(t *testing.T, reports ...report.Report) (paths []string) {
	g := NewWithT(t)
	for _, r := range reports {
		text, err := json.Marshal(r)
		g.Expect(err).NotTo(HaveOccurred())
		path := filepath.Join(t.TempDir(), report.FileName)
		g.Expect(os.WriteFile(path, text, 0o600)).To(Succeed())
		paths = append(paths, path)
	}
	return paths
}

func expectCauses(t *testing.T, d gate.Decision, causes ...string) {
	t.Helper()
	g := NewWithT(t)
	g.Expect(d.Causes).To(HaveLen(len(causes)))
	for i, cause := range causes {
		g.Expect(d.Causes[i]).To(And(ContainSubstring(cause), Not(ContainSubstring("\n"))))
	}
}

// Unless it says otherwise, each of these reports still has "pass" in its verdict field.
func TestDoctoredReports(t *testing.T) {
	const hook = 2
	outcome := func(o report.Outcome) func(*report.Report) {
		return func(r *report.Report) { r.Results[hook].Outcome, r.Results[hook].Reason = o, "because\nof this" }
	}
	for name, c := range map[string]struct {
		doctor func(*report.Report)
		causes []string
	}{
		"untouched":        {func(*report.Report) {}, nil},
		"failed scenario":  {outcome(report.Fail), []string{"scenario hook failed: because"}},
		"errored scenario": {outcome(report.Error), []string{"scenario hook errored: because"}},
		"skipped scenario": {outcome(report.Skip), []string{"scenario hook was skipped: because"}},
		"unknown outcome":  {outcome("PASS"), []string{`unknown outcome "PASS"`}},
		"missing scenario": {func(r *report.Report) {
			r.Results = r.Results[:hook]
		}, []string{"missing 1 of the 3 required scenarios"}},
		"no results":      {func(r *report.Report) { r.Results = nil }, []string{"no results"}},
		"run-level error": {func(r *report.Report) { r.Error = "interrupted" }, []string{"the run broke: interrupted"}},
		"another check": {func(r *report.Report) {
			r.HealthLuaSHA256 = report.Digest("other")
		}, []string{"another check"}},
		"own scenarios": {func(r *report.Report) { r.OwnScenarios = true }, []string{"--scenarios"}},
		"no check":      {func(r *report.Report) { r.HealthLuaSHA256 = "" }, []string{"its SHA-256 is absent"}},
		"no steps": {func(r *report.Report) {
			r.Results[hook].Steps = nil
		}, []string{"hook claims a pass, but has no steps"}},
		"an empty step": {func(r *report.Report) {
			r.Results[hook].Steps[0] = report.Step{}
		}, []string{"hook claims a pass"}},
		"a wrong step": {
			func(r *report.Report) { r.Results[0].Steps[2].Observed = "Healthy" },
			[]string{`step drain expected "Progressing" and observed "Healthy"`},
		},
		"a wrong step, with the expectation edited to match": {
			func(r *report.Report) {
				r.Results[0].Steps[2].Expected, r.Results[0].Steps[2].Observed = "Healthy", "Healthy"
			},
			[]string{"no step shows a session worker as Progressing in state drain"},
		},
		"a step taken out": {
			func(r *report.Report) { r.Results[1].Steps = r.Results[1].Steps[1:] },
			[]string{"no step shows a proxy worker as Progressing in state start"},
		},
		"a pass added after a failure": {
			func(r *report.Report) {
				r.Results = append(r.Results, r.Results[hook])
				r.Results[hook].Outcome = report.Fail
			},
			[]string{"scenario hook failed", "duplicates disagree: scenario hook"},
		},
		"results edited under a verdict of fail": {func(r *report.Report) {
			r.Verdict = report.Fail
		}, []string{`own verdict was "fail"`}},
		"another server than was asked for": {
			func(r *report.Report) { r.Argo.Version = "v3.5.20" },
			[]string{"v3.5.2 was asked for, but the server reported v3.5.20", "missing version"},
		},
		"a cluster that never came up": {
			func(r *report.Report) {
				r.Error, r.Argo.Version, r.HealthLuaSHA256 = "no engine", "", ""
				r.Results = []report.Result{{Scenario: "hook", Outcome: report.Error}}
			},
			[]string{"the run broke: no engine", "missing version"},
		},
		"no server": {func(r *report.Report) {
			r.Argo.Version = ""
		}, []string{"no server reported", "missing version"}},
		"a name that imitates the gate": {
			func(r *report.Report) {
				r.Results = append(r.Results, report.Result{Scenario: "x\nPASS", Outcome: report.Fail})
			},
			[]string{`scenario x\nPASS failed`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := passing("v3.5.2")
			c.doctor(&r)
			expectCauses(t, gate.Judge(store(t, r), requirements()), c.causes...)
		})
	}
}

func TestVersions(t *testing.T) {
	need := requirements()
	need.Versions = append(need.Versions, argoversion.Entry{Version: "v3.6.7", OrNewer: true})
	for _, version := range []string{"v3.6.7", "v3.6.10"} {
		expectCauses(t, gate.Judge(store(t, passing("v3.5.2"), passing(version)), need))
	}
	for _, version := range []string{"v3.5.2", "v3.6.6", "v3.6.8-rc1", "v3.7.7"} {
		expectCauses(t, gate.Judge(store(t, passing("v3.5.2"), passing(version)), need),
			"Argo CD v3.6.7 or a later patch")
	}
	expectCauses(t, gate.Judge(store(t, passing("v3.5.3"), passing("v3.6.7")), need), "ran Argo CD v3.5.2")
	expectCauses(t, gate.Judge(nil, need), "missing version", "missing version")
}

func TestASecondReportCannotHideAFailure(t *testing.T) {
	rerun := store(t, reporttest.Break(passing("v3.5.2"), "no"), passing("v3.5.2"))
	expectCauses(t, gate.Judge(rerun, requirements()), "session-life failed", `is "pass" here, and "fail" in `+rerun[0])

	notRequired := store(t, passing("v3.5.2"), reporttest.Break(passing("v3.2.11"), "no"))
	expectCauses(t, gate.Judge(notRequired, requirements()), "(v3.2.11): scenario session-life failed")
}

func TestAScenarioThatIsNotRequiredMayBeSkippedButNotFail(t *testing.T) {
	r := reporttest.Passing("v3.5.2", "hook", "optional")
	r.Results[3].Outcome = report.Skip
	expectCauses(t, gate.Judge(store(t, r), requirements()))
	r.Results[3].Outcome = report.Fail
	expectCauses(t, gate.Judge(store(t, r), requirements()), "scenario optional failed")
}

func TestRequiredChartAndImages(t *testing.T) {
	need, r := requirements(), passing("v3.5.2")
	need.VendorChartVersion, need.Images = "2.1.0", "published"
	expectCauses(t, gate.Judge(store(t, r), need), "published images are required", "but Bridge was stand-in")

	r.Images = "published"
	for _, bridge := range []report.Build{
		{Kind: report.Vendor, Chart: "oci://localhost/britive/bridge-chart"},
		{Kind: report.Vendor, Chart: report.VendorChart + "-fork"},
		{Kind: report.StandIn, Chart: report.VendorChart},
	} {
		r.Bridge = bridge
		expectCauses(t, gate.Judge(store(t, r), need), "is required, but Bridge was")
	}
	r.Bridge = report.Build{Kind: report.Vendor, Chart: report.VendorChart, ChartVersion: "2.1.0"}
	expectCauses(t, gate.Judge(store(t, r), need))
}

func TestTruncatedFile(t *testing.T) {
	g := NewWithT(t)
	paths := store(t, passing("v3.5.2"), passing("v3.6.7"))
	whole, err := os.Stat(paths[1])
	g.Expect(err).NotTo(HaveOccurred())
	for _, size := range []int64{whole.Size() - 1, whole.Size() / 2, 0} {
		g.Expect(os.Truncate(paths[1], size)).To(Succeed())
		d := gate.Judge(paths, requirements())
		expectCauses(t, d, paths[1]+": truncated")
		g.Expect(d.Unreadable).To(BeTrue())
	}
}

// testdata/live-core.json is the unedited report of a run on kind.
func TestATrueReportPasses(t *testing.T) {
	const path = "testdata/live-core.json"
	live, err := report.Read(path)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	need := requirements()
	need.Scenarios, need.CheckSHA256 = []string{"session-lifecycle", "proxy-lifecycle", "stock-argo"},
		live.HealthLuaSHA256
	expectCauses(t, gate.Judge([]string{path}, need))
}

func TestTheVendorsChartMustBeTheRequiredVersion(t *testing.T) {
	g, dir, r := NewWithT(t), t.TempDir(), reporttest.Passing("v3.5.2")
	r.Bridge = report.Build{Kind: report.Vendor, Chart: report.VendorChart, ChartVersion: "2.0.9"}
	g.Expect(render.WriteAll(dir, r)).To(Succeed())
	need, paths := gate.Requirements{CheckSHA256: r.HealthLuaSHA256, VendorChartVersion: "2.1.0"}, []string{
		filepath.Join(dir, report.FileName),
	}
	g.Expect(gate.Judge(paths, need).Causes).To(ConsistOf(MatchRegexp(`2.1.0 is required, but .* 2.0.9`)))
	need.VendorChartVersion = "2.0.9"
	g.Expect(gate.Judge(paths, need).Causes).To(BeEmpty())
}
