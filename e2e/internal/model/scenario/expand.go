package scenario

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	kubejson "k8s.io/apimachinery/pkg/util/json"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/workload"
)

// ownRole names the subject of a take without a role, until the role is known.
const ownRole = "${own role}"

// For returns the scenario as it runs for some workloads: once, once for each of them or of their roles, or not at all.
func (s Scenario) For(workloads workload.List) (expanded []Scenario, err error) {
	if s.OnlyFor != "" {
		only, given := workloads.Named(s.OnlyFor)
		if !given || s.ForEach == "" && !s.fits(only) {
			return nil, nil
		}
		workloads = workload.List{only}
	}
	if s.ForEach == "" {
		i := slices.IndexFunc(workloads, s.fits)
		if i < 0 {
			return nil, exit.BadInputf("%s: takes a worker in a role that is not one of %s", s.File, workloads)
		}
		workloads = workloads[i : i+1]
	}
	for _, w := range workloads {
		roles := w.DrivenRoles()
		if s.ForEach != EachRole {
			roles = roles[:1]
		}
		for _, role := range roles {
			one, err := s.as(w, role)
			if err != nil {
				return nil, err
			}
			expanded = append(expanded, one)
		}
	}
	return expanded, nil
}

// fits reports whether a workload can have each role that the scenario takes by name.
func (s Scenario) fits(w workload.Workload) bool {
	return !slices.ContainsFunc(s.Steps, func(step Step) bool {
		return step.Take != nil && step.Take.Role != "" && !slices.Contains(w.Roles, step.Take.Role)
	})
}

func (s Scenario) as(w workload.Workload, role string) (Scenario, error) {
	labels, err := json.Marshal(w.WorkerLabels(role, "${id}"))
	if err != nil {
		return Scenario{}, err
	}
	pairs := []string{`"${workerLabels}"`, string(labels), ownRole, cmp.Or(role, "taken")}
	if s.ForEach != "" {
		pairs = append(pairs, "${role}", w.RoleName(role))
	}
	s, err = s.replaced(pairs...)
	s.Workload, s.Role = w, role
	switch {
	case s.ForEach == EachRole:
		s.Name = strings.ReplaceAll(w.RoleName(role), "/", "-") + "-" + s.Name
	case s.ForEach == EachWorkload && !w.IsDefault():
		s.Name = w.Name + "-" + s.Name
	}
	return s, err
}

// replaced returns a deep copy with pairs of texts replaced in its JSON form. Its fragments have the number types of a
// Kubernetes object.
func (s Scenario) replaced(pairs ...string) (Scenario, error) {
	encoded, err := json.Marshal(s)
	if err != nil {
		return Scenario{}, err
	}
	copied := Scenario{Name: s.Name, File: s.File, IsShipped: s.IsShipped, Workload: s.Workload, Role: s.Role}
	if err := kubejson.Unmarshal([]byte(strings.NewReplacer(pairs...).Replace(string(encoded))), &copied); err != nil {
		return Scenario{}, exit.BadInputf("%s: %w", s.File, err)
	}
	for i := range copied.Steps {
		copied.Steps[i].Line = s.Steps[i].Line
	}
	return copied, nil
}
