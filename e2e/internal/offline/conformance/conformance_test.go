package conformance_test

import (
	"context"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/offline/conformance"
	"argohealth/lua"
)

func run(t *testing.T, script string, openLibs bool) conformance.Result {
	t.Helper()
	result, err := conformance.Run(t.Context(), evaluate.ForPodCheck(script, openLibs), conformance.Options{})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return result
}

func TestTheShippedCheckConformsInStatusAndMessage(t *testing.T) {
	g := NewWithT(t)
	for _, openLibs := range []bool{true, false} {
		result := run(t, lua.PodHealth, openLibs)
		g.Expect(result.Mismatches).To(BeEmpty())
		g.Expect(result.MessagesJudged).To(BeTrue())
		g.Expect(result.Cases).To(BeNumerically(">", 1000))
	}
}

func TestAnotherCheckIsFreeInItsWording(t *testing.T) {
	g := NewWithT(t)
	result := run(t, strings.Replace(lua.PodHealth, "Worker is ready", "All is well", 1), true)
	g.Expect(result.Mismatches).To(BeEmpty())
	g.Expect(result.MessagesJudged).To(BeFalse())
}

func TestTheShippedCheckIsNotFreeInItsWording(t *testing.T) {
	g := NewWithT(t)
	evaluator := evaluate.ForPodCheck(lua.PodHealth, true)
	cases := conformance.Generated(evaluator)[:2]
	cases[0].Expected.Message = "something else"
	cases[1].Expected.Message, cases[1].StatusOnly = "something else", true

	result, err := conformance.Run(t.Context(), evaluator, conformance.Options{Cases: cases})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(result.Failed).To(Equal(1))
	g.Expect(result.Mismatches[0].String()).
		To(ContainSubstring(`expected the message "something else", got "Worker is ready"`))
}

func TestStockArgoFailsTheReadyAndImageErrorRows(t *testing.T) {
	g := NewWithT(t)
	result := run(t, "", false)
	g.Expect(result.Mismatches[0].String()).To(HavePrefix("ready: expected Healthy, got Progressing"))
	g.Expect(result.Mismatches[1].String()).To(HavePrefix("image-error: expected Degraded, got Progressing"))
}

func TestAMismatchComesWithTheSmallestPod(t *testing.T) {
	g := NewWithT(t)
	script := strings.Replace(lua.PodHealth, `(list == "containerStatuses" or phase == "Failed")`,
		`phase ~= "Pending"`, 1)
	result := run(t, script, true)

	g.Expect(result.Mismatches).NotTo(BeEmpty())
	var blamed conformance.Mismatch
	g.Expect(result.Mismatches).To(ContainElement(HaveField("Expected.State", podstate.Drain), &blamed))
	g.Expect(blamed.Observed.Status).To(Equal(health.HealthStatusDegraded))
	g.Expect(yaml.Marshal(blamed.Object.Object)).To(MatchYAML(`
apiVersion: v1
kind: Pod
metadata:
  name: example
  labels: {app.kubernetes.io/managed-by: bridge-orchestrator, bridge.role: session, bridge.worker_id: w-1}
spec: {restartPolicy: Never}
status:
  phase: Running
  containerStatuses: [{name: main-1, started: true, state: {}}]
  initContainerStatuses: [{name: sidecar-0, state: {terminated: {exitCode: 1}}}]
`))
}

func TestABrokenScriptIsOneClearMismatch(t *testing.T) {
	for script, problem := range map[string]string{
		`while true do end`:          "did not finish within",
		`return nil`:                 "returned nil",
		`return {}`:                  "returned nil or no {status, message} table",
		`return {status = "Fine"}`:   "invalid status",
		`return "Healthy"`:           "expect table output",
		`return obj.nothing.missing`: "<string>:1: attempt to index",
		`os.exit(0)`:                 "attempt to call a non-function",
	} {
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			g := NewWithT(t)
			result := run(t, script, true)
			g.Expect(result.Mismatches).To(HaveLen(1))
			g.Expect(result.Mismatches[0].String()).To(ContainSubstring(problem))
			if result.Mismatches[0].Observed.TimedOut() {
				g.Expect(result.Cases).To(BeNumerically("<", 500), "one timeout ends the run")
			}
		})
	}
}

func TestAnInterruptedRunIsNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := conformance.Run(ctx, evaluate.ForPodCheck(lua.PodHealth, true), conformance.Options{})
	NewWithT(t).Expect(err).To(MatchError(context.Canceled))
}
