package judge

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
)

// state judges one step's subject: Kubernetes first, then Argo. answers holds each subject's last proved answer.
func (j *Judgement) state(
	step scenario.Step, span timeline.Span, subject timeline.Subject, answers map[string]timeline.Sighting,
) {
	row := report.Step{State: step.Label(), Subject: step.Subject, Expected: string(step.Health)}
	defer func() { j.Steps = append(j.Steps, row) }()
	switch step.Health {
	case "":
		row.Expected = step.State
	case scenario.Unchanged:
		row.Expected = string(answers[step.Subject].Health)
	}
	if step.Health != "" && span.Epoch.FollowsRules {
		row.Role, row.Held = subject.Role, span.Held
	}
	who := describe(step.Subject, subject)
	proves := func(v timeline.Version) bool { return span.Covers(v.Revision) && v.Satisfies(step) }

	if !slices.ContainsFunc(subject.Versions, proves) {
		j.awaitKubernetes(step, span, subject, who)
		return
	}
	if step.Health == "" {
		row.Observed = step.State
		return
	}
	previous := answers[step.Subject]
	for i, sighting := range subject.Sightings {
		version, known := subject.VersionAt(sighting.Revision)
		if !known || sighting.Stalled || sighting.Epoch != span.Epoch || !proves(version) {
			continue
		}
		row.Observed, row.Message = string(sighting.Health), sighting.Message
		answers[step.Subject] = sighting
		mismatch, wrong := j.disagreement(step, scenario.Health(row.Expected), previous, sighting, version)
		if wrong == "" {
			continue
		}
		row.Mismatch, row.Faults = mismatch, []report.Answer{j.locate(subject, i)}
		wrong = fmt.Sprintf("%s, state %s: %s", who, row.State, wrong)
		if row.Advice = j.isAdvice(row, sighting, version); row.Advice {
			j.Advice = append(j.Advice, j.scenario.Place(j.step)+": "+wrong)
		} else {
			j.judged[answer{step.Subject, scenario.Health(row.Expected), sighting.Health}] = len(j.Steps)
			j.note(Contradicted, "%s", wrong)
		}
		return
	}
	if row.Observed == "" {
		j.awaitArgo(step, span, subject, who)
	}
}

func (j *Judgement) awaitKubernetes(step scenario.Step, span timeline.Span, subject timeline.Subject, who string) {
	if len(subject.Versions) == 0 {
		j.note(AwaitsKubernetes, "%s has not appeared in Kubernetes", who)
		return
	}
	status, latest := AwaitsKubernetes, subject.Latest()
	endedOtherwise := latest.Ended() && !podstate.FitsAnyKind(step.State) &&
		!latest.Satisfies(scenario.Step{State: step.State})
	if span.Covers(latest.Revision) && (latest.Gone || endedOtherwise) {
		status = Unprovable
	}
	j.note(status, "%s has not reached the state %s in Kubernetes; it is %s", who, step.Label(), latest.Describe())
}

func (j *Judgement) awaitArgo(step scenario.Step, span timeline.Span, subject timeline.Subject, who string) {
	passedOver := slices.ContainsFunc(subject.Sightings, func(s timeline.Sighting) bool {
		version, known := subject.VersionAt(s.Revision)
		return known && s.Epoch == span.Epoch && s.Revision >= span.From && version.Ended()
	})
	if latest := subject.Latest(); latest.Gone || passedOver && !latest.Satisfies(step) {
		j.note(Unprovable, "%s left the state %s before Argo's tree showed it: too brief to observe", who, step.Label())
		return
	}
	j.note(AwaitsArgo, "%s is in the state %s, but Argo's tree has not shown that version of it", who, step.Label())
}

// isAdvice reports whether a shipped scenario expects more than the rules require of this check.
func (j *Judgement) isAdvice(row report.Step, sighting timeline.Sighting, version timeline.Version) bool {
	return j.scenario.IsShipped && !j.timeline.Strict && row.Observed != row.Expected && version.Pod != nil &&
		sighting.Epoch.FollowsRules && miss(j.timeline.Rules.Expect(version.Pod), sighting) != podstate.Failure
}

// disagreement says what is wrong with an answer, if anything is, and names the part unless that is the health.
func (j *Judgement) disagreement(
	step scenario.Step, expected scenario.Health, previous, sighting timeline.Sighting, version timeline.Version,
) (part, wrong string) {
	// The messages in the shipped scenarios are the shipped check's. Those in a user's are always theirs to hold.
	judgesWording := !j.scenario.IsShipped || version.Pod == nil ||
		!sighting.Epoch.ThirdParty && !(step.Health == scenario.Unchanged && previous.Epoch.ThirdParty)
	switch {
	case sighting.Health != expected:
		return "", fmt.Sprintf("expected %s, Argo said %s", expected, quote(sighting))
	case judgesWording && !strings.Contains(sighting.Message, step.Message):
		return "message", fmt.Sprintf("expected a message with %q, Argo said %s", step.Message, quote(sighting))
	case judgesWording && step.Health == scenario.Unchanged && sighting.Message != previous.Message:
		return "message", fmt.Sprintf("expected %s as before, Argo said %s", quote(previous), quote(sighting))
	case step.Parent != "" && sighting.Parent != step.Parent:
		return "parent", fmt.Sprintf("expected a %s as its parent in the tree, found %q", step.Parent, sighting.Parent)
	}
	return "", ""
}

// locate finds a subject's sighting in the report's timeline, which leaves out those under other scenarios' epochs.
func (j *Judgement) locate(subject timeline.Subject, sighting int) report.Answer {
	revision := subject.Sightings[sighting].Revision
	found := report.Answer{ResourceVersion: strconv.FormatUint(uint64(revision), 10)}
	for _, earlier := range subject.Sightings[:sighting] {
		if earlier.Revision == revision && j.timeline.Held(earlier.Epoch) {
			found.Earlier++
		}
	}
	return found
}

func quote(sighting timeline.Sighting) string {
	if sighting.Message == "" {
		return string(sighting.Health)
	}
	return fmt.Sprintf("%s (%q)", sighting.Health, sighting.Message)
}

func describe(name string, subject timeline.Subject) string {
	if len(subject.Versions) == 0 {
		return name
	}
	object := subject.Latest().Object
	if subject.Role != "" {
		return subject.Role + " worker " + object.GetName()
	}
	return object.GetKind() + " " + object.GetName()
}
