package suite

import (
	"cmp"
	"context"

	"golang.org/x/sync/semaphore"
	"k8s.io/apimachinery/pkg/api/resource"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/capacity"
	"argohealth/e2e/internal/live/driver"
	"argohealth/e2e/internal/model/scenario"
)

// standInPods are an orchestrator and a worker of each role.
const standInPods = 3

// podsOf estimates the Pods that a scenario runs at once. Any object counts, since it may own one.
func podsOf(s scenario.Scenario) int {
	subjects, installed := 0, 0
	for _, step := range s.Steps {
		switch {
		case step.Install != nil:
			installed = max(installed, cmp.Or(len(step.Install.Objects), standInPods))
		case step.Introduces() && step.Find == nil && (step.Take == nil || installed == 0):
			subjects++
		}
	}
	return max(subjects+installed, 1)
}

// demand returns the Pods of the largest scenario, and of all together.
func demand(scenarios []driver.Resolved) (largest, total int) {
	for _, s := range scenarios {
		largest, total = max(largest, podsOf(s.Scenario)), total+podsOf(s.Scenario)
	}
	return largest, total
}

// room makes scenarios take turns where the node cannot run all their Pods at once.
type room struct {
	size int
	free *semaphore.Weighted
}

func newRoom(log *progress.Log, available capacity.Room, scenarios []driver.Resolved) room {
	if _, total := demand(scenarios); total > available.Pods && available.Bound != "" {
		log.Printf("  the scenarios will take turns, %d Pods at a time, because %s", available.Pods, available.Bound)
	}
	return room{available.Pods, semaphore.NewWeighted(int64(available.Pods))}
}

// enter waits for room. It needs no context: when the run is aborted, the scenarios ahead end at once.
func (r room) enter(s scenario.Scenario) (leave func()) {
	pods := int64(min(podsOf(s), r.size))
	_ = r.free.Acquire(context.Background(), pods)
	return func() { r.free.Release(pods) }
}

// parseNodeMemory returns bytes, or 0 for no limit.
func parseNodeMemory(text string) (int64, error) {
	if text == "" {
		return 0, nil
	}
	quantity, err := resource.ParseQuantity(text)
	if err == nil && quantity.CmpInt64(capacity.MiB) >= 0 && quantity.CmpInt64(capacity.MiB<<30) < 0 {
		return quantity.Value(), nil
	}
	return 0, exit.BadInputf("--node-memory: %q is not an amount of memory such as 2Gi or 2500Mi", text)
}
