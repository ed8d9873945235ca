package suite

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/onsi/gomega"
	"sigs.k8s.io/e2e-framework/pkg/env"
	"sigs.k8s.io/e2e-framework/pkg/envconf"
	"sigs.k8s.io/e2e-framework/pkg/features"

	"argohealth/e2e/internal/live/driver"
	"argohealth/e2e/internal/model/judge"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
	"argohealth/e2e/internal/offline/replay"
)

// test runs each scenario as a feature, and each of its steps as an assessment.
func (s *suite) test(t *testing.T) {
	all := make([]features.Feature, len(s.scenarios))
	for i, resolved := range s.scenarios {
		f := &feature{suite: s, scenario: resolved}
		builder := features.New(resolved.Name).WithLabel("profile", resolved.Profile).Setup(step(f.begin))
		for i, planned := range resolved.Steps {
			name := strings.TrimSuffix(fmt.Sprintf("%d-%s", i+1, planned.State), "-")
			builder.Assess(name, step(func(t *testing.T) { f.assess(t, i) }))
		}
		all[i] = builder.Feature()
	}
	env.NewWithConfig(envconf.New().WithParallelTestEnabled()).TestInParallel(t, all...)
}

// step drops the framework's context and configuration: the suite's own context carries the abort.
func step(do func(*testing.T)) features.Func {
	return func(ctx context.Context, t *testing.T, _ *envconf.Config) context.Context {
		do(t)
		return ctx
	}
}

// feature is the state of one scenario between its assessments.
type feature struct {
	*suite
	scenario driver.Resolved
	run      *driver.Run
	started  time.Time
	// leave gives up its room on the node.
	leave func()
	// err is what stopped the scenario early.
	err error
	// reported is what has been said to be wrong so far.
	reported string
	evidence sync.Once
}

func (f *feature) begin(t *testing.T) {
	if !f.scenario.Workload.OnStandIn() && f.scenario.NeedsStandIn() {
		const reason = "needs an installation of its own, which only the stand-in chart can give it"
		f.record(f.scenario.Scenario, report.Result{Outcome: report.Skip, Reason: reason})
		t.Skip(reason)
	}
	endHeadStart := func() {}
	if f.scenario.WaitsOnKubelet() {
		endHeadStart = f.headStart.take()
		t.Cleanup(endHeadStart)
	}
	if f.boot() != nil {
		// The run as a whole reports the cause, once.
		t.FailNow()
	}
	if !f.scenario.WaitsOnKubelet() {
		f.headStart.await()
	}
	f.leave = f.room.enter(f.scenario.Scenario)
	f.started = time.Now()
	f.run, f.err = driver.NewRun(f.scenario, f.env, uniqueName(f.scenario.Name), func() {
		endHeadStart()
		f.startOffline()
	})
	// The framework skips its own teardown after a fatal set-up.
	t.Cleanup(func() { f.end(t) })
	if f.err != nil {
		t.FailNow()
	}
	f.noteBegun(f.run)
}

// assess goes on after a wrong answer, so that one run shows all that is wrong. Only an error ends the scenario.
func (f *feature) assess(t *testing.T, i int) {
	if f.err = f.step(i); f.err != nil {
		defer t.FailNow()
	}
	result := f.result(judge.SoFar)
	if result.Reason == f.reported {
		return
	}
	f.reported = result.Reason
	f.saveEvidenceOnce()
	gomega.NewGomega(func(message string, _ ...int) { t.Error(message) }).Expect(result).To(beProved())
}

func (f *feature) step(i int) (err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("panic: %v", panicked)
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", f.scenario.Place(i), err)
		}
	}()
	return f.run.Step(f.ctx, i)
}

// saveEvidenceOnce keeps things as they were at the first fault, since later steps change them.
func (f *feature) saveEvidenceOnce() { f.evidence.Do(func() { f.saveEvidence(f.run) }) }

func (f *feature) end(t *testing.T) {
	seen, result := f.run.Timeline(), f.result(judge.Final)
	var err error
	if result.Outcome == report.Pass {
		err = f.keepRecordingCurrent(seen)
	}
	if result.Outcome != report.Pass || err != nil {
		f.saveEvidenceOnce()
	}
	if err := errors.Join(err, f.run.Close(f.ctx)); err != nil && result.Outcome == report.Pass {
		result.Outcome, result.Reason = report.Error, f.redact.Replace(err.Error())
	}
	f.leave()
	f.record(f.scenario.Scenario, result)
	if !t.Failed() {
		gomega.NewWithT(t).Expect(result).To(beProved())
	}
}

// result is the judge's result on the record as it stands, without the user's secrets.
func (f *feature) result(decide func(scenario.Scenario, timeline.Timeline) judge.Judgement) report.Result {
	seen := f.run.Timeline()
	judgement := decide(f.run.Scenario, seen)
	result := report.Result{
		Outcome: judgement.Outcome(), Reason: judgement.Reason, Steps: judgement.Steps, Advice: judgement.Advice,
		Seconds: time.Since(f.started).Seconds(), Timeline: moments(seen, f.report.Started, f.started),
	}
	if f.err != nil && result.Outcome == report.Fail {
		result.Reason += "\nThe scenario could not go on: " + f.err.Error()
	} else if f.err != nil {
		result.Outcome, result.Reason = report.Error, f.err.Error()
	}
	result.Reason = f.redact.Replace(result.Reason)
	for i, advice := range result.Advice {
		result.Advice[i] = f.redact.Replace(advice)
	}
	for i := range result.Steps {
		result.Steps[i].Message = f.redact.Replace(result.Steps[i].Message)
	}
	for i := range result.Timeline {
		result.Timeline[i].State = f.redact.Replace(result.Timeline[i].State)
		result.Timeline[i].Message = f.redact.Replace(result.Timeline[i].Message)
	}
	return result
}

// keepRecordingCurrent writes the recording if asked, and otherwise notices drift. Recordings are of the shipped
// scenarios and chart.
func (f *feature) keepRecordingCurrent(seen timeline.Timeline) error {
	if !f.isAsRecorded(f.Options) {
		return nil
	}
	recording := replay.Record(f.run.Scenario, seen)
	if f.Record != "" {
		return recording.Save(f.Record, f.scenario.Name)
	}
	return recording.Drift(f.scenario.Name)
}

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// uniqueName leaves room for a subject's name within a label's 63 characters.
func uniqueName(scenarioName string) string {
	stem := notInNames.ReplaceAllString(strings.ToLower(scenarioName), "-")
	return strings.Trim(stem[:min(len(stem), 28)], "-") + "-" + strings.ToLower(rand.Text()[:6])
}
