package render_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/jstemmer/go-junit-report/v2/junit"
	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/report/reporttest"
	"argohealth/e2e/internal/release/render"
)

// markup would be live in HTML, Markdown, XML, a terminal or a CI log.
const markup = `</pre></title><script>document.title="ran"</script><img src=x> [link](x) | ]]> & ` +
	"`` \x1b[2J\n```\n# heading\n9 passed, 0 failed, 0 skipped"

// outputs returns the folder that WriteAll wrote, and every output by its file name; "text" is Text's.
func outputs(t *testing.T, reports ...report.Report) (string, map[string]string) {
	g := NewWithT(t)
	dir := filepath.Join(t.TempDir(), "out")
	g.Expect(render.WriteAll(dir, reports...)).To(Succeed())
	var text strings.Builder
	g.Expect(render.Text(&text, reports...)).To(Succeed())
	all := map[string]string{"text": text.String()}
	files, err := os.ReadDir(dir)
	g.Expect(err).NotTo(HaveOccurred())
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join(dir, file.Name()))
		g.Expect(err).NotTo(HaveOccurred())
		all[file.Name()] = string(content)
	}
	g.Expect(all).To(HaveLen(5))
	return dir, all
}

func parseJUnit(g Gomega, text string) junit.Testsuites {
	var suites junit.Testsuites
	g.Expect(xml.Unmarshal([]byte(text), &suites)).To(Succeed())
	return suites
}

func TestTextOfAFailure(t *testing.T) {
	r := reporttest.Break(reporttest.Passing("v3.5.2", "hook", "ingress"), "not yet")
	r.Results[1].Steps = r.Results[1].Steps[:5]
	r.Results[2].Outcome, r.Results[2].Reason = report.Error, "the Pod never started"
	r.Results[3].Outcome, r.Results[3].Reason = report.Skip, "needs the stand-in"
	_, out := outputs(t, r)
	NewWithT(t).Expect(out["text"]).To(Equal(`State        Role     Expected     Observed     Result
start        session  Progressing  Progressing  ok
start        proxy    Progressing  Progressing  ok
ready        session  Healthy      Progressing  WRONG
ready        proxy    Healthy      Healthy      ok
drain        session  Progressing  Progressing  ok
drain        proxy    Progressing  Progressing  ok
fail         session  Degraded     Degraded     ok
fail         proxy    Degraded     Degraded     ok
image-error  session  Degraded     Degraded     ok
image-error  proxy    Degraded     Degraded     ok
complete     session  Healthy      Healthy      ok
complete     proxy    Healthy      not run      unproven
10 of 12 rows

Argo CD: v3.5.2+build
Bridge:  stand-in 2.1.0, not the vendor's chart

FAIL session-life
  | ready: expected Healthy, and Argo said: not yet

ERROR hook
  | the Pod never started

SKIP ingress
  | needs the stand-in

FAIL: the check is not conformant
1 passed, 2 failed, 1 skipped
`))
}

func TestEveryFileSaysWhatRan(t *testing.T) {
	g := NewWithT(t)
	r := reporttest.Passing("v3.5.2")
	dir, out := outputs(t, r)
	delete(out, "text")
	for name, content := range out {
		for _, fact := range []string{
			"v3.5.2", "stand-in", "2.1.0", r.Argo.Engine, r.Kubernetes, r.ContainerEngine, r.HealthLuaSHA256,
			report.Digest("v3.5.2"),
		} {
			g.Expect(content).To(ContainSubstring(fact), name)
		}
	}
	r.Dir = dir
	g.Expect(report.Read(filepath.Join(dir, "report.json"))).To(Equal(r))
}

func TestOnlyTheVendorsURLIsCalledTheVendorsChart(t *testing.T) {
	g := NewWithT(t)
	r := reporttest.Passing("v3.5.2")
	r.Bridge = report.Build{Kind: report.Vendor, Chart: report.VendorChart, ChartVersion: "2.1.0"}
	_, out := outputs(t, r)
	g.Expect(out).To(HaveEach(And(ContainSubstring("vendor"), Not(ContainSubstring("stand-in")))))
	g.Expect(out["text"]).To(ContainSubstring("Bridge:  the vendor's chart, " + report.VendorChart))

	r.Bridge.Chart = "oci://localhost/copy"
	_, out = outputs(t, r)
	g.Expect(out["text"]).
		To(ContainSubstring("Bridge:  oci://localhost/copy 2.1.0, given in place of the vendor's chart"))
}

