package conformance_test

import (
	"context"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/conformance"
	"argohealth/lua"
)

var bridge = conformance.Options{Workloads: workload.Defaults()}

func run(t *testing.T, script string, options conformance.Options) report.Offline {
	t.Helper()
	found, err := conformance.Run(t.Context(), evaluate.ForPodCheck(script, true), options)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return found
}

func TestTheShippedCheckConformsWithEveryLineReached(t *testing.T) {
	g := NewWithT(t)
	for _, openLibs := range []bool{true, false} {
		found, err := conformance.Run(t.Context(), evaluate.ForPodCheck(lua.PodHealth, openLibs), bridge)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(found.Findings).To(BeEmpty())
		g.Expect(found.Unreached).To(BeEmpty())
		g.Expect(found.Lines).To(BeNumerically(">", 60))
		g.Expect(found.MessagesJudged).To(BeTrue())
	}
}

func TestAnotherCheckIsFreeInItsWording(t *testing.T) {
	found := run(t, strings.Replace(lua.PodHealth, "Worker is ready", "All is well", 1), bridge)
	NewWithT(t).Expect(found).To(And(HaveField("Findings", BeEmpty()), HaveField("MessagesJudged", false)))
}

func TestStockArgoFailsTheReadyAndImageErrorRows(t *testing.T) {
	g, found := NewWithT(t), run(t, "", bridge)
	g.Expect(found.Findings[0].String()).To(HavePrefix("ready: expected Healthy, got Progressing"))
	g.Expect(found.Findings[1].String()).To(HavePrefix("image-error: expected Degraded, got Progressing"))
}

func TestAFindingHasItsLinesAndTheSmallestPod(t *testing.T) {
	g := NewWithT(t)
	const mistake = `local hs = {}
if (obj.metadata.labels or {}).tier == "batch" and obj.status.phase == "Failed" then
  hs.status = "Healthy"
  return hs
end
`
	found := run(t, mistake+lua.PodHealth, bridge)
	g.Expect(found.Findings).
		To(HaveExactElements(HaveField("Subject", report.Worker), HaveField("Subject", report.OtherPod)))
	g.Expect(found.Findings[1].String()).
		To(HavePrefix("not-worker: expected Degraded, got Healthy, from line 4, with the status of line 3"))
	g.Expect(found.Findings[1].Pod).To(MatchYAML(`
apiVersion: v1
kind: Pod
metadata: {name: example, labels: {tier: batch}}
spec: {restartPolicy: Never, containers: [{name: main-0, image: "example:1"}]}
status: {phase: Failed}
`))
	g.Expect(run(t, mistake+lua.PodHealth, bridge)).To(Equal(found), "the same script gives the same result")
}

func TestALineThatNoPodReachesIsNamed(t *testing.T) {
	g := NewWithT(t)
	script := "local sum = 0\nfor i = 1, #obj.metadata.name do sum = (sum * 31 + obj.metadata.name:byte(i)) % " +
		"1000003 end\n" +
		`if sum == 424242 then return {status = "Healthy"} end` + "\n" + lua.PodHealth
	found := run(t, script, bridge)
	g.Expect(found.Unreached).To(ContainElement(3))
	g.Expect(found.Outcome()).To(Equal(report.Pass))
	found.Strict = true
	g.Expect(found.Outcome()).To(Equal(report.Fail))
}

func TestABrokenScriptIsOneClearFindingForEachKindOfPod(t *testing.T) {
	for script, problem := range map[string]string{
		`while true do end`:          "did not finish within",
		`return nil`:                 "returned nil",
		`return {}`:                  "returned nil or no {status, message} table",
		`return {status = "Fine"}`:   "invalid status",
		`return "Healthy"`:           "expect table output",
		`return obj.nothing.missing`: "<string>:1: attempt to index",
	} {
		g, found := NewWithT(t), run(t, script, bridge)
		g.Expect(found.Findings).To(HaveEach(HaveField("Problem", ContainSubstring(problem))), script)
		g.Expect(len(found.Findings)).To(BeElementOf(1, 2), script)
		if found.Breached() {
			g.Expect(found.Cases).To(Equal(1), "one breach ends the run")
		}
	}
}

func TestAnInterruptedRunIsNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := conformance.Run(ctx, evaluate.ForPodCheck(lua.PodHealth, true), bridge)
	NewWithT(t).Expect(err).To(MatchError(context.Canceled))
}
