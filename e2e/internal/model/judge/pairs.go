package judge

import (
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"

	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
)

// everyPair holds each answer about a Pod to the rules, so that a wrong one between two steps fails too.
func (j *Judgement) everyPair(name string, t timeline.Timeline) {
	subject := t.Subjects[name]
	for _, sighting := range subject.Sightings {
		version, known := subject.VersionAt(sighting.Revision)
		if !known || !t.Held(sighting.Epoch) || version.Pod == nil || !sighting.Epoch.FollowsRules {
			continue
		}
		expected := podstate.Expect(version.Pod)
		if sighting.Health == scenario.Health(expected.Status) || toleratedWhileSettling(version, sighting) {
			continue
		}
		wasReady := slices.ContainsFunc(subject.Versions, func(earlier timeline.Version) bool {
			return earlier.Revision < version.Revision && podstate.Holds(podstate.Ready, earlier.Pod)
		})
		if expected.State == podstate.Drain && !wasReady {
			// One version alone cannot tell the two apart.
			expected.State = podstate.Start
		}
		if j.Status != Contradicted {
			j.Steps = append(j.Steps, report.Step{
				State: expected.State, Role: subject.Role, Subject: name,
				Expected: string(expected.Status), Observed: string(sighting.Health), Message: sighting.Message,
			})
		}
		j.note(Contradicted, "%s, state %s (%s): expected %s, Argo said %s",
			describe(name, subject), expected.State, version.Describe(), expected.Status, quote(sighting))
		return
	}
}

// toleratedWhileSettling lets a third party's check give either the last or the next answer for a
// worker between its exit and its final phase. The table does not cover that
// moment, and Argo shows it only sometimes, so insisting would be a flaky failure.
func toleratedWhileSettling(version timeline.Version, sighting timeline.Sighting) bool {
	pod := version.Pod
	if !sighting.Epoch.ThirdParty || !podstate.IsWorker(pod) || !podstate.Settling(pod) {
		return false
	}
	next := health.HealthStatusHealthy
	if podstate.ExitedBadly(pod) {
		next = health.HealthStatusDegraded
	}
	return sighting.Health == scenario.Health(next) ||
		sighting.Health == scenario.Health(health.HealthStatusProgressing)
}
