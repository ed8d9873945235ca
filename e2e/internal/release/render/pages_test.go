package render_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/report/reporttest"
	"argohealth/e2e/internal/release/render"
)

const wrong = `[data-verdict="WRONG"]`

// pageTests share one browser, which is slow to start.
var pageTests = map[string]func(context.Context, *testing.T, Gomega){
	"a wrong moment between two steps": testWrongMoment,
	"one version under two checks":     testTwoAnswers,
	"advice and unreached lines":       testAdvice,
	"an error":                         testError,
	"a failed boot":                    testFailedBoot,
	"a skip":                           testSkip,
	"an outside chart":                 testOutsideChart,
	"four versions":                    testFourVersions,
	"the links to the evidence":        testEvidence,
}

// show opens the reports' page, and holds it to the layout of a phone and of a desktop.
func show(ctx context.Context, t *testing.T, reports ...report.Report) {
	g := NewWithT(t)
	dir, _ := outputs(t, reports...)
	open(ctx, t, dir, "report.html")
	for _, width := range []int64{390, 800, 1280} {
		g.Expect(chromedp.Do(ctx, chromedp.EmulateViewport(width, 900))).To(Succeed())
		g.Expect(chromedp.Run(ctx, chromedp.Evaluate[[]string](layoutFaults))).To(BeEmpty(), "at %d px", width)
	}
}

// layoutFaults opens every fold, and lists what is off the screen, clipped, or squeezed to a word a line.
const layoutFaults = `{
	const closed = [...document.querySelectorAll("details:not([open])")], faults = [];
	closed.forEach(fold => fold.open = true);
	for (const e of document.querySelectorAll("body *")) {
		if (!e.checkVisibility()) continue;
		const box = e.getBoundingClientRect(), words = e.textContent.trim().split(/\s+/).length;
		const fault = what => faults.push(what + ": " + e.outerHTML.slice(0, 120));
		if (box.right > document.documentElement.clientWidth) fault("off the screen");
		if (e.clientWidth && e.scrollWidth > e.clientWidth + 1) fault("clipped");
		const isHeading = e.matches("h1, h2, h3, caption, summary > *, .state");
		if (isHeading && words > 3 && box.height > 15 * words) fault("squeezed");
	}
	closed.forEach(fold => fold.open = false);
	faults.slice(0, 5)
}`

func testWrongMoment(ctx context.Context, t *testing.T, g Gomega) {
	const brief = "Pending, CreateContainerConfigError"
	r := reporttest.Passing("v3.5.2")
	life := &r.Results[1]
	life.Outcome, life.Reason = report.Fail, "Healthy too soon"
	// The same health follows 2 ms later, and is then right.
	life.Timeline = append(life.Timeline, report.Moment{
		Subject: "bridge-proxy", ResourceVersion: "77", AtMillis: 998, State: brief, Health: "Healthy",
		LagMillis: new(int64(250)),
	})
	life.Steps[4].Observed, life.Steps[5].Observed, life.Steps[5].NotRun = "", "", true
	life.Steps = append(life.Steps, report.Step{
		State: "start", Role: "proxy", Subject: "bridge-proxy", Expected: "Progressing", Observed: "Healthy",
		Faults: []report.Answer{{ResourceVersion: "77"}},
	})
	show(ctx, t, r)

	g.Expect(visible(ctx, ".scenario > summary b")).To(Equal([]string{"proxy-life", "session-life"}))
	g.Expect(visible(ctx, ".chart "+wrong+" .state")).To(Equal([]string{brief}))
	g.Expect(visible(ctx, ".chart .verdict")).To(Equal([]string{"WRONG: expected Progressing"}))
	g.Expect(chromedp.Run(ctx, chromedp.Evaluate[float64](
		"document.querySelector('"+wrong+" .argo').getBoundingClientRect().width"))).To(BeNumerically(">=", 10))
	g.Expect(visible(ctx, ".steps .verdict")).
		To(Equal([]string{"ok", "ok", "ok", "ok", "unproven", "not run", "WRONG"}))
	g.Expect(chromedp.Run(ctx, chromedp.Evaluate[[]string](`[...document.querySelectorAll("[open] .steps tr")]
		.filter(row => getComputedStyle(row).backgroundColor != "rgba(0, 0, 0, 0)")
		.map(row => row.cells[1].innerText)`))).
		To(Equal([]string{"start"}), "only the fault is coloured")
	g.Expect(chromedp.Do(ctx, chromedp.Click(chromedp.CSS("[open] .moments summary")))).To(Succeed())
	g.Expect(visible(ctx, ".moments "+wrong+" td:nth-child(3)")).To(Equal([]string{"77"}))
}