func TestEveryOutputCountsSkips(t *testing.T) {
	g := NewWithT(t)
	r := reporttest.Passing("v3.5.2", "hook")
	r.Results[2].Outcome, r.Results[2].Steps = report.Skip, nil
	_, out := outputs(t, r)
	for _, name := range []string{"text", "summary.md", "report.html"} {
		g.Expect(out[name]).
			To(And(ContainSubstring("PASS, in part"), ContainSubstring("2 passed, 0 failed, 1 skipped")), name)
	}
	g.Expect(parseJUnit(g, out["junit.xml"]).Skipped).To(Equal(1))
	g.Expect(out["report.json"]).To(And(ContainSubstring(`"skipped": 1`), ContainSubstring(`"steps": []`)))
}

func TestARunWithoutAVerdictIsNeverGreen(t *testing.T) {
	interrupted, empty := reporttest.Passing("v3.5.2"), reporttest.Passing("v3.5.2")
	interrupted.Error, empty.Results = "interrupted", nil
	for cause, r := range map[string]report.Report{"interrupted": interrupted, "no scenario ran": empty} {
		g := NewWithT(t)
		_, out := outputs(t, r)
		for _, name := range []string{"text", "summary.md", "report.html"} {
			g.Expect(out[name]).To(And(ContainSubstring("ERROR: there is no verdict"), ContainSubstring(cause)), name)
		}
		g.Expect(parseJUnit(g, out["junit.xml"]).Errors).To(Equal(1))
		g.Expect(out["report.json"]).NotTo(ContainSubstring("null"))
	}
}

func threeVersionsAndAFailedBoot() []report.Report {
	newer := reporttest.Passing("v3.10.0", "subscription", "hook")
	newer.Results[2].Steps[0].Expected, newer.Results[2].Steps[0].Observed = "Healthy", "Healthy"
	return []report.Report{
		newer,
		reporttest.Break(reporttest.Passing("v3.6.7", "subscription"), "not yet"),
		reporttest.Passing("v3.5.2", "subscription", "hook"),
		{
			SchemaVersion: report.SchemaVersion, Argo: report.Argo{Requested: "v3.4.7"},
			Error:   "cannot be built from source",
			Results: []report.Result{{Scenario: "session-life", Outcome: report.Error, Reason: "no cluster"}},
		},
	}
}

func TestMatrixMarksDifferences(t *testing.T) {
	g := NewWithT(t)
	_, out := outputs(t, threeVersionsAndAFailedBoot()...)
	g.Expect(out["text"]).To(HavePrefix(`Scenario      v3.4.7   v3.5.2  v3.6.7   v3.10.0  Difference
session-life  error    pass    fail     pass     ≠ outcome differs
proxy-life    not run  pass    pass     pass
subscription  not run  pass    pass     pass     ≠ health differs
hook          not run  pass    not run  pass
Scenarios that differ between runs: 2 of 4; left out of some run: 4
The runs differ in: Argo CD version
`))
	g.Expect(out["text"]).To(ContainSubstring("ERROR in the run on v3.4.7\n  | cannot be built from source"))
	g.Expect(out["text"]).NotTo(ContainSubstring("no cluster"), "a failed boot is explained once")
	g.Expect(out["summary.md"]).
		To(ContainSubstring("| session-life | error | pass | fail | pass | ≠ outcome differs |"))
	g.Expect(parseJUnit(g, out["junit.xml"])).
		To(And(HaveField("Suites", HaveLen(4)), HaveField("Failures", 1), HaveField("Errors", 2)))
	var stored []report.Report
	g.Expect(json.Unmarshal([]byte(out["matrix.json"]), &stored)).To(Succeed())
	g.Expect(stored).To(HaveLen(4))
}

