// Package judge decides what a timeline proves about a scenario. It is pure:
// it never waits and never asks, so live runs and offline replays share it.
package judge

import (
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
	// Reason is empty if the status is Met.
	Reason string
	Steps  []report.Step
}

func (j *Judgement) note(status Status, format string, args ...any) {
	if status > j.Status {
		j.Status, j.Reason = status, fmt.Sprintf(format, args...)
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
	j := Judgement{Steps: []report.Step{}}
	answers := map[string]timeline.Sighting{}
	for i, span := range t.Spans {
		step := s.Steps[i]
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
		j.everyPair(name, t)
	}
	return j
}

// Final judges a scenario that is over. Only a scenario whose every step was proved passes.
func Final(s scenario.Scenario, t timeline.Timeline) Judgement {
	j := SoFar(s, t)
	if len(t.Spans) < len(s.Steps) {
		j.note(AwaitsArgo, "only %d of %d steps ran", len(t.Spans), len(s.Steps))
	}
	return j
}
