package suite

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/infra/capacity"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/test/scripted"
	"argohealth/e2e/test/scripted/scriptedenv"
)

// TestScenariosRunSideBySide runs features against a cluster in which every worker turns Ready and is called Healthy.
// e2e-framework starts subtests, which synctest forbids, so this runs on the real clock.
func TestScenariosRunSideBySide(t *testing.T) {
	g, dir := NewWithT(t), t.TempDir()
	const copies = 20
	for i := range copies {
		text := "claim: It holds.\nprofile: core\nsteps: [{worker: {}, state: ready, health: Healthy}]"
		g.Expect(os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".yaml")), []byte(text), 0o600)).To(Succeed())
	}
	s := &suite{
		Options: Options{Scenarios: dir, Out: t.TempDir(), Stdout: io.Discard, Stderr: io.Discard}.withDefaults(),
		room:    newRoom(nil, capacity.Room{Pods: 3}, nil),
	}
	s.ctx, s.abort = context.WithCancelCause(t.Context())
	defer s.abort(nil)
	var err error
	s.inputs, err = readInputs(s.ctx, s.Options, "")
	g.Expect(err).NotTo(HaveOccurred())
	kube, argo := scripted.NewKube(), &scripted.Argo{}
	kube.OnCreate = func(name string) { argo.Show(kube.SetStatus(name, "Running", "True"), "Healthy") }
	s.env, s.boot = scriptedenv.New(s.ctx, s.abort, kube, argo, s.baseline, nil), func() error { return nil }
	judged := make(chan struct{}, copies)
	s.judgedOffline = func() error { judged <- struct{}{}; return nil }

	s.test(t)
	g.Eventually(judged).WithTimeout(time.Minute).Should(Receive())
	g.Expect(judged).To(BeEmpty(), "the offline suite starts once")
	g.Expect(s.conclude(nil)).To(Succeed())
	g.Expect(s.report.Results).To(And(HaveLen(copies), HaveEach(HaveField("Outcome", report.Pass))))
	g.Expect(s.room.free.TryAcquire(3)).To(BeTrue())
}

func TestAFailedMatchShowsExpectedObservedAndTheTimeline(t *testing.T) {
	g := NewWithT(t)
	result := report.Result{
		Outcome: report.Fail, Reason: "a wrong answer",
		Steps: []report.Step{{State: "drain", Subject: "w", Expected: "Progressing", Observed: "Healthy"}},
		Timeline: []report.Moment{
			{Subject: "w", ResourceVersion: "7", AtMillis: 1200, State: "Pending"},
			{Subject: "w", ResourceVersion: "9", AtMillis: 2500, State: "Running", Health: "Healthy"},
		},
	}
	g.Expect(result).NotTo(beProved())
	g.Expect(beProved().FailureMessage(result)).To(MatchRegexp(
		`(?s)outcome is fail:\na wrong answer.*drain +w +Progressing +Healthy.*1.2 s +w +7 +Pending +not shown.*9 ` +
			`+Running +Healthy`))
	g.Expect(report.Result{Outcome: report.Error}).NotTo(beProved())
	g.Expect(report.Result{Outcome: report.Pass}).To(beProved())
}