func TestMatrixSaysHowItsRunsDiffer(t *testing.T) {
	g := NewWithT(t)
	full, core := reporttest.Passing("v3.5.2", "hook", "job"), reporttest.Passing("v3.5.2", "hook")
	core.Profile, core.HealthLuaSHA256 = "core", report.Digest("another")
	core.Results[2].Outcome, core.Results[2].Steps = report.Skip, nil
	_, out := outputs(t, full, core)
	for _, name := range []string{"text", "summary.md", "report.html"} {
		g.Expect(strings.ReplaceAll(out[name], `\`, "")).To(And(
			ContainSubstring("differ between runs: 0 of 4; left out of some run: 2"),
			ContainSubstring("The runs differ in: Profile, Check SHA-256"),
		), name)
	}
	g.Expect(out["text"]).To(MatchRegexp(`(?m)^v3.5.2 \(2\) .* core +%s$`, core.HealthLuaSHA256[:12]))

	_, out = outputs(t, full, full)
	g.Expect(out["text"]).To(ContainSubstring("0 of 4\nThe runs had the same Argo CD version, check and settings"))
}

func TestOnlyARunAboutWorkersHasTheirTable(t *testing.T) {
	ingress := reporttest.Passing("v3.5.2", "ingress").Results[2]
	broken, cutShort := ingress, ingress
	broken.Outcome, broken.Steps = report.Error, nil
	cutShort.Outcome, cutShort.Steps = report.Error,
		[]report.Step{{State: "ready", Role: "session", Expected: "Healthy", NotRun: true}}
	for name, c := range map[string]struct {
		own    bool
		focus  string
		result report.Result
		shown  bool
	}{
		"a user's Ingress":               {own: true, result: ingress},
		"a user's Ingress that errs":     {own: true, result: broken},
		"a focus on an Ingress":          {focus: "ingress", result: ingress},
		"a user's worker that never was": {own: true, result: cutShort, shown: true},
		"a profile that proved no row":   {result: broken, shown: true},
	} {
		g, r := NewWithT(t), reporttest.Passing("v3.5.2")
		r.OwnScenarios, r.Focus, r.Results = c.own, c.focus, []report.Result{c.result}
		_, one := outputs(t, r)
		_, two := outputs(t, r, r)
		for _, file := range []string{"text", "summary.md", "report.html"} {
			for _, out := range []string{one[file], two[file]} {
				g.Expect(strings.Contains(out, "0 of 12 rows")).To(Equal(c.shown), "%s, in %s", name, file)
				g.Expect(workerTable.MatchString(out)).To(Equal(c.shown), "%s, in %s", name, file)
			}
		}
	}
}

var workerTable = regexp.MustCompile(`(?i)worker table|image-error`)

func TestARefusedRunDoesNotClaimAnEarlierOnesEvidence(t *testing.T) {
	g, dir := NewWithT(t), t.TempDir()
	saveEvidence(g, dir, "controller.log")
	g.Expect(render.WriteOurs(dir, report.Report{Error: "no such profile"})).To(Succeed())
	g.Expect(os.ReadFile(filepath.Join(dir, "report.html"))).NotTo(ContainSubstring(report.EvidenceDir))
}

// saveEvidence gives each file its own name for content.
func saveEvidence(g Gomega, dir string, names ...string) {
	for _, name := range names {
		path := filepath.Join(dir, report.EvidenceDir, name)
		g.Expect(os.MkdirAll(filepath.Dir(path), 0o755)).To(Succeed())
		g.Expect(os.WriteFile(path, []byte(name), 0o644)).To(Succeed())
	}
}

// The browser test does the same for report.html and summary.md.
func TestMarkupStaysText(t *testing.T) {
	g := NewWithT(t)
	dir, out := outputs(t, reporttest.Break(reporttest.Passing("v3.5.2"), markup))

	stored, err := report.Read(filepath.Join(dir, "report.json"))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(stored.Results[0].Steps[1].Message).To(Equal(markup))

	spelt := strings.ReplaceAll(markup, "\x1b", `\x1b`)
	g.Expect(parseJUnit(g, out["junit.xml"]).Suites[0].Testcases[0].Failure.Data).To(ContainSubstring(spelt))
	g.Expect(out["text"]).To(ContainSubstring(strings.ReplaceAll(spelt, "\n", "\n  | ")))
}

func TestOneUnwritableFileDoesNotCostTheOthers(t *testing.T) {
	g := NewWithT(t)
	dir := t.TempDir()
	g.Expect(os.Mkdir(filepath.Join(dir, "junit.xml"), 0o755)).To(Succeed())
	g.Expect(render.WriteAll(dir, reporttest.Passing("v3.5.2"))).To(MatchError(ContainSubstring("junit.xml")))
	g.Expect(os.ReadDir(dir)).To(HaveLen(4), "the three others, and no temporary file")
}

func BenchmarkEveryFormat(b *testing.B) {
	for _, scenarios := range []int{50, 500} {
		r := reporttest.Passing("v3.5.2")
		for len(r.Results) < scenarios {
			another := r.Results[0]
			another.Scenario = fmt.Sprint("scenario-", len(r.Results))
			r.Results = append(r.Results, another)
		}
		b.Run(fmt.Sprint(scenarios, " scenarios"), func(b *testing.B) {
			g, dir := NewWithT(b), b.TempDir()
			for b.Loop() {
				g.Expect(render.WriteAll(dir, r)).To(Succeed())
				g.Expect(render.Text(io.Discard, r)).To(Succeed())
			}
		})
	}
}
