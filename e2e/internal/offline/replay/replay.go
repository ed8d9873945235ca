package replay

import (
	"fmt"
	"strconv"
	"time"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/model/judge"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
	"argohealth/e2e/internal/offline/conformance"
	"argohealth/lua"
)

// Replays are the shipped scenarios that have a recording.
type Replays []replay

type replay struct {
	scenario  scenario.Scenario
	recording Recording
}

// Load reads the checked-in recordings.
func Load() (Replays, error) {
	all, err := scenario.Shipped()
	if err != nil {
		return nil, err
	}
	var replays Replays
	for _, s := range all {
		recording, err := Shipped(s.Name)
		if err != nil {
			return nil, err
		}
		if len(recording) == 0 {
			continue
		}
		// Binding gives the fragments the number types of a Kubernetes object.
		if s, err = s.Bind("recorded", ""); err != nil {
			return nil, err
		}
		replays = append(replays, replay{s, recording})
	}
	return replays, nil
}

// Cases returns the recorded Pods for the offline suite, which cuts a failing one down to its cause.
func (replays Replays) Cases() []conformance.Case {
	var cases []conformance.Case
	for _, r := range replays {
		for _, frame := range r.recording {
			cases = append(cases, conformance.Case{
				Description: fmt.Sprintf("recorded in %s, step %d", r.scenario.Name, frame.Step),
				Object:      podstate.Unstructured(frame.Pod), Expected: podstate.Expect(frame.Pod),
			})
		}
	}
	return cases
}

// Judge gives a configuration's answers to the judge of the live suite, and names the scenarios that do not pass.
func (replays Replays) Judge(evaluator *evaluate.Evaluator) ([]string, error) {
	var broken []string
	for _, r := range replays {
		played, t, err := r.play(evaluator)
		if err != nil {
			return nil, fmt.Errorf("the recording of %s: %w", r.scenario.Name, err)
		}
		if judge.Final(played, t).Status != judge.Met {
			broken = append(broken, r.scenario.Name)
		}
	}
	return broken, nil
}

// play returns the recorded steps as a scenario, and the timeline that the evaluator gives them.
func (r replay) play(evaluator *evaluate.Evaluator) (played scenario.Scenario, t timeline.Timeline, err error) {
	script, _, _ := evaluator.PodCheck()
	epoch := timeline.Epoch{ThirdParty: script != lua.PodHealth}
	t.Subjects = map[string]timeline.Subject{}
	for _, frame := range r.recording {
		if frame.Step < 1 || frame.Step > len(r.scenario.Steps) {
			return played, t, fmt.Errorf("there is no step %d", frame.Step)
		}
		step := r.scenario.Steps[frame.Step-1]
		step.Parent, step.Application, step.Verify = "", nil, nil
		object := podstate.Unstructured(frame.Pod)
		object.SetResourceVersion(strconv.Itoa(frame.Step))
		version, err := timeline.NewVersion(object, time.Time{})
		if err != nil {
			return played, t, err
		}
		answer := evaluator.Health(version.Object)
		sighting := timeline.Sighting{
			Revision: version.Revision, Epoch: epoch, Health: scenario.Health(answer.Status), Message: answer.Message,
		}
		if answer.Status == "" {
			sighting.Health = scenario.None
		}
		subject := t.Subjects[step.Subject]
		subject.Versions, subject.Sightings = append(subject.Versions, version), append(subject.Sightings, sighting)
		t.Subjects[step.Subject] = subject
		t.Spans = append(t.Spans, timeline.Span{Epoch: epoch, From: version.Revision, To: version.Revision})
		played.Steps = append(played.Steps, step)
	}
	return played, t, nil
}
