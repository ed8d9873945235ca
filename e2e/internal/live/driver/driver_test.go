package driver_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argohealth/e2e/internal/live/configlease"
	"argohealth/e2e/internal/live/driver"
	"argohealth/e2e/internal/model/judge"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/test/scripted"
	"argohealth/e2e/test/scripted/scriptedenv"
	"argohealth/lua"
)

const podName = "id-worker"

// fixture runs one scenario in the background, while the test plays Kubernetes and Argo.
type fixture struct {
	*WithT
	ctx  context.Context
	kube *scripted.Kube
	argo *scripted.Argo
	env  driver.Environment
	// applied receives each change of argocd-cm.
	applied chan configlease.Config

	run  *driver.Run
	done chan error
}

func inBubble(t *testing.T, steps string, test func(*fixture)) {
	t.Helper()
	g := NewWithT(t)
	parsed, err := scenario.Parse("test.yaml", []byte("claim: It holds.\nprofile: core\nsteps: "+steps))
	g.Expect(err).NotTo(HaveOccurred())
	baseline, err := configlease.Resolve(scenario.Setup{}, lua.PodHealth)
	g.Expect(err).NotTo(HaveOccurred())
	expanded, err := parsed.For(workload.Defaults())
	g.Expect(err).NotTo(HaveOccurred())
	resolved, err := driver.Resolve(expanded[0], baseline)
	g.Expect(err).NotTo(HaveOccurred())

	synctest.Test(t, func(t *testing.T) {
		ctx, abort := context.WithCancelCause(t.Context())
		defer abort(nil)
		f := &fixture{
			WithT: NewWithT(t), ctx: ctx, kube: scripted.NewKube(), argo: &scripted.Argo{},
			applied: make(chan configlease.Config, 10), done: make(chan error, 1),
		}
		f.env = scriptedenv.New(ctx, abort, f.kube, f.argo, baseline,
			func(_ context.Context, config configlease.Config) error {
				f.applied <- config
				return nil
			})
		f.run, err = driver.NewRun(resolved, f.env, "id", func() {})
		f.Expect(err).NotTo(HaveOccurred())
		test(f)
	})
}

func (f *fixture) start() {
	go func() {
		var err error
		for i := 0; i < len(f.run.Steps) && err == nil; i++ {
			err = f.run.Step(f.ctx, i)
		}
		f.done <- err
	}()
	synctest.Wait()
}

// become gives the worker a new status, and lets the driver see it.
func (f *fixture) become(phase corev1.PodPhase, ready corev1.ConditionStatus) *unstructured.Unstructured {
	defer synctest.Wait()
	return f.kube.SetStatus(podName, phase, ready)
}

func (f *fixture) show(version *unstructured.Unstructured, status health.HealthStatusCode) {
	f.argo.Show(version, status)
	synctest.Wait()
}

func (f *fixture) outcome() report.Outcome {
	return judge.Final(f.run.Scenario, f.run.Timeline()).Outcome()
}

const readyThenDrain = `[{worker: {}, state: ready, health: Healthy}, {state: drain, health: Progressing}]`

func TestArgoMaySkipVersionsBetweenStates(t *testing.T) {
	inBubble(t, readyThenDrain, func(f *fixture) {
		f.start()
		f.become("Running", "False")
		f.show(f.become("Running", "True"), "Healthy")
		f.become("Running", "False")
		f.show(f.become("Running", "False"), "Progressing")
		f.Expect(f.done).To(Receive(BeNil()))
		f.Expect(f.outcome()).To(Equal(report.Pass))

		f.Expect(f.run.Close(f.ctx)).To(Succeed())
		f.Expect(f.kube.Get(podName)).To(BeNil())
	})
}

func TestAStaleTreeProvesNothing(t *testing.T) {
	inBubble(t, readyThenDrain, func(f *fixture) {
		f.start()
		starting := f.become("Running", "False")
		f.show(f.become("Running", "True"), "Healthy")
		f.become("Running", "False")
		f.show(starting, "Progressing")
		f.Expect(<-f.done).
			To(MatchError(And(ContainSubstring("has not shown that version"), ContainSubstring("gave up"))))
		f.Expect(f.outcome()).To(Equal(report.Error))
		f.Expect(f.argo.Refreshes()).To(BeNumerically(">", 1), "an overdue tree is refreshed")
	})
}

func TestAStepWaitsForAsLongAsAnotherScenarioAdvances(t *testing.T) {
	inBubble(t, readyThenDrain, func(f *fixture) {
		const limit = time.Minute
		stuck, err := driver.NewRun(f.run.Resolved, f.env, "stuck", func() {})
		f.Expect(err).NotTo(HaveOccurred())
		gaveUp := make(chan error, 1)
		go func() { gaveUp <- stuck.Step(f.ctx, 0) }()
		f.start()
		for _, answer := range []struct {
			ready  corev1.ConditionStatus
			health health.HealthStatusCode
		}{{"True", "Healthy"}, {"False", "Progressing"}} {
			time.Sleep(limit - time.Second)
			f.show(f.become("Running", answer.ready), answer.health)
		}
		f.Expect(f.done).To(Receive(BeNil()))
		f.Expect(<-gaveUp).To(MatchError(HaveSuffix("gave up after 2m58s")))
	})
}

