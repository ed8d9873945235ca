package judge_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"argohealth/e2e/internal/model/judge"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
	"argohealth/e2e/internal/model/workload"
)

const lifecycle = `
claim: The table holds.
profile: core
steps:
  - {take: {role: session}, state: start, health: Progressing}
  - {do: start, state: ready, health: Healthy, message: ready}
  - {do: drain, state: drain, health: Progressing}
  - {do: end-session, state: complete, health: Healthy}
`

// The revisions of the worker in goodRun.
const (
	pending timeline.Revision = iota + 1
	starting
	ready
	draining
	exited
	completed
)

var epoch = timeline.Epoch{Number: 1, FollowsRules: true}

func worker(
	t *testing.T, revision timeline.Revision, phase corev1.PodPhase, isReady corev1.ConditionStatus,
	state corev1.ContainerState,
) timeline.Version {
	t.Helper()
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&corev1.Pod{
		APIVersion: "v1", Kind: "Pod",
		Name: "w1", ResourceVersion: strconv.Itoa(int(revision)),
		Labels: map[string]string{
			"app.kubernetes.io/managed-by": "bridge-orchestrator", "bridge.role": "session",
			"bridge.worker_id": "1",
		},
		Spec: corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever},
		Status: corev1.PodStatus{
			Phase:             phase,
			Conditions:        []corev1.PodCondition{{Type: corev1.PodReady, Status: isReady}},
			ContainerStatuses: []corev1.ContainerStatus{{Name: "main", State: state}},
		},
	})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	version, err := timeline.NewVersion(&unstructured.Unstructured{Object: fields}, time.Time{})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return version
}

type run struct {
	timeline.Track
	spans []timeline.Span
}

func goodRun(t *testing.T) *run {
	t.Helper()
	running, ended := corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}, corev1.ContainerState{
		Terminated: &corev1.ContainerStateTerminated{},
	}
	r := &run{spans: []timeline.Span{
		{Epoch: epoch, From: pending, To: pending}, {Epoch: epoch, From: pending, To: ready},
		{Epoch: epoch, From: ready, To: draining}, {Epoch: epoch, From: draining, To: completed},
	}}
	r.Versions = []timeline.Version{
		worker(t, pending, corev1.PodPending, "False", corev1.ContainerState{}),
		worker(t, starting, corev1.PodRunning, "False", running),
		worker(t, ready, corev1.PodRunning, "True", running),
		worker(t, draining, corev1.PodRunning, "False", running),
		worker(t, exited, corev1.PodRunning, "False", ended),
		worker(t, completed, corev1.PodSucceeded, "False", ended),
	}
	for i, health := range []scenario.Health{
		"Progressing", "Progressing", "Healthy", "Progressing", "Progressing", "Healthy",
	} {
		r.Sightings = append(r.Sightings,
			timeline.Sighting{Revision: timeline.Revision(i + 1), Epoch: epoch, Health: health, Message: "ready"})
	}
	return r
}

func (r *run) answer(revision timeline.Revision) *timeline.Sighting { return &r.Sightings[revision-1] }

// hide makes a sighting one of a version that was never recorded.
func (r *run) hide(revisions ...timeline.Revision) {
	for _, revision := range revisions {
		r.answer(revision).Revision = 99
	}
}

func (r *run) thirdParty() {
	for i := range r.Sightings {
		r.Sightings[i].Epoch.ThirdParty = true
	}
	for i := range r.spans {
		r.spans[i].Epoch.ThirdParty = true
	}
}

func final(t *testing.T, text string, record timeline.Timeline) (report.Outcome, judge.Judgement) {
	t.Helper()
	s, err := scenario.Parse("test.yaml", []byte(text))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	record.Rules = workload.Defaults().Rules()
	s.Workload = workload.Default()
	s.IsShipped = !strings.Contains(text, "# a user's own")
	judgement := judge.Final(s, record)
	return judgement.Outcome(), judgement
}

func (r *run) timeline() timeline.Timeline {
	return timeline.Timeline{
		Subjects: map[string]timeline.Subject{"session": {Role: "session", Track: r.Track}}, Spans: r.spans,
	}
}

