package verify

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	corev1 "k8s.io/api/core/v1"

	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/workload"
)

// startingTime is how long a worker may be unready before it counts against its pool.
const startingTime = 2 * time.Minute

// tally is a Pool and what the findings about it need.
type tally struct {
	Pool
	// alive have not ended, and stalled are those of them that have been unready for longer than startingTime.
	alive, stalled int
	degraded       []string
}

// poolFaults holds a phrase for each pool that has a fault.
type poolFaults struct{ empty, short, failing []string }

func (e examination) examinePools(d *Diagnosis, members []*pod) {
	var faults poolFaults
	for _, w := range e.workloads {
		own := slices.DeleteFunc(slices.Clone(members), func(p *pod) bool { return p.workload.Name != w.Name })
		if len(own) == 0 && (w.StandingPool || e.minReady[""] > 0) {
			faults.empty = append(faults.empty, fmt.Sprintf("no Pod in %s has the labels %s",
				cmp.Or(e.workerNamespace, "any namespace"), w.Selector()))
		}
		tallies := e.count(w, own)
		for _, t := range tallies {
			d.Pools = append(d.Pools, t.Pool)
			e.judgePool(&faults, w, t, tallies)
		}
	}
	for _, role := range slices.Sorted(maps.Keys(e.minReady)) {
		if role != "" && !slices.ContainsFunc(d.Pools, func(p Pool) bool { return p.Role == role }) {
			faults.empty = append(faults.empty, "no worker has the role "+role)
		}
	}
	const fix = "Read the workers' events and the log of the orchestrator or operator that makes them."
	if len(faults.empty) > 0 {
		d.find(EmptyPool, fmt.Sprintf("No worker is ready: %s.%s", some(faults.empty), d.healthyRegardless()),
			fix+" If you run no workers of a role on purpose, name the others with --role.")
	}
	if len(faults.short) > 0 {
		d.find(ShortPool, fmt.Sprintf("Too few workers are ready: %s.%s", some(faults.short), d.healthyRegardless()),
			fix+" --min-ready sets how many are enough.")
	}
	if len(faults.failing) > 0 {
		d.find(FailingPool, fmt.Sprintf("Workers are Degraded: %s.%s",
			some(faults.failing), d.healthyRegardless()), fix)
	}
}

// count returns a workload's pools in order, with an empty one wherever a role that must stand has no worker.
func (e examination) count(w workload.Workload, members []*pod) []*tally {
	tallies := map[Pool]*tally{}
	of := func(namespace, role string) *tally {
		key := Pool{Workload: w.Name, Namespace: namespace, Role: role}
		if tallies[key] == nil {
			tallies[key] = &tally{Pool: key}
		}
		return tallies[key]
	}
	for _, p := range members {
		for _, role := range w.Roles {
			if w.StandingPool {
				of(p.Namespace, role)
			}
		}
		t := of(p.Namespace, p.role())
		t.Workers++
		if !p.isOver() {
			t.alive++
		}
		switch {
		case p.expected.State == podstate.Ready:
			t.Ready++
		case p.expected.Status == health.HealthStatusDegraded:
			t.Degraded++
			t.degraded = append(t.degraded, fmt.Sprintf("%s: %s", p.id(), p.expected.Message))
		case !p.isOver() && time.Since(unreadySince(p.Pod)) > timeout.Scaled(startingTime):
			t.stalled++
		}
	}
	return slices.SortedFunc(maps.Values(tallies), func(a, b *tally) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Role, b.Role))
	})
}

func unreadySince(p *corev1.Pod) time.Time {
	for _, condition := range p.Status.Conditions {
		if condition.Type == corev1.PodReady && !condition.LastTransitionTime.IsZero() {
			return condition.LastTransitionTime.Time
		}
	}
	return cmp.Or(p.CreationTimestamp.Time, time.Now())
}

func (e examination) judgePool(faults *poolFaults, w workload.Workload, t *tally, all []*tally) {
	least := cmp.Or(e.minReady[t.Role], e.minReady[""])
	// A worker that has lost its role label could belong to any pool of its namespace.
	isStray := func(other *tally) bool { return other.Role == "" && len(w.Roles) > 0 }
	unsure := isStray(t) || slices.ContainsFunc(all, func(other *tally) bool {
		return isStray(other) && other.Namespace == t.Namespace && other.Ready > 0
	})
	summary := fmt.Sprintf("%s has %d ready of %d", strings.TrimSuffix(t.Namespace+"/"+t.Role, "/"), t.Ready, t.Workers)
	switch {
	case unsure:
	case t.Ready == 0 && (w.StandingPool || least > 0):
		if len(t.degraded) > 0 {
			summary += " (" + t.degraded[0] + ")"
		}
		faults.empty = append(faults.empty, summary)
		return
	case t.Ready < least:
		faults.short = append(faults.short, fmt.Sprintf("%s, and needs %d", summary, least))
	// Workers with neither a pool nor a probe are jobs, which may queue for as long as they like.
	case least == 0 && 2*t.stalled > t.alive && (w.StandingPool || w.ReadinessProbe):
		faults.short = append(faults.short,
			fmt.Sprintf("%s, and %d have not been ready for over %s", summary, t.stalled,
				timeout.Scaled(startingTime)))
	}
	faults.failing = append(faults.failing, t.degraded...)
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