func testTwoAnswers(ctx context.Context, t *testing.T, g Gomega) {
	r := reporttest.Passing("v3.5.2")
	life := &r.Results[0]
	again := life.Timeline[1]
	again.AtMillis += 500
	life.Outcome, life.Timeline = report.Fail, append(life.Timeline, again)
	life.Steps[1].Mismatch, life.Steps[1].Faults = "message", []report.Answer{{ResourceVersion: "101", Earlier: 1}}
	show(ctx, t, r)
	g.Expect(visible(ctx, ".chart "+wrong+" .state")).To(Equal([]string{""}), "the second answer has a row of its own")
	g.Expect(visible(ctx, ".chart .verdict")).To(Equal([]string{"WRONG: expected another message"}))
	g.Expect(visible(ctx, ".steps "+wrong+" .verdict")).To(Equal([]string{"WRONG message"}))
}

func testAdvice(ctx context.Context, t *testing.T, g Gomega) {
	r := reporttest.Passing("v3.5.2", "missing-secret")
	secret := &r.Results[2]
	secret.Advice, secret.Steps[0].Expected, secret.Steps[0].Advice = []string{"expected Degraded"}, "Degraded", true
	r.Offline = &report.Offline{Cases: 9, Lines: 20, Unreached: []int{7, 12}, Findings: []report.Finding{
		{Advice: true, State: "waiting", Problem: "expected Degraded, got Progressing", Line: 4, Pod: markup},
	}}
	show(ctx, t, r)
	g.Expect(visible(ctx, "header .caveat")).
		To(HaveExactElements(HaveSuffix("no Pod reached all of line 7, 12"), HaveSuffix("only with --strict: 2")))
	g.Expect(visible(ctx, ".index a")).To(Equal([]string{"advice: missing-secret", "advice: the offline suite"}))
	g.Expect(visible(ctx, ".advice")).To(Equal([]string{"Advice: expected Degraded"}))
	g.Expect(visible(ctx, ".steps .verdict")).To(Equal([]string{"advice"}))
	g.Expect(visible(ctx, ".unreached")).To(HaveExactElements(ContainSubstring("18 of 20 lines reached")))
	g.Expect(count(ctx, wrong+`, [data-tone="fail"], script`)).To(BeZero())
	g.Expect(chromedp.Do(ctx, chromedp.Click(chromedp.CSS(".finding summary")))).To(Succeed())
	g.Expect(visible(ctx, ".finding pre")).To(Equal([]string{markup}))

	r.Offline.Strict = true
	show(ctx, t, r)
	g.Expect(visible(ctx, `.offline [data-tone="fail"]`)).To(Equal([]string{"unreached", "fail"}))
}

func testError(ctx context.Context, t *testing.T, g Gomega) {
	r := reporttest.Passing("v3.5.2")
	life := &r.Results[1]
	life.Outcome, life.Reason = report.Error, "proxy worker "+strings.Repeat("w", 63)+" has not reached the state"
	life.Steps[5].Observed, life.Timeline[5].LagMillis = "", nil
	show(ctx, t, r)
	g.Expect(visible(ctx, "h1")).To(Equal([]string{"ERROR: there is no verdict on the check"}))
	g.Expect(visible(ctx, ".reason")).To(Equal([]string{life.Reason}))
	g.Expect(visible(ctx, ".workers tr:last-child .verdict")).To(Equal([]string{"unproven"}))
	g.Expect(visible(ctx, ".chart .said")).To(ContainElement("not shown"))
	g.Expect(count(ctx, wrong)).To(BeZero(), "the check is not to blame")
}

func testFailedBoot(ctx context.Context, t *testing.T, g Gomega) {
	show(ctx, t, threeVersionsAndAFailedBoot()[3])
	g.Expect(visible(ctx, ".reason")).To(Equal([]string{"cannot be built from source"}))
	g.Expect(visible(ctx, ".workers, .build")).To(BeEmpty())
}

func testSkip(ctx context.Context, t *testing.T, g Gomega) {
	r := reporttest.Passing("v3.5.2", "trouble-ours-without-open-libraries")
	r.Results[2] = report.Result{Scenario: r.Results[2].Scenario, Outcome: report.Skip, Reason: "needs the stand-in"}
	show(ctx, t, r)
	g.Expect(visible(ctx, "h1")).To(Equal([]string{"PASS, in part: 1 skipped, and a skip proves nothing"}))
	g.Expect(visible(ctx, ".index a")).To(Equal([]string{"skip: trouble-ours-without-open-libraries"}))
	g.Expect(visible(ctx, ".reason")).To(Equal([]string{"needs the stand-in"}))
	g.Expect(visible(ctx, "header .build")).To(Equal([]string{"Bridge: stand-in 2.1.0, not the vendor's chart"}))
}