func TestVerdictOnAWorkersLife(t *testing.T) {
	for name, test := range map[string]struct {
		change  func(*run)
		outcome report.Outcome
		reason  string
	}{
		"all is right":                       {func(*run) {}, report.Pass, ""},
		"Argo skips versions between states": {func(r *run) { r.hide(starting, exited) }, report.Pass, ""},
		"a wrong answer to a state": {func(r *run) { r.answer(ready).Health = "Progressing" },
			report.Fail, "session worker w1, state ready: expected Healthy, Argo said Progressing"},
		"no health is not Healthy": {func(r *run) {
			r.answer(completed).Health = scenario.None
		}, report.Fail, "Argo said None"},
		"a flash of Degraded between steps": {func(r *run) {
			r.answer(exited).Health = "Degraded"
		}, report.Fail, "Argo said Degraded"},
		"Healthy before it is ready": {func(r *run) {
			r.answer(starting).Health = "Healthy"
		}, report.Fail, "state start (Running): expected Progressing"},
		"a stale Progressing for the drain": {func(r *run) { r.hide(draining) }, report.Error, "too brief to observe"},
		"a stale Healthy for the end": {func(r *run) {
			r.hide(completed)
		}, report.Error, "has not shown that version"},
		"an absent node": {func(r *run) { r.Sightings = nil }, report.Error, "has not shown"},
		"an answer under another configuration": {func(r *run) { r.answer(completed).Epoch.Number = 2 },
			report.Error, "has not shown that version"},
		"a wrong answer under another configuration": {func(r *run) {
			r.answer(exited).Health, r.answer(exited).Epoch.Number = "Degraded", 2
		},
			report.Pass, ""},
		"Kubernetes never gets there": {func(r *run) { r.Versions = r.Versions[:draining] },
			report.Error, "has not reached the state complete in Kubernetes"},
		"a step that never ran": {func(r *run) { r.spans = r.spans[:3] }, report.Error, "only 3 of 4 steps"},
		"a wrong answer outweighs a lost environment": {func(r *run) {
			r.answer(ready).Health, r.spans = "Degraded", r.spans[:2]
		},
			report.Fail, "expected Healthy"},
		"our own wording": {func(r *run) {
			r.answer(ready).Message = "up"
		}, report.Fail, `a message with "ready"`},
		"a third party's wording": {func(r *run) { r.thirdParty(); r.answer(ready).Message = "up" }, report.Pass, ""},
		"a third party that is early with the final answer": {func(r *run) {
			r.thirdParty()
			r.answer(exited).Health = "Healthy"
		},
			report.Pass, ""},
		"a third party that is wrong while the Pod settles": {func(r *run) {
			r.thirdParty()
			r.answer(exited).Health = "Degraded"
		},
			report.Fail, "Argo said Degraded"},
	} {
		t.Run(name, func(t *testing.T) {
			g, r := NewWithT(t), goodRun(t)
			test.change(r)
			outcome, judgement := final(t, lifecycle, r.timeline())
			g.Expect(outcome).To(Equal(test.outcome), judgement.Reason)
			g.Expect(judgement.Reason).To(ContainSubstring(test.reason))
			agrees := Satisfy(func(step report.Step) bool {
				return step.Expected == step.Observed && step.Role == "session"
			})
			if outcome == report.Pass {
				g.Expect(judgement.Steps).To(And(HaveLen(4), HaveEach(agrees)))
			}
		})
	}
}

func TestUnchangedComparesStatusAndMessageAcrossConfigurations(t *testing.T) {
	const text = `
claim: Stock Argo agrees.
profile: core
steps:
  - {take: {role: session}, state: complete, health: Healthy}
  - {configure: {podCheck: none}, state: complete, health: Unchanged}
`
	stock := timeline.Epoch{Number: 2}
	for answer, expected := range map[timeline.Sighting]report.Outcome{
		{Health: "Healthy", Message: "ready"}:     report.Pass,
		{Health: "Healthy", Message: "different"}: report.Fail,
		{Health: "Degraded", Message: "ready"}:    report.Fail,
	} {
		r := goodRun(t)
		answer.Revision, answer.Epoch = completed, stock
		r.Sightings = append(r.Sightings, answer)
		r.spans = []timeline.Span{{Epoch: epoch, From: pending, To: completed}, {Epoch: stock, From: completed}}
		outcome, judgement := final(t, text, r.timeline())
		NewWithT(t).Expect(outcome).To(Equal(expected), judgement.Reason)
	}
}

func TestApplicationAndDiagnosis(t *testing.T) {
	const text = `
claim: Both are compared.
profile: core
steps:
  - install: {bridge: {}}
    application: {operation: Running, prunes: []}
    verify: {causes: [dead-key]}
`
	running, deadKey := &scenario.Application{Operation: "Running", Sync: "Synced"}, &timeline.Diagnosis{
		ExitCode: 1, Causes: []string{"dead-key"},
	}
	for name, test := range map[string]struct {
		span    timeline.Span
		outcome report.Outcome
	}{
		"right":       {timeline.Span{Application: running, Diagnosis: deadKey}, report.Pass},
		"unread":      {timeline.Span{Diagnosis: deadKey}, report.Error},
		"undiagnosed": {timeline.Span{Application: running}, report.Error},
		"ended": {
			timeline.Span{Application: &scenario.Application{Operation: "Succeeded"}, Diagnosis: deadKey}, report.Fail,
		},
		"prunes": {timeline.Span{Application: &scenario.Application{
			Operation: "Running", Prunes: []string{"a"},
		}, Diagnosis: deadKey}, report.Fail},
		"a second cause": {timeline.Span{Application: running, Diagnosis: &timeline.Diagnosis{
			ExitCode: 1, Causes: []string{"dead-key", "no-override"},
		}}, report.Fail},
		"exit 0": {timeline.Span{
			Application: running, Diagnosis: &timeline.Diagnosis{Causes: []string{"dead-key"}},
		}, report.Fail},
	} {
		outcome, judgement := final(t, text, timeline.Timeline{Spans: []timeline.Span{test.span}})
		NewWithT(t).Expect(outcome).To(Equal(test.outcome), "%s: %s", name, judgement.Reason)
	}
}

