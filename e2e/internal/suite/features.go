package suite

import (
	"context"
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"
	"sigs.k8s.io/e2e-framework/pkg/env"
	"sigs.k8s.io/e2e-framework/pkg/envconf"
	"sigs.k8s.io/e2e-framework/pkg/features"

	"argohealth/e2e/internal/driver"
	"argohealth/e2e/internal/judge"
	"argohealth/e2e/internal/replay"
	"argohealth/e2e/internal/report"
	"argohealth/e2e/internal/timeline"
)

// maxScenariosAtOnce keeps the Pods of all running scenarios within what one node takes.
const maxScenariosAtOnce = 128

// test runs each scenario as a feature, and each of its steps as an assessment.
func (s *suite) test(t *testing.T) {
	all := make([]features.Feature, len(s.scenarios))
	for i, plan := range s.scenarios {
		f := &feature{suite: s, plan: plan}
		builder := features.New(plan.Name).WithLabel("profile", plan.Profile).Setup(step(f.begin))
		for i, planned := range plan.Steps {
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
	plan    driver.Plan
	run     *driver.Run
	started time.Time
	// err is what stopped the scenario early.
	err error
}

func (f *feature) begin(t *testing.T) {
	if f.Chart != "" && f.plan.NeedsStandIn() {
		const reason = "needs a Bridge of its own, which only the stand-in chart can give it"
		f.record(f.plan.Scenario, report.Result{Outcome: report.Skip, Reason: reason})
		t.Skip(reason)
	}
	podStarted := func() {}
	if f.plan.WaitsOnKubelet() {
		podStarted = f.headStart.take()
		t.Cleanup(podStarted)
	}
	if f.boot() != nil {
		// The run as a whole reports the cause, once.
		t.FailNow()
	}
	if !f.plan.WaitsOnKubelet() {
		f.headStart.await()
	}
	f.slots <- struct{}{}
	f.started = time.Now()
	f.run, f.err = driver.NewRun(f.plan, f.live.Cluster, uniqueName(f.plan.Name), podStarted)
	// The framework skips its own teardown after a fatal set-up.
	t.Cleanup(func() { f.end(t) })
	f.expectNoError(t)
}

func (f *feature) assess(t *testing.T, i int) {
	defer func() {
		if panicked := recover(); panicked != nil {
			f.err = fmt.Errorf("panic: %v", panicked)
		}
		f.expectNoError(t)
	}()
	if err := f.run.Step(f.ctx, i); err != nil {
		f.err = fmt.Errorf("step %d: %w", i+1, err)
	}
}

// expectNoError compares text, because gomega would print an error's fields, and those are not redacted.
func (f *feature) expectNoError(t *testing.T) {
	problem := ""
	if f.err != nil {
		problem = f.redact.Replace(f.err.Error())
	}
	gomega.NewWithT(t).Expect(problem).To(gomega.BeEmpty())
}

func (f *feature) end(t *testing.T) {
	ctx, cancel := context.WithTimeout(f.ctx, cleanupTimeout)
	defer cancel()
	seen := f.run.Timeline()
	result := f.judge(seen)
	if result.Outcome != report.Pass {
		f.saveEvidence(ctx, f.run, seen)
	}
	if err := f.run.Close(ctx); err != nil && result.Outcome == report.Pass {
		result.Outcome, result.Reason = report.Error, "cleaning up: "+err.Error()
	}
	<-f.slots
	f.record(f.plan.Scenario, result)
	if !t.Failed() {
		gomega.NewWithT(t).Expect(result.Outcome).To(gomega.Equal(report.Pass), f.redact.Replace(result.Reason))
	}
}

func (f *feature) judge(seen timeline.Timeline) report.Result {
	outcome, judgement := judge.Final(f.run.Scenario, seen)
	result := report.Result{
		Outcome: outcome, Reason: judgement.Reason, Steps: judgement.Steps,
		Seconds: time.Since(f.started).Seconds(), Timeline: moments(seen, f.report.Started, f.started),
	}
	err := f.err
	if err == nil && outcome == report.Pass {
		err = f.keepRecordingCurrent(seen)
	}
	if err != nil && outcome != report.Fail {
		result.Outcome, result.Reason = report.Error, err.Error()
	}
	return result
}

// keepRecordingCurrent writes the recording if asked, and otherwise notices drift. Recordings are of the shipped scenarios and chart.
func (f *feature) keepRecordingCurrent(seen timeline.Timeline) error {
	if f.Scenarios+f.Chart+f.Values != "" {
		return nil
	}
	recording := replay.Record(f.run.Scenario, seen)
	if f.Record != "" {
		return recording.Save(f.Record, f.plan.Name)
	}
	return recording.Drift(f.plan.Name)
}

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// uniqueName leaves room for a subject's name within a label's 63 characters.
func uniqueName(scenarioName string) string {
	stem := notInNames.ReplaceAllString(strings.ToLower(scenarioName), "-")
	return strings.Trim(stem[:min(len(stem), 28)], "-") + "-" + strings.ToLower(rand.Text()[:6])
}
