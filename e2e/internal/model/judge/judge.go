// Package judge decides what a timeline proves about a scenario. It is pure:
// it never waits and never asks, so live runs and offline replays share it.
package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
)

// Status is how far the steps that have begun are proved. The worst status of any step wins.
type Status int

// The statuses, from best to worst.
const (
	// Met: every expectation of every step so far holds.
	Met Status = iota
	// AwaitsArgo: Kubernetes showed the state, and Argo has not shown a version in that state.
	AwaitsArgo
	// AwaitsKubernetes: the subject has not been in the state.
	AwaitsKubernetes
	// Unprovable: the evidence can no longer come. That is no fault of the check.
	Unprovable
	// Contradicted: Argo gave a wrong answer.
	Contradicted
)

// Judgement is a status with its grounds.
type Judgement struct {
	Status Status
	// Reason is empty if the status is Met. It has a line for each wrong answer.
	Reason string
	// Advice has a line for each answer that is wrong only by our advice.
	Advice []string
	Steps  []report.Step
	// Last is the status of the last step alone, by which a driver knows when to go on.
	Last Status
	// Awaited is what that step waits for.
	Awaited string

	scenario scenario.Scenario
	timeline timeline.Timeline
	// step is the index of the one being judged.
	step int
	// judged has the place in Steps of each answer that was found wrong, so that none is reported twice.
	judged map[answer]int
}

// answer is a subject's wrong health in one state.
type answer struct {
	subject            string
	expected, observed scenario.Health
}

func (j *Judgement) note(status Status, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if j.step == len(j.timeline.Spans)-1 && status > j.Last {
		j.Last, j.Awaited = status, text
	}
	j.worsen(status, j.scenario.Place(j.step)+": "+text)
}

func (j *Judgement) worsen(status Status, reason string) {
	switch {
	case status > j.Status:
		j.Status, j.Reason = status, reason
	case status == Contradicted:
		j.Reason += "\n" + reason
	}
}

// Outcome is a pass only if everything is proved, and a failure only if Argo gave a wrong answer.
func (j Judgement) Outcome() report.Outcome {
	switch j.Status {
	case Met:
		return report.Pass
	case Contradicted:
		return report.Fail
	default:
		return report.Error
	}
}

// SoFar judges the steps that have begun, and every pair of a Pod version and Argo's answer to it.
func SoFar(s scenario.Scenario, t timeline.Timeline) Judgement {
	j := Judgement{Steps: []report.Step{}, scenario: s, timeline: t, judged: map[answer]int{}}
	answers := map[string]timeline.Sighting{}
	for i, span := range t.Spans {
		step := s.Steps[i]
		j.step = i
		if step.State != "" {
			j.state(step, span, t.Subjects[step.Subject], answers)
		}
		if step.Application != nil {
			j.application(*step.Application, span.Application)
		}
		if step.Verify != nil {
			j.diagnosis(*step.Verify, span.Diagnosis)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(t.Subjects)) {
		j.everyPair(name)
	}
	return j
}

// Final judges a scenario that is over. Only a scenario whose every step was proved passes.
func Final(s scenario.Scenario, t timeline.Timeline) Judgement {
	j := SoFar(s, t)
	if len(t.Spans) < len(s.Steps) {
		j.worsen(AwaitsArgo, fmt.Sprintf("only %d of %d steps ran", len(t.Spans), len(s.Steps)))
		j.listNotRun()
	}
	return j
}

// listNotRun adds the expectations that were never come to, so that a report shows what the scenario was to prove.
func (j *Judgement) listNotRun() {
	// The workers of a scenario's own installation have no role in the worker table.
	roles, installed := map[string]string{}, false
	for i, step := range j.scenario.Steps {
		installed = installed || step.Install != nil
		if step.Take != nil && !installed {
			roles[step.Subject] = j.scenario.Workload.RoleName(cmp.Or(step.Take.Role, j.scenario.Role))
		}
		if i >= len(j.timeline.Spans) && step.Health != "" {
			j.Steps = append(j.Steps, report.Step{
				State: step.Label(), Role: roles[step.Subject], Subject: step.Subject, Expected: string(step.Health),
				NotRun: true,
			})
		}
	}
}
