// Package judge decides what a timeline proves about a scenario. It is pure:
// it never waits and never asks, so live runs and offline replays share it.
package judge

import (
	"fmt"
	"maps"
	"slices"

	"argohealth/e2e/internal/report"
	"argohealth/e2e/internal/scenario"
	"argohealth/e2e/internal/timeline"
)

// Standing is how far the steps that have begun are proved. The worst standing of any step wins.
type Standing int

// The standings, from best to worst.
const (
	// Met: every expectation of every step so far holds.
	Met Standing = iota
	// AwaitsArgo: Kubernetes showed the state, and Argo has not shown a version in that state.
	AwaitsArgo
	// AwaitsKubernetes: the subject has not been in the state.
	AwaitsKubernetes
	// Unprovable: the evidence can no longer come. That is no fault of the check.
	Unprovable
	// Contradicted: Argo gave a wrong answer.
	Contradicted
)

// Judgement is a standing with its grounds.
type Judgement struct {
	Standing Standing
	// Reason is empty if the standing is Met.
	Reason string
	Steps  []report.Step
}

func (j *Judgement) note(standing Standing, format string, args ...any) {
	if standing > j.Standing {
		j.Standing, j.Reason = standing, fmt.Sprintf(format, args...)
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
func Final(s scenario.Scenario, t timeline.Timeline) (report.Outcome, Judgement) {
	j := SoFar(s, t)
	if len(t.Spans) < len(s.Steps) {
		j.note(AwaitsArgo, "only %d of %d steps ran", len(t.Spans), len(s.Steps))
	}
	switch j.Standing {
	case Met:
		return report.Pass, j
	case Contradicted:
		return report.Fail, j
	default:
		return report.Error, j
	}
}
