package testbed

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argohealth/e2e/internal/live/observer"
	"argohealth/e2e/test/scripted"
)

// patcher is the part of a client that these tests use.
type patcher struct {
	client.Client
	kube *scripted.Kube
}

func (p patcher) Patch(ctx context.Context, object client.Object, patch client.Patch, _ ...client.PatchOption) error {
	return p.kube.Patch(ctx, object, patch)
}

func inBubble(t *testing.T, test func(context.Context, *WithT, *Testbed, *scripted.Kube)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		ctx, abort := context.WithCancelCause(t.Context())
		defer abort(nil)
		g, kube := NewWithT(t), scripted.NewKube()
		tb := &Testbed{
			ArgoNamespace: "argocd", Objects: patcher{kube: kube}, Observer: observer.New(ctx, abort, kube.Dynamic()),
		}
		g.Expect(tb.WatchApplications(ctx)).To(Succeed())
		test(ctx, g, tb, kube)
	})
}

func (tb *Testbed) bridgeAfter(phase string, syncRequested bool) *unstructured.Unstructured {
	app := tb.application(Fixtures)
	app.Object["status"] = map[string]any{"operationState": map[string]any{"phase": phase, "message": "the cause"}}
	if syncRequested {
		app.Object["operation"] = map[string]any{}
	}
	return app
}

func TestTheEndOfAnEarlierSyncIsNotTakenForThisOne(t *testing.T) {
	for phase, outcome := range map[string]OmegaMatcher{
		"Succeeded": BeNil(),
		"Failed":    MatchError("the sync of fixtures failed: the cause"),
		"Error":     MatchError(errNoManifests),
	} {
		inBubble(t, func(ctx context.Context, g *WithT, tb *Testbed, kube *scripted.Kube) {
			kube.Put(tb.bridgeAfter("Succeeded", true))
			done := make(chan error, 1)
			go func() { done <- tb.awaitSynced(ctx, Fixtures) }()
			synctest.Wait()
			g.Expect(done).NotTo(Receive())
			kube.Put(tb.bridgeAfter(phase, false))
			g.Expect(<-done).To(outcome)
		})
	}
}

func TestOnlyAnUnansweredRequestWakesTheController(t *testing.T) {
	for phase, woken := range map[string]bool{"Succeeded": true, "Running": false} {
		inBubble(t, func(_ context.Context, g *WithT, tb *Testbed, kube *scripted.Kube) {
			requested := kube.Put(tb.bridgeAfter(phase, true)).GetResourceVersion()
			time.Sleep(wakeAfter / 2)
			g.Expect(kube.Get(Fixtures).GetResourceVersion()).To(Equal(requested))
			time.Sleep(wakeAfter)
			g.Expect(kube.Get(Fixtures).GetResourceVersion() != requested).To(Equal(woken), phase)
		})
	}
}
