package driver_test

import (
	"cmp"
	"context"
	"testing"
	"testing/synctest"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argohealth/e2e/internal/live/driver"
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

func TestASyncThatTimedOutGivesNoVerdict(t *testing.T) {
	for message, outcome := range map[string]report.Outcome{
		"failed to get resource health: <string>:4: context deadline exceeded": report.Error,
		"failed to get resource health: <string>:4: attempt to call a nil":     report.Fail,
		"Timeout: request did not complete within requested timeout":           report.Error,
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

// repeatedCreates stores each object, and answers as the API server does when it is asked a second time.
type repeatedCreates struct{ driver.Objects }

func (r repeatedCreates) Create(ctx context.Context, object client.Object, _ ...client.CreateOption) error {
	stored, _ := object.DeepCopyObject().(client.Object)
	return cmp.Or(r.Objects.Create(ctx, stored),
		error(apierrors.NewAlreadyExists(corev1.Resource("pods"), object.GetName())))
}

func TestAnObjectThatAnEarlierAttemptStoredIsTheSubject(t *testing.T) {
	inBubble(t, `[{worker: {}, state: ready, health: Healthy}]`, func(f *fixture) {
		f.env.Objects = repeatedCreates{f.kube}
		var err error
		f.run, err = driver.NewRun(f.run.Resolved, f.env, "id", func() {})
		f.Expect(err).NotTo(HaveOccurred())
		f.start()
		f.show(f.become("Running", "True"), "Healthy")
		f.Expect(<-f.done).To(Succeed())
		f.Expect(f.outcome()).To(Equal(report.Pass))
	})
}