func testOutsideChart(ctx context.Context, t *testing.T, g Gomega) {
	const chart, role = "oci://registry.example.com/platform/charts/kuberay_operator_for_everyone", "kuberay/worker"
	r := reporttest.Passing("v3.5.2")
	r.Bridge = report.Build{Kind: report.Other, Chart: chart, ChartVersion: "1.4.0", Digest: report.Digest(chart)}
	r.Workloads = []report.Workload{{Name: "kuberay", Roles: []string{role, "proxy"}, Build: r.Bridge}}
	for i := range r.Results[0].Steps {
		r.Results[0].Steps[i].Role = role
	}
	show(ctx, t, r)
	g.Expect(visible(ctx, "header .build")).
		To(Equal([]string{"kuberay: " + chart + " 1.4.0, given in place of the vendor's chart"}))
	g.Expect(visible(ctx, ".workers caption")).To(Equal([]string{"The worker table: 12 of 12 rows"}))
	g.Expect(visible(ctx, "section")).NotTo(ContainElement(ContainSubstring("stand-in")))
}

func testFourVersions(ctx context.Context, t *testing.T, g Gomega) {
	reports := threeVersionsAndAFailedBoot()
	reports[1].Profile, reports[1].HealthLuaSHA256 = "core", report.Digest("another")
	show(ctx, t, reports...)
	const check = "Check SHA-256 "
	ours, another := check+report.Digest(reporttest.Check)[:12], check+report.Digest("another")[:12]
	g.Expect(visible(ctx, "#contrasts")).
		To(Equal([]string{"The runs differ in: Argo CD version, Profile, Check SHA-256."}))
	g.Expect(visible(ctx, "#matrix thead small")).To(Equal([]string{
		"Profile full", ours, "Profile core", another, "Profile full", ours,
	}))
	g.Expect(visible(ctx, "#matrix tbody td:last-child")).
		To(Equal([]string{"≠ outcome differs", "", "≠ health differs", ""}))
	g.Expect(visible(ctx, "header .build")).To(HaveLen(1))
}

func testEvidence(ctx context.Context, t *testing.T, g Gomega) {
	const name = "a b#c?d%e"
	root := t.TempDir()
	var reports []report.Report
	for _, version := range []string{"v3.5.2", "v3.6.7"} {
		r, dir := reporttest.Break(reporttest.Passing(version), "no"), filepath.Join(root, "out", version)
		r.Results[0].Scenario = name
		saveEvidence(g, dir, name+"/"+version+".yaml", "controller.log", "kind/node/journal.log")
		g.Expect(render.WriteAll(dir, r)).To(Succeed())
		r, err := report.Read(filepath.Join(dir, report.FileName))
		g.Expect(err).NotTo(HaveOccurred())
		reports = append(reports, r)
	}
	g.Expect(render.WriteAll(filepath.Join(root, "elsewhere"), reports...)).To(Succeed())

	follow := func(page string) (contents []string) {
		open(ctx, t, root, page)
		addresses, err := chromedp.Run(ctx,
			chromedp.Evaluate[[]string](`[...document.querySelectorAll(".evidence a")].map(a => a.href)`))
		g.Expect(err).NotTo(HaveOccurred())
		for _, address := range addresses {
			response, err := http.Get(address)
			g.Expect(response, err).To(HaveHTTPStatus(http.StatusOK))
			content, _ := io.ReadAll(response.Body)
			response.Body.Close()
			if !strings.HasSuffix(address, "/") {
				contents = append(contents, string(content))
			}
		}
		return contents
	}
	g.Expect(follow("out/v3.5.2/report.html")).To(Equal([]string{"controller.log", name + "/v3.5.2.yaml"}))
	g.Expect(visible(ctx, "section > .evidence a")).
		To(Equal([]string{"argohealth-evidence/", "controller.log", "kind/"}))
	g.Expect(follow("elsewhere/report.html")).
		To(Equal([]string{"controller.log", name + "/v3.5.2.yaml", "controller.log", name + "/v3.6.7.yaml"}))

	g.Expect(os.ReadFile(filepath.Join(root, "elsewhere", "summary.md"))).
		To(ContainSubstring("The evidence is in ../out/v3.6.7/argohealth-evidence"))
	var text strings.Builder
	g.Expect(render.Text(&text, reports[0])).To(Succeed())
	g.Expect(text.String()).To(ContainSubstring(fmt.Sprint("The evidence is in ", root, "/out/v3.5.2/argohealth-")))
}
