package verify

import (
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/workload"
)

// pod is a Pod of the cluster and all that is learnt about it.
type pod struct {
	*corev1.Pod
	// isMember is true for a worker, and for a Pod that is one but for the missing labels.
	isMember  bool
	workload  workload.Workload
	missing   podstate.Selector
	expected  podstate.Expectation
	installed evaluate.Result
	tree      health.HealthStatusCode
}

func (p *pod) id() string { return p.Namespace + "/" + p.Name }

func (p *pod) role() string { return p.Labels[p.workload.RoleLabel] }

func (p *pod) isOver() bool {
	return podstate.Finished(p.Pod) || p.DeletionTimestamp != nil
}

func (p *pod) worker() Worker {
	return Worker{
		Namespace: p.Namespace, Name: p.Name, Workload: p.workload.Name, Role: p.role(),
		MissingLabels: p.missing.String(),
		State:         p.expected.State, Expected: p.expected.Status, Installed: p.installed.Status, Tree: p.tree,
	}
}

// whateverItsLabels takes any Pod but a hook for a worker.
var whateverItsLabels = podstate.Rules{Workers: []podstate.Selector{{}}}

// classify gives each Pod to the first workload whose labels it has, or else to the first that it resembles.
func classify(listed []*corev1.Pod, workloads workload.List) []*pod {
	pods := make([]*pod, len(listed))
	for i, listed := range listed {
		pods[i] = &pod{Pod: listed, expected: podstate.Expectation{State: podstate.NotWorker}}
	}
	for _, w := range workloads {
		selector, workerOwners := w.Selector(), map[types.UID]bool{}
		for _, p := range listed {
			if len(selector.Missing(p.Labels)) == 0 {
				for _, owner := range p.OwnerReferences {
					workerOwners[owner.UID] = true
				}
			}
		}
		for _, p := range pods {
			candidate := pod{Pod: p.Pod, isMember: true, workload: w, missing: selector.Missing(p.Labels)}
			fits := len(candidate.missing) == 0 && (!p.isMember || len(p.missing) > 0) ||
				!p.isMember && candidate.resemblesWorker(selector, workerOwners)
			if fits && whateverItsLabels.IsWorker(p.Pod) {
				candidate.expected = whateverItsLabels.Expect(p.Pod)
				*p = candidate
			}
		}
	}
	return pods
}

// resemblesWorker tells a worker that lacks labels from the orchestrator, a Job's Pod or a bystander.
func (p *pod) resemblesWorker(selector podstate.Selector, workerOwners map[types.UID]bool) bool {
	if p.Spec.RestartPolicy != corev1.RestartPolicyNever || p.isOver() {
		return false
	}
	matching := len(selector) - len(p.missing)
	// A label that tells siblings apart, such as a head from its workers, has not been lost.
	for key := range p.missing {
		if p.Labels[key] != "" && matching == 0 {
			return false
		}
	}
	if len(p.OwnerReferences) == 0 {
		return matching > len(p.missing)
	}
	return slices.ContainsFunc(p.OwnerReferences, func(owner metav1.OwnerReference) bool {
		return p.workload.Owner != nil && owner.Kind == p.workload.Owner.Kind &&
			(matching > 0 || workerOwners[owner.UID])
	})
}

// deploys reports whether the Application deploys to where workers are, or are expected.
func (app application) deploys(namespaces map[string]bool) bool {
	return namespaces[app.Spec.Destination.Namespace] ||
		slices.ContainsFunc(app.Status.Resources, func(r managedResource) bool { return namespaces[r.Namespace] })
}

func workerNamespaces(pods []*pod, workerNamespace string) map[string]bool {
	namespaces := map[string]bool{}
	if workerNamespace != "" {
		namespaces[workerNamespace] = true
	}
	for _, p := range pods {
		if p.isMember {
			namespaces[p.Namespace] = true
		}
	}
	return namespaces
}

// narrow keeps the Applications that manage the owners of the workers, if that is all of them: the user
// of the Argo CD server may have no right to read the others that share the namespace.
func narrow(applications []application, pods []*pod) []application {
	managers := map[managedResource]int{}
	for i, app := range applications {
		for _, resource := range app.Status.Resources {
			if other, shared := managers[resource]; shared && other != i {
				return applications // the same name in two clusters
			}
			managers[resource] = i
		}
	}
	needed := map[int]bool{}
	for _, p := range pods {
		if !p.isMember {
			continue
		}
		root := managedResource{"Pod", p.Namespace, p.Name}
		if len(p.OwnerReferences) > 0 {
			root.Kind, root.Name = p.OwnerReferences[0].Kind, p.OwnerReferences[0].Name
		}
		manager, managed := managers[root]
		if !managed {
			return applications
		}
		needed[manager] = true
	}
	if len(needed) == 0 {
		return applications
	}
	var narrowed []application
	for i, app := range applications {
		if needed[i] {
			narrowed = append(narrowed, app)
		}
	}
	return narrowed
}
