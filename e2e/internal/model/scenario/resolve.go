package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"argohealth/e2e/internal/model/podstate"
)

var minorVersion = regexp.MustCompile(`^[1-9]\d*\.(0|[1-9]\d*)$`)

// subjectFacts is what earlier steps have established about a subject.
type subjectFacts struct {
	pod, taken, judged, inSession bool
}

// reading walks the steps of one scenario in order.
type reading struct {
	subjects      map[string]*subjectFacts
	current       string
	installed     bool
	installsChart bool
}

// resolve fills in each step's subject and state, and refuses the steps that a
// schema cannot: those that could not run, or whose expectation would be ignored.
// The error begins with a line number.
func (s *Scenario) resolve(stepsLine int) error {
	r := reading{subjects: map[string]*subjectFacts{}}
	for i := range s.Steps {
		if err := r.step(&s.Steps[i]); err != nil {
			return fmt.Errorf("%d: step %d: %w", s.Steps[i].Line, i+1, err)
		}
	}
	asksArgo := func(step Step) bool { return step.Health != "" || step.Application != nil || step.Verify != nil }
	if !slices.ContainsFunc(s.Steps, asksArgo) {
		return fmt.Errorf("%d: no step has health, application or verify, so the scenario would prove nothing",
			stepsLine)
	}
	return nil
}

func (r *reading) step(step *Step) error {
	actions := count(step.Take != nil, step.Worker != nil, step.Pod != nil, step.Create != nil, step.Find != nil,
		step.Do != "",
		step.Signal != nil, step.Patch != nil, step.WriteStatus != nil, step.Install != nil, step.Configure != nil)
	if actions > 1 {
		return errors.New("has more than one action; give each its own step")
	}
	if err := r.introduce(step); err != nil {
		return err
	}
	subject := r.subjects[step.Subject]
	if subject != nil && !subject.pod && step.State == "" && (step.Health != "" || step.Matches != nil) {
		step.State = podstate.Exists
	}
	if actions == 0 && step.State == "" && step.Application == nil && step.Verify == nil {
		return errors.New("has no action and no state, application or verify")
	}
	usesSubject := step.State != "" || step.Signal != nil || step.Patch != nil || step.WriteStatus != nil ||
		step.Do != "" && step.Do != Uninstall
	if subject == nil && usesSubject {
		return errors.New("has no subject; start with take, worker, pod, create or find")
	}
	if subject == nil {
		subject = &subjectFacts{}
	}
	return errors.Join(r.action(step, subject), r.health(step, subject), r.application(step))
}

func (r *reading) introduce(step *Step) error {
	switch {
	case step.Subject != "":
	case step.Take != nil:
		step.Subject = cmp.Or(step.Take.Role, ownRole)
	case step.Worker != nil:
		step.Subject = "worker"
	case step.Pod != nil:
		step.Subject = "pod"
	case step.Introduces():
		return errors.New("needs a subject, to name the object by")
	default:
		step.Subject = r.current
	}
	r.current = step.Subject
	_, known := r.subjects[step.Subject]
	if !step.Introduces() {
		if !known && step.Subject != "" {
			return fmt.Errorf("no earlier step has the subject %q", step.Subject)
		}
		return nil
	}
	if known {
		return fmt.Errorf("the subject %q exists already; name this one with subject", step.Subject)
	}
	if step.Take != nil && step.Take.Replaces != "" {
		if replaced := r.subjects[step.Take.Replaces]; replaced == nil || !replaced.taken {
			return fmt.Errorf("no earlier step takes a worker as %q", step.Take.Replaces)
		}
	}
	isPod := step.Create == nil && step.Find == nil || step.Create["kind"] == "Pod" ||
		step.Find != nil && step.Find.Kind == "Pod"
	r.subjects[step.Subject] = &subjectFacts{pod: isPod, taken: step.Take != nil}
	return nil
}

func (r *reading) action(step *Step, subject *subjectFacts) error {
	if step.Install != nil {
		r.installed, r.installsChart = true, step.Install.Bridge != nil
	}
	subject.inSession = subject.inSession || step.Do == OpenSession || step.Do == Drain
	drivesPod := step.Signal != nil || step.Do != "" && step.Do != Delete && step.Do != Uninstall
	switch {
	case step.Create != nil && (step.Create["apiVersion"] == nil || step.Create["kind"] == nil):
		return errors.New("create needs apiVersion and kind")
	case step.Ownerless && !step.creates():
		return errors.New("ownerless goes with worker, pod or create")
	case step.WriteStatus != nil && subject.pod:
		return errors.New("only the kubelet writes a Pod's status")
	case drivesPod && !subject.pod:
		return fmt.Errorf("%s is not a Pod", step.Subject)
	case step.Install != nil && count(step.Install.Bridge != nil, step.Install.Objects != nil) != 1:
		return errors.New("install needs one of bridge and objects")
	case step.Do == Uninstall && !r.installed:
		return errors.New("uninstall needs an earlier install")
	case step.Do == EndSession && !subject.inSession:
		return errors.New("end-session needs an earlier open-session or drain")
	case step.Configure != nil && step.Configure.PodCheck == NoCheck &&
		(len(step.Configure.With)+len(step.Configure.Over) > 0 || step.Configure.Kubectl):
		return errors.New("podCheck: none installs nothing of ours, so it goes with set alone")
	}
	subject.inSession = subject.inSession && step.Do != EndSession
	return nil
}

func (r *reading) health(step *Step, subject *subjectFacts) error {
	switch {
	case step.State == "" && (step.Health != "" || step.Reason != "" || step.Matches != nil):
		return errors.New("needs a state: Kubernetes is asked before Argo")
	case step.Health == "" && (step.Message != "" || step.Parent != "" || step.HealthFrom != nil):
		return errors.New("message, parent and healthFrom need health")
	case !subject.pod && (step.Reason != "" || step.State != "" && !podstate.FitsAnyKind(step.State)):
		return fmt.Errorf("%s is not a Pod, so it has no reason and its state is exists, deleting or gone",
			step.Subject)
	case step.State == podstate.Gone && step.Health != "":
		return errors.New("an object that is gone has no health")
	case step.Health == Unchanged && !subject.judged:
		return errors.New("health: Unchanged needs an earlier step with the subject's health")
	}
	for minor, health := range step.HealthFrom {
		if !minorVersion.MatchString(minor) || health == Unchanged {
			return fmt.Errorf(`healthFrom: %q must be a minor version such as "3.5", with a status`, minor)
		}
	}
	subject.judged = subject.judged || step.Health != ""
	return nil
}

func (r *reading) application(step *Step) error {
	if step.Verify != nil && !r.installsChart {
		return errors.New("verify needs an earlier install of bridge")
	}
	app := step.Application
	if app == nil {
		return nil
	}
	if app.Operation+app.Sync+app.Health == "" && app.Prunes == nil {
		return errors.New("application expects nothing")
	}
	for _, name := range app.Prunes {
		if r.subjects[name] == nil {
			return fmt.Errorf("prunes: no earlier step has the subject %q", name)
		}
	}
	return nil
}

func count(conditions ...bool) int {
	return len(slices.DeleteFunc(conditions, func(holds bool) bool { return !holds }))
}
