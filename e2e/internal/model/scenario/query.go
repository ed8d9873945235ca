package scenario

import (
	"fmt"
	"maps"
	"slices"

	"golang.org/x/mod/semver"
)

// Place names the file, line and number of step i.
func (s Scenario) Place(i int) string {
	return fmt.Sprintf("%s:%d: step %d", s.File, s.Steps[i].Line, i+1)
}

// NeedsStandIn reports whether the scenario installs a stand-in of its own.
func (s Scenario) NeedsStandIn() bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool {
		return step.Install != nil && step.Install.Bridge != nil
	})
}

// IsAboutWorkers reports whether the scenario has a worker among its subjects.
func (s Scenario) IsAboutWorkers() bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool { return step.Take != nil || step.Worker != nil })
}

// WaitsOnKubelet reports whether the scenario needs one of the kubelet's 10 s timers to run out after a container has
// started.
func (s Scenario) WaitsOnKubelet() bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool {
		return step.Reason == "Evicted" || step.Reason == "CrashLoopBackOff"
	})
}

// Bind returns a copy of the scenario for one run: ${id} is replaced, and
// healthFrom is resolved for an Argo CD version such as v3.5.2.
func (s Scenario) Bind(id, argoVersion string) (Scenario, error) {
	bound, err := s.replaced("${id}", id)
	for i := range bound.Steps {
		step := &bound.Steps[i]
		for _, minor := range slices.SortedFunc(maps.Keys(step.HealthFrom), compareMinors) {
			if semver.Compare(semver.MajorMinor(argoVersion), "v"+minor) >= 0 {
				step.Health = step.HealthFrom[minor]
			}
		}
	}
	return bound, err
}

func compareMinors(a, b string) int { return semver.Compare("v"+a, "v"+b) }

// IsDefault reports whether the setup is the check under test as Bridge's guide installs it.
func (s Setup) IsDefault() bool {
	return s.PodCheck == "" && len(s.With)+len(s.Over)+len(s.Set) == 0 && !s.Kubectl
}

// Introduces reports whether the step brings a new subject into the scenario.
func (s Step) Introduces() bool {
	return s.Take != nil || s.Find != nil || s.creates()
}

func (s Step) creates() bool { return s.Worker != nil || s.Pod != nil || s.Create != nil }

// Label names the step's state in reports.
func (s Step) Label() string {
	if s.Reason != "" {
		return s.State + "/" + s.Reason
	}
	return s.State
}
