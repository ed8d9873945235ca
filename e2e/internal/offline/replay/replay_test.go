package replay_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/replay"
	"argohealth/lua"
	"argohealth/scenarios"
)

func TestReplaysJudgeACheckAsTheLiveSuiteWould(t *testing.T) {
	g := NewWithT(t)
	shipped, err := scenario.Shipped(workload.Defaults())
	g.Expect(err).NotTo(HaveOccurred())
	shipped = slices.DeleteFunc(shipped, func(s scenario.Scenario) bool {
		recording, _ := replay.Shipped(s.Name)
		return len(recording) == 0
	})
	g.Expect(fs.Glob(scenarios.Recorded, "recorded/*.json")).To(HaveLen(len(shipped)), "a recording has no scenario")

	g.Expect(replay.Failing(evaluate.ForPodCheck(lua.PodHealth, true), false)).To(BeEmpty())
	reworded := strings.ReplaceAll(lua.PodHealth, "is waiting: ' .. waiting.reason .. detail", "waits'")
	g.Expect(reworded).NotTo(Equal(lua.PodHealth))
	g.Expect(replay.Failing(evaluate.ForPodCheck(reworded, true), false)).To(BeEmpty())

	stock, err := evaluate.New(nil)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(replay.Failing(stock, false)).To(And(
		ContainElements("session-lifecycle", "proxy-image-error"),
		Not(ContainElement(BeElementOf("hook-holds-sync", "job-pod", "worker-slow-start")))))
}

func TestDrift(t *testing.T) {
	g := NewWithT(t)
	const name = "session-lifecycle"
	live, err := replay.Shipped(name)
	g.Expect(err).NotTo(HaveOccurred())
	live[1].Pod.Name, live[1].Pod.Status.PodIP = "another", "10.244.0.99"
	g.Expect(live.Drift(name)).To(Succeed())
	g.Expect(live[1:].Drift(name)).To(MatchError(ContainSubstring("make record")))
	g.Expect(live.Drift("never-recorded")).To(HaveOccurred())
	live[1].Pod.Spec.RestartPolicy = corev1.RestartPolicyAlways
	g.Expect(live.Drift(name)).To(HaveOccurred())
}
