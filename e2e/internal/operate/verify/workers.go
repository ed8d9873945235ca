package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	corev1 "k8s.io/api/core/v1"

	"argohealth/e2e/internal/model/podstate"
)

func (e examination) examineWorkers(d *Diagnosis, pods []*pod) {
	members := slices.DeleteFunc(slices.Clone(pods), func(p *pod) bool { return !p.isMember })
	var unlabelled, unprobed, partlyProbed []string
	for _, p := range members {
		if len(p.missing) > 0 {
			unlabelled = append(unlabelled, fmt.Sprintf("%s lacks %s", p.id(), p.missing))
		}
		switch container := mainContainer(p.Pod); {
		case p.isOver():
		case container.ReadinessProbe == nil:
			unprobed = append(unprobed, p.id())
		case container.StartupProbe == nil || container.LivenessProbe == nil:
			partlyProbed = append(partlyProbed, p.id())
		}
	}
	const replace = " An upgrade leaves existing workers as they are: let them turn over, or delete them one at a time."
	if len(unlabelled) > 0 {
		d.find(MissingWorkerLabel,
			fmt.Sprintf("The check does not take these for workers, so they stay Progressing: %s.", some(unlabelled)),
			fmt.Sprintf("Workers need the labels %s. Upgrade the chart, and look for a policy that strips labels.%s",
				e.selector, replace))
	}
	if len(unprobed) > 0 {
		d.find(NoProbes, fmt.Sprintf(
			"Without a readiness probe these look Ready and Healthy while they start or drain: %s.", some(unprobed)),
			"Upgrade to a chart whose workers have startup, readiness and liveness probes."+replace)
	}
	if len(partlyProbed) > 0 {
		d.notef("These workers lack a startup or a liveness probe: %s.", some(partlyProbed))
	}
	e.examinePools(d, members)
}

// mainContainer is the one that kubectl would pick, so that an injected sidecar's probes do not count.
func mainContainer(p *corev1.Pod) corev1.Container {
	var main corev1.Container
	for i, container := range p.Spec.Containers {
		if i == 0 || container.Name == p.Annotations["kubectl.kubernetes.io/default-container"] {
			main = container
		}
	}
	return main
}

func (e examination) examinePools(d *Diagnosis, members []*pod) {
	type poolKey struct{ namespace, role string }
	pools := map[poolKey]*Pool{}
	degraded := map[poolKey][]string{}
	// A ready worker that has lost its role label could belong to any pool of its namespace.
	readyWithoutRole := map[string]bool{}
	for _, p := range members {
		key := poolKey{p.Namespace, p.role()}
		for _, role := range append([]string{key.role}, e.roles...) {
			if pools[poolKey{p.Namespace, role}] == nil {
				pools[poolKey{p.Namespace, role}] = &Pool{Namespace: p.Namespace, Role: role}
			}
		}
		pools[key].Workers++
		switch {
		case p.expected.State == podstate.Ready:
			pools[key].Ready++
			readyWithoutRole[p.Namespace] = readyWithoutRole[p.Namespace] || key.role == ""
		case p.expected.Status == health.HealthStatusDegraded:
			pools[key].Degraded++
			degraded[key] = append(degraded[key], fmt.Sprintf("%s: %s", p.id(), p.expected.Message))
		}
	}
	for _, pool := range pools {
		d.Pools = append(d.Pools, *pool)
	}
	slices.SortFunc(d.Pools, func(a, b Pool) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Role, b.Role))
	})

	var empty, failing []string
	if len(members) == 0 {
		empty = append(empty, fmt.Sprintf("no Pod in %s has the labels %s",
			cmp.Or(e.bridgeNamespace, "any namespace"), e.selector))
	}
	for _, pool := range d.Pools {
		reasons := degraded[poolKey{pool.Namespace, pool.Role}]
		if pool.Ready > 0 || readyWithoutRole[pool.Namespace] || pool.Role == "" && len(e.roles) > 0 {
			failing = append(failing, reasons...)
			continue
		}
		summary := fmt.Sprintf("%s has 0 ready of %d", strings.TrimSuffix(pool.Namespace+"/"+pool.Role, "/"),
			pool.Workers)
		if len(reasons) > 0 {
			summary += " (" + reasons[0] + ")"
		}
		empty = append(empty, summary)
	}

	const fix = "Read the workers' events and the orchestrator's log."
	if len(empty) > 0 {
		d.find(EmptyPool, fmt.Sprintf("No worker is ready: %s.%s", some(empty), d.healthyRegardless()),
			fix+" If you run no workers of a role on purpose, name the others with --role.")
	}
	if len(failing) > 0 {
		d.find(FailingPool, fmt.Sprintf("Workers are Degraded: %s.%s", some(failing), d.healthyRegardless()), fix)
	}
}

func (d *Diagnosis) healthyRegardless() string {
	for _, app := range d.Applications {
		if app.Health == string(health.HealthStatusHealthy) {
			return fmt.Sprintf(
				" Application %s is Healthy all the same, because workers never count toward its health.", app.Name)
		}
	}
	return ""
}
