package replay

import (
	"fmt"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"argohealth/e2e/internal/evaluate"
	"argohealth/e2e/internal/judge"
	"argohealth/e2e/internal/report"
	"argohealth/e2e/internal/scenario"
	"argohealth/e2e/internal/timeline"
	"argohealth/lua"
)

// Result is what a replay of all recordings found.
type Result struct {
	Scenarios, Pods int
	// Failures has one line for each scenario that did not pass.
	Failures []string
}

// Run puts the recorded Pods to a configuration, and gives its answers to the judge of the live suite.
// It stops at a script that runs out of time, which would do so for every Pod.
func Run(evaluator *evaluate.Evaluator) (Result, error) {
	var result Result
	all, err := scenario.Shipped()
	if err != nil {
		return result, err
	}
	for _, s := range all {
		recording, err := Shipped(s.Name)
		if err != nil {
			return result, err
		}
		if len(recording) == 0 {
			continue
		}
		played, t, timedOut, err := recording.play(s, evaluator)
		if err != nil {
			return result, fmt.Errorf("the recording of %s: %w", s.Name, err)
		}
		result.Scenarios++
		result.Pods += len(t.Spans)
		if outcome, judgement := judge.Final(played, t); outcome != report.Pass {
			result.Failures = append(result.Failures, s.Name+": "+judgement.Reason)
		}
		if timedOut {
			break
		}
	}
	return result, nil
}

// play returns the recorded steps as a scenario, and the timeline that the evaluator gives them.
func (r Recording) play(s scenario.Scenario, evaluator *evaluate.Evaluator) (played scenario.Scenario, t timeline.Timeline, timedOut bool, err error) {
	// Binding gives the fragments the number types of a Kubernetes object.
	if s, err = s.Bind("recorded", ""); err != nil {
		return played, t, false, err
	}
	script, _, _ := evaluator.PodCheck()
	epoch := timeline.Epoch{ThirdParty: script != lua.PodHealth}
	t.Subjects = map[string]timeline.Subject{}
	for _, frame := range r {
		if frame.Step < 1 || frame.Step > len(s.Steps) {
			return played, t, false, fmt.Errorf("there is no step %d", frame.Step)
		}
		step := s.Steps[frame.Step-1]
		step.Parent, step.Application, step.Verify = "", nil, nil
		version, err := frame.version()
		if err != nil {
			return played, t, false, err
		}
		answer := evaluator.Health(version.Object)
		sighting := timeline.Sighting{Revision: version.Revision, Epoch: epoch, Health: scenario.Health(answer.Status), Message: answer.Message}
		if answer.Status == "" {
			sighting.Health = scenario.None
		}
		subject := t.Subjects[step.Subject]
		subject.Versions, subject.Sightings = append(subject.Versions, version), append(subject.Sightings, sighting)
		t.Subjects[step.Subject] = subject
		t.Spans = append(t.Spans, timeline.Span{Epoch: epoch, From: version.Revision, To: version.Revision})
		played.Steps = append(played.Steps, step)
		if answer.TimedOut() {
			return played, t, true, nil
		}
	}
	return played, t, false, nil
}

func (f Frame) version() (timeline.Version, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(f.Pod)
	if err != nil {
		return timeline.Version{}, err
	}
	object := &unstructured.Unstructured{Object: fields}
	object.SetResourceVersion(strconv.Itoa(f.Step))
	return timeline.NewVersion(object, time.Time{})
}
