package driver_test

import (
	"testing"
	"testing/synctest"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/model/report"
)

const onlyReady = `[{worker: {}, state: ready, health: Healthy}]`

func TestAStallBetweenStepsIsNotHeldAgainstTheCheck(t *testing.T) {
	inBubble(t, onlyReady, func(f *fixture) {
		f.start()
		f.argo.TimeOut(f.become("Running", "False"))
		f.show(f.become("Running", "True"), "Healthy")
		f.Expect(<-f.done).To(Succeed())
		f.Expect(f.outcome()).To(Equal(report.Pass))
	})
}

func TestAfterAStallInAStateTheAnswerToANewVersionDecides(t *testing.T) {
	for answer, outcome := range map[health.HealthStatusCode]report.Outcome{
		"Healthy": report.Pass, "Degraded": report.Fail, "Unknown": report.Fail,
	} {
		inBubble(t, onlyReady, func(f *fixture) {
			f.start()
			stalled := f.become("Running", "True")
			f.argo.TimeOut(stalled)
			synctest.Wait()
			f.Expect(f.done).NotTo(Receive())
			again := f.kube.Get(podName)
			f.Expect(again.GetResourceVersion()).NotTo(Equal(stalled.GetResourceVersion()))
			f.show(again, answer)
			f.Expect(<-f.done).To(Succeed())
			f.Expect(f.outcome()).To(Equal(outcome))
		})
	}
}

func TestAStallProvesNothing(t *testing.T) {
	inBubble(t, `[{worker: {}, state: ready, health: Unknown}]`, func(f *fixture) {
		f.start()
		f.argo.TimeOut(f.become("Running", "True"))
		f.Expect(<-f.done).To(MatchError(ContainSubstring("gave up")))
		f.Expect(f.outcome()).To(Equal(report.Error))
	})
}

func TestAHookThatTimedOutGivesNoVerdict(t *testing.T) {
	for message, outcome := range map[string]report.Outcome{
		"failed to get resource health: <string>:4: context deadline exceeded": report.Error,
		"failed to get resource health: <string>:4: attempt to call a nil":     report.Fail,
	} {
		inBubble(t, `[{application: {operation: Running}}]`, func(f *fixture) {
			f.argo.Application.Status.OperationState = &v1alpha1.OperationState{
				Phase: "Failed", SyncResult: &v1alpha1.SyncOperationResult{
					Resources: v1alpha1.ResourceResults{{HookPhase: "Error", Message: message}},
				},
			}
			f.start()
			f.Expect(f.outcome()).To(Equal(outcome), message)
		})
	}
}
