package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"argohealth/e2e/internal/model/podstate"
	"argohealth/manifests/workloads"
)

// Selector is the labels that every worker has.
func (w Workload) Selector() podstate.Selector { return podstate.SelectorOf(w.Labels) }

// IsDefault reports whether the workload has the default one's name, which reports leave unsaid.
func (w Workload) IsDefault() bool { return w.Name == workloads.Default }

// Namespace is where a run installs the workload.
func (w Workload) Namespace() string { return cmp.Or(w.Install.Namespace, w.Name) }

// OnStandIn reports whether the workload names no build of its own.
func (w Workload) OnStandIn() bool { return w.Install.Chart == "" && len(w.Install.Manifests) == 0 }

// DrivenRoles returns the roles, or for a workload without any the empty one, which fits every worker.
func (w Workload) DrivenRoles() []string {
	if len(w.Roles) == 0 {
		return []string{""}
	}
	return w.Roles
}

// RoleName tells a role apart from those of other workloads, as in kuberay/small. The default one's stand alone.
func (w Workload) RoleName(role string) string {
	if w.IsDefault() && role != "" {
		return role
	}
	return strings.TrimSuffix(w.Name+"/"+role, "/")
}

// Workers returns a test of whether a Pod is a worker in that role.
func (w Workload) Workers(role string) func(*corev1.Pod) bool {
	rules := List{w}.Rules()
	return func(pod *corev1.Pod) bool {
		return (role == "" || pod.Labels[w.RoleLabel] == role) && rules.IsWorker(pod)
	}
}

// WorkerLabels returns the labels of a worker in that role. id is the value of those that may have any.
func (w Workload) WorkerLabels(role, id string) map[string]string {
	labels := w.Selector()
	for key, value := range labels {
		labels[key] = cmp.Or(value, id)
	}
	if role != "" {
		labels[w.RoleLabel] = role
	}
	return labels
}

// MainContainer is the one that the workload names, or else the one that kubectl would pick.
func (w Workload) MainContainer(pod *corev1.Pod) corev1.Container {
	containers := pod.Spec.Containers
	for _, name := range []string{w.Container, pod.Annotations["kubectl.kubernetes.io/default-container"]} {
		if i := slices.IndexFunc(containers, func(c corev1.Container) bool { return c.Name == name }); i >= 0 {
			return containers[i]
		}
	}
	if len(containers) == 0 {
		return corev1.Container{}
	}
	return containers[0]
}

// List is the workloads that share one check.
type List []Workload

// Rules hold a check to the workers of all of them.
func (l List) Rules() (rules podstate.Rules) {
	for _, w := range l {
		rules.Workers = append(rules.Workers, w.Selector())
	}
	return rules
}

// Named returns the workload of that name.
func (l List) Named(name string) (Workload, bool) {
	for _, w := range l {
		if w.Name == name {
			return w, true
		}
	}
	return Workload{}, false
}

// String gives each workload with its labels.
func (l List) String() string {
	described := make([]string, len(l))
	for i, w := range l {
		described[i] = fmt.Sprintf("%s (%s)", w.Name, w.Selector())
	}
	return strings.Join(described, ", ")
}
