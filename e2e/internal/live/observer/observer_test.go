package observer_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/live/observer"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/test/scripted"
)

var pods = corev1.SchemeGroupVersion.WithResource("pods")

type fixture struct {
	*WithT
	*observer.Observer
	lifetime context.Context
	kube     *scripted.Kube
	argo     *scripted.Argo
	tree     observer.Tree
}

func inBubble(t *testing.T, test func(fixture)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		lifetime, abort := context.WithCancelCause(t.Context())
		defer abort(nil)
		kube, argo := scripted.NewKube(), &scripted.Argo{}
		f := fixture{NewWithT(t), observer.New(lifetime, abort, kube.Dynamic()), lifetime, kube, argo, observer.Tree{
			Argo: argo, App: "app", Lifetime: lifetime,
		}}
		f.Expect(f.Watch(pods)).To(Succeed())
		test(f)
	})
}

func pod(name string) *unstructured.Unstructured {
	return podstate.Unstructured(&corev1.Pod{Name: name})
}

func TestOneCallersTimeoutIsNoErrorOfAnother(t *testing.T) {
	for name, shared := range map[string]func(fixture, context.Context) error{
		"Follow": func(f fixture, ctx context.Context) error { return f.Follow(ctx, f.tree) },
		"Reread": func(f fixture, ctx context.Context) error { return f.Reread(ctx, f.tree, true) },
	} {
		inBubble(t, func(f fixture) {
			f.argo.OnRefresh = func(ctx context.Context) {
				select {
				case <-time.After(time.Minute):
				case <-ctx.Done():
				}
			}
			hurried, cancel := context.WithTimeout(f.lifetime, time.Second)
			defer cancel()
			first := make(chan error, 1)
			go func() { first <- shared(f, hurried) }()
			synctest.Wait()
			f.Expect(shared(f, f.lifetime)).To(Succeed(), name)
			f.Expect(<-first).To(MatchError(context.DeadlineExceeded), name)
		})
	}
}

func TestEveryVersionAndEachDistinctAnswerIsRecorded(t *testing.T) {
	inBubble(t, func(f fixture) {
		first := f.kube.Put(pod("a"))
		f.argo.Judge(first, "Progressing")
		f.Expect(f.Follow(f.lifetime, f.tree)).To(Succeed())
		f.kube.SetStatus("a", "Running", "False")
		ready := f.kube.SetStatus("a", "Running", "True")
		f.argo.Show(ready, "Healthy")
		f.argo.Show(ready, "Healthy")
		synctest.Wait()
		f.Expect(f.Track("a").Versions).To(HaveLen(3))
		f.Expect(f.Track("a").Sightings).To(HaveExactElements(
			HaveField("Health", BeEquivalentTo("Progressing")), HaveField("Health", BeEquivalentTo("Healthy"))))
	})
}

func TestABrokenStreamAbortsTheRun(t *testing.T) {
	for cause, breakIt := range map[string]func(fixture){
		"the watch of pods broke":                func(f fixture) { f.kube.Expire() },
		"the watch of Argo's tree for app broke": func(f fixture) { f.argo.BreakStreams() },
	} {
		inBubble(t, func(f fixture) {
			f.Expect(f.Follow(f.lifetime, f.tree)).To(Succeed())
			breakIt(f)
			synctest.Wait()
			f.Expect(context.Cause(f.lifetime)).To(MatchError(ContainSubstring(cause)))
		})
	}
}

func TestAStreamMayEndOnceItsTreeIsUnfollowed(t *testing.T) {
	inBubble(t, func(f fixture) {
		f.Expect(f.Follow(f.lifetime, f.tree)).To(Succeed())
		f.Unfollow("app")
		f.argo.BreakStreams()
		synctest.Wait()
		f.Expect(f.lifetime.Err()).To(Succeed())
	})
}
