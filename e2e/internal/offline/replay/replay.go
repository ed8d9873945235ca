package replay

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/model/judge"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/podgen"
	"argohealth/scenarios"
)

// Pods returns every recorded Pod.
func Pods() (pods []podgen.Described, err error) {
	files, err := scenarios.Recorded.ReadDir("recorded")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		name := strings.TrimSuffix(file.Name(), ".json")
		recording, err := Shipped(name)
		if err != nil {
			return nil, err
		}
		for _, frame := range recording {
			pods = append(pods, podgen.Described{
				Description: fmt.Sprintf("recorded in %s, step %d", name, frame.Step), Pod: frame.Pod,
			})
		}
	}
	return pods, nil
}

// Failing gives a configuration's answers to the judge of the live suite, and names the scenarios that do not pass.
func Failing(evaluator *evaluate.Evaluator, strict bool) ([]string, error) {
	all, err := scenario.Shipped(workload.Defaults())
	if err != nil {
		return nil, err
	}
	var failing []string
	for _, s := range all {
		played, t, err := play(s, evaluator)
		if err != nil {
			return nil, fmt.Errorf("the recording of %s: %w", s.Name, err)
		}
		if t.Strict = strict; judge.Final(played, t).Status != judge.Met {
			failing = append(failing, s.Name)
		}
	}
	return failing, nil
}

// play returns the recorded steps as a scenario, and the timeline that the evaluator gives them.
func play(
	s scenario.Scenario, evaluator *evaluate.Evaluator,
) (played scenario.Scenario, t timeline.Timeline, err error) {
	recording, err := Shipped(s.Name)
	if err == nil {
		s, err = s.Bind("recorded", "")
	}
	if err != nil {
		return played, t, err
	}
	script, _, _ := evaluator.PodCheck()
	epoch := timeline.Epoch{FollowsRules: true, ThirdParty: !argocm.IsShipped(script)}
	played.File, played.IsShipped, t.Rules, t.Subjects = s.File, true, workload.Defaults().Rules(),
		map[string]timeline.Subject{}
	for _, frame := range recording {
		if frame.Step < 1 || frame.Step > len(s.Steps) {
			return played, t, fmt.Errorf("there is no step %d", frame.Step)
		}
		step := s.Steps[frame.Step-1]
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
