package judge

import (
	"fmt"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"

	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
)

// everyPair holds each answer about a Pod to the rules, so that a wrong one between two steps fails too.
func (j *Judgement) everyPair(name string) {
	subject := j.timeline.Subjects[name]
	for i, sighting := range subject.Sightings {
		version, known := subject.VersionAt(sighting.Revision)
		if !known || sighting.Stalled || version.Pod == nil || !sighting.Epoch.FollowsRules {
			continue
		}
		step, asks := j.stepOf(name, sighting)
		expected := j.timeline.Rules.Expect(version.Pod)
		wrong := answer{name, scenario.Health(expected.Status), sighting.Health}
		// Argo shows these versions only sometimes, so advice on them is left to the offline suite, which always sees
		// it.
		if !asks || miss(expected, sighting) != podstate.Failure {
			continue
		}
		fault := j.locate(subject, i)
		if reported, ok := j.judged[wrong]; ok {
			if row := &j.Steps[reported]; !slices.Contains(row.Faults, fault) {
				row.Faults = append(row.Faults, fault)
			}
			continue
		}
		j.judged[wrong] = len(j.Steps)
		wasReady := slices.ContainsFunc(subject.Versions, func(earlier timeline.Version) bool {
			return earlier.Revision < version.Revision && podstate.Holds(podstate.Ready, earlier.Pod)
		})
		if expected.State == podstate.Drain && !wasReady {
			// One version alone cannot tell the two apart.
			expected.State = podstate.Start
		}
		j.Steps = append(j.Steps, report.Step{
			State: expected.State, Role: subject.Role, Subject: name,
			Expected: string(expected.Status), Observed: string(sighting.Health), Message: sighting.Message,
			Faults: []report.Answer{fault},
		})
		j.worsen(Contradicted, fmt.Sprintf("%s: %s, state %s (%s): expected %s, Argo said %s", j.scenario.Place(step),
			describe(name, subject), expected.State, version.Describe(), expected.Status, quote(sighting)))
	}
}

// stepOf returns the step during which a version came about, and whether the scenario asks for any health under that
// configuration. If it does not, it is only setting its Pods up, and what Argo shows of that is a matter of timing.
func (j *Judgement) stepOf(name string, sighting timeline.Sighting) (step int, asks bool) {
	step = -1
	for i, span := range j.timeline.Spans {
		if span.Epoch != sighting.Epoch {
			continue
		}
		planned := j.scenario.Steps[i]
		asks = asks || planned.Health != ""
		if step < 0 || planned.Subject == name && span.From <= sighting.Revision {
			step = i
		}
	}
	return step, asks
}

// miss weighs an answer by the rules. Only another team's check has their leeway.
func miss(expected podstate.Expectation, sighting timeline.Sighting) podstate.Miss {
	status := health.HealthStatusCode(sighting.Health)
	if !sighting.Epoch.ThirdParty && status != expected.Status {
		return podstate.Failure
	}
	return expected.Miss(status)
}