func TestEveryWrongAnswerIsNamedWithItsPlace(t *testing.T) {
	r := goodRun(t)
	r.answer(ready).Health, r.answer(completed).Health = "Degraded", "Progressing"
	_, judgement := final(t, lifecycle, r.timeline())
	NewWithT(t).Expect(strings.Split(judgement.Reason, "\n")).To(HaveExactElements(
		HavePrefix("test.yaml:6: step 2: session worker w1, state ready"), HavePrefix("test.yaml:8: step 4:")))
}

func TestAUsersOwnMessageIsNeverIgnored(t *testing.T) {
	r := goodRun(t)
	r.thirdParty()
	r.answer(ready).Message = "up"
	outcome, _ := final(t, lifecycle+"# a user's own", r.timeline())
	NewWithT(t).Expect(outcome).To(Equal(report.Fail))
}

func TestWhatOnlyTheShippedCheckAddsIsAdvice(t *testing.T) {
	const text = "claim: It holds.\nprofile: core\nsteps: [{take: {role: session}, state: waiting, health: Degraded}]\n"
	stuck := corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "CreateContainerConfigError"}}
	for name, test := range map[string]struct {
		health             scenario.Health
		thirdParty, strict bool
		own                string
		outcome            report.Outcome
	}{
		"as the guide says":     {"Progressing", true, false, "", report.Pass},
		"with --strict":         {"Progressing", true, true, "", report.Fail},
		"the shipped check":     {"Progressing", false, false, "", report.Fail},
		"in a user's scenario":  {"Progressing", true, false, "# a user's own", report.Fail},
		"against the guide too": {"Healthy", true, false, "", report.Fail},
	} {
		g, r := NewWithT(t), &run{spans: []timeline.Span{{Epoch: epoch, From: 1}}}
		r.Versions = []timeline.Version{worker(t, 1, corev1.PodPending, "False", stuck)}
		r.Sightings = []timeline.Sighting{{Revision: 1, Epoch: epoch, Health: test.health}}
		if test.thirdParty {
			r.thirdParty()
		}
		record := r.timeline()
		record.Strict = test.strict
		outcome, judgement := final(t, text+test.own, record)
		g.Expect(outcome).To(Equal(test.outcome), name)
		g.Expect(len(judgement.Advice) == 1 && judgement.Steps[0].Advice).To(Equal(outcome == report.Pass), name)
	}
}

// Whether Argo shows a Pod before the configuration changes is a race, so it must not decide anything.
func TestAPodThatIsOnlyBeingSetUpIsNotJudged(t *testing.T) {
	const text = "claim: It holds.\nprofile: core\n" +
		"steps: [{take: {role: session}}, {configure: {podCheck: none}, state: complete, health: Healthy}]"
	r, stock := goodRun(t), timeline.Epoch{Number: 2}
	r.answer(ready).Health, r.answer(completed).Epoch = "Degraded", stock
	r.spans = []timeline.Span{{Epoch: epoch, From: pending, To: pending}, {Epoch: stock, From: ready}}
	outcome, judgement := final(t, text, r.timeline())
	NewWithT(t).Expect(outcome).To(Equal(report.Pass), judgement.Reason)
}

func TestAWrongStepPointsToEachSuchAnswer(t *testing.T) {
	g, r := NewWithT(t), goodRun(t)
	r.answer(ready).Message = "up"
	r.answer(draining).Health, r.answer(exited).Health = "Degraded", "Degraded"
	// Of the answers to one version, the report shows those under the scenario's own configurations.
	r.Sightings = append([]timeline.Sighting{
		{Revision: exited, Epoch: timeline.Epoch{Number: 2}, Health: "Healthy"},
		{Revision: exited, Epoch: epoch, Health: "Progressing"},
	}, r.Sightings...)
	_, judgement := final(t, lifecycle, r.timeline())
	wrong := slices.DeleteFunc(judgement.Steps, func(step report.Step) bool { return !step.IsWrong() })
	g.Expect(wrong).To(HaveExactElements(
		And(HaveField("Mismatch", "message"), HaveField("Faults", []report.Answer{{ResourceVersion: "3"}})),
		And(HaveField("Observed", "Degraded"),
			HaveField("Faults", []report.Answer{{ResourceVersion: "4"}, {ResourceVersion: "5", Earlier: 1}})),
	))
}

func TestAScenarioThatEndsEarlyListsWhatItWasToProve(t *testing.T) {
	g := NewWithT(t)
	_, judgement := final(t, lifecycle, timeline.Timeline{})
	g.Expect(judgement.Steps).
		To(And(HaveLen(4), HaveEach(And(HaveField("NotRun", true), HaveField("Role", "session")))))

	own := strings.Replace(lifecycle, "steps:\n", "steps:\n  - {install: {bridge: {}}}\n", 1)
	_, judgement = final(t, own, timeline.Timeline{})
	g.Expect(judgement.Steps).To(And(HaveLen(4), HaveEach(HaveField("Role", ""))))
}
