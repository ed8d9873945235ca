package verify

import (
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/model/podstate"
)

// pod is a Pod of the cluster and all that is learnt about it.
type pod struct {
	*corev1.Pod
	// isMember is true for a worker, and for a Pod that is one but for the missing labels.
	isMember  bool
	missing   podstate.Selector
	expected  podstate.Expectation
	installed evaluate.Result
	tree      health.HealthStatusCode
}

func (p *pod) id() string { return p.Namespace + "/" + p.Name }

func (p *pod) role() string { return p.Labels[podstate.RoleLabel] }

func (p *pod) isOver() bool {
	return podstate.Finished(p.Pod) || p.DeletionTimestamp != nil
}

func (p *pod) worker() Worker {
	return Worker{
		Namespace: p.Namespace, Name: p.Name, Role: p.role(), MissingLabels: p.missing.String(),
		State: p.expected.State, Expected: p.expected.Status, Installed: p.installed.Status, Tree: p.tree,
	}
}

// whateverItsLabels takes any Pod but a hook for a worker.
var whateverItsLabels = podstate.Rules{Workers: []podstate.Selector{{}}}

func classify(listed []*corev1.Pod, selector podstate.Selector) []*pod {
	workerOwners := map[types.UID]bool{}
	for _, p := range listed {
		if len(selector.Missing(p.Labels)) == 0 {
			for _, owner := range p.OwnerReferences {
				workerOwners[owner.UID] = true
			}
		}
	}
	pods := make([]*pod, len(listed))
	for i, listed := range listed {
		p := &pod{Pod: listed, missing: selector.Missing(listed.Labels), expected: podstate.Expectation{
			State: podstate.NotWorker,
		}}
		p.isMember = whateverItsLabels.IsWorker(listed) &&
			(len(p.missing) == 0 || p.resemblesWorker(len(selector), workerOwners))
		if p.isMember {
			p.expected = whateverItsLabels.Expect(listed)
		}
		pods[i] = p
	}
	return pods
}

// resemblesWorker tells a worker that lacks labels from the orchestrator, a Job's Pod or a bystander.
func (p *pod) resemblesWorker(labelCount int, workerOwners map[types.UID]bool) bool {
	if p.Spec.RestartPolicy != corev1.RestartPolicyNever || p.isOver() {
		return false
	}
	matching := labelCount - len(p.missing)
	if len(p.OwnerReferences) == 0 {
		return matching > len(p.missing)
	}
	return slices.ContainsFunc(p.OwnerReferences, func(owner metav1.OwnerReference) bool {
		return owner.Kind == "ConfigMap" && (matching > 0 || workerOwners[owner.UID])
	})
}

// deploys reports whether the Application deploys to where workers are, or are expected.
func (app application) deploys(namespaces map[string]bool) bool {
	return namespaces[app.Spec.Destination.Namespace] ||
		slices.ContainsFunc(app.Status.Resources, func(r managedResource) bool { return namespaces[r.Namespace] })
}

func workerNamespaces(pods []*pod, bridgeNamespace string) map[string]bool {
	namespaces := map[string]bool{}
	if bridgeNamespace != "" {
		namespaces[bridgeNamespace] = true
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