// unansweredDeletes is an API server that never answers a deletion.
type unansweredDeletes struct{ driver.Objects }

func (unansweredDeletes) Delete(ctx context.Context, _ client.Object, _ ...client.DeleteOption) error {
	<-ctx.Done()
	return context.Cause(ctx)
}

func TestCleanupWaitsForAsLongAsAnotherScenarioAdvances(t *testing.T) {
	inBubble(t, readyThenDrain, func(f *fixture) {
		f.env.Objects = unansweredDeletes{f.env.Objects}
		stuck, err := driver.NewRun(f.run.Resolved, f.env, "stuck", func() {})
		f.Expect(err).NotTo(HaveOccurred())
		f.Expect(stuck.Step(f.ctx, 0)).NotTo(Succeed())
		gaveUp := make(chan error, 1)
		go func() { gaveUp <- stuck.Close(f.ctx) }()
		f.start()
		time.Sleep(30 * time.Second)
		f.show(f.become("Running", "True"), "Healthy")
		f.Expect(<-gaveUp).To(MatchError("gave up after 1m30s"))
	})
}

func TestAnAnswerThatTheStreamMissedIsReadAgain(t *testing.T) {
	inBubble(t, `[{worker: {}, state: ready, health: Healthy}]`, func(f *fixture) {
		f.start()
		f.argo.Judge(f.become("Running", "True"), "Healthy")
		f.Expect(<-f.done).To(Succeed())
		f.Expect(f.outcome()).To(Equal(report.Pass))
		f.Expect(f.argo.Refreshes()).To(Equal(1), "only the subscription refreshes")
	})
}

func TestAStateThatArgoSkippedIsAnErrorAtOnce(t *testing.T) {
	inBubble(t, readyThenDrain, func(f *fixture) {
		f.start()
		f.show(f.become("Running", "True"), "Healthy")
		f.become("Running", "False")
		f.show(f.become("Succeeded", "False"), "Healthy")
		f.Expect(f.done).To(Receive(MatchError(ContainSubstring("too brief to observe"))))
		f.Expect(f.outcome()).To(Equal(report.Error))
	})
}

func TestAFlashOfTheWrongHealthFails(t *testing.T) {
	inBubble(t, `[{worker: {}, state: ready, health: Healthy}]`, func(f *fixture) {
		f.start()
		f.show(f.become("Running", "False"), "Degraded")
		f.show(f.become("Running", "True"), "Healthy")
		f.Expect(<-f.done).To(Succeed())
		f.Expect(f.outcome()).To(Equal(report.Fail))
	})
}

func TestABrokenStreamEndsTheStepWithoutAVerdict(t *testing.T) {
	inBubble(t, readyThenDrain, func(f *fixture) {
		f.start()
		f.show(f.become("Running", "True"), "Healthy")
		f.argo.BreakStreams()
		synctest.Wait()
		f.Expect(f.done).To(Receive(MatchError(ContainSubstring("tree for fixtures broke"))))
		f.Expect(f.outcome()).To(Equal(report.Error))
	})
}

func TestTheConfigurationWaitsForAStepInProgress(t *testing.T) {
	inBubble(t, `[{worker: {}, state: ready, health: Healthy}]`, func(f *fixture) {
		f.start()
		go func() { _, _ = f.env.Leases.Acquire(configlease.Config{}) }()
		f.show(f.become("Running", "True"), "Healthy")
		f.Expect(<-f.done).To(Succeed())
		f.Expect(f.applied).NotTo(Receive())

		f.Expect(f.run.Close(f.ctx)).To(Succeed())
		synctest.Wait()
		f.Expect(f.applied).To(Receive())
	})
}

// Argo goes on serving the old configuration's answer, for the right version, until it is refreshed.
func TestAnAnswerFromBeforeAChangeOfConfigurationDoesNotCount(t *testing.T) {
	const steps = `[{worker: {}, state: ready, health: Healthy}, {configure: {podCheck: none}, state: ready, health: ` +
		`Progressing}]`
	inBubble(t, steps, func(f *fixture) {
		f.argo.OnRefresh = func(context.Context) {
			if len(f.applied) > 0 {
				f.argo.Judge(f.kube.Get(podName), "Progressing")
			}
		}
		f.start()
		f.show(f.become("Running", "True"), "Healthy")
		f.Expect(<-f.done).To(Succeed())
		f.Expect(f.outcome()).To(Equal(report.Pass))
	})
}

func TestAWrongAnswerDoesNotEndTheScenario(t *testing.T) {
	inBubble(t, readyThenDrain, func(f *fixture) {
		f.start()
		f.show(f.become("Running", "True"), "Progressing")
		f.Expect(f.done).NotTo(Receive())
		f.show(f.become("Running", "False"), "Progressing")
		f.Expect(f.done).To(Receive(BeNil()))
		f.Expect(judge.Final(f.run.Scenario, f.run.Timeline()).Steps).
			To(HaveExactElements(HaveField("Holds()", false), HaveField("Holds()", true)))
	})
}
