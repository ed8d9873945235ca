// Package obstacle ends a long wait early when the cluster already shows why it will not end well.
package obstacle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/model/podstate"
)

// Obstacle is a cause that makes a wait hopeless once it has lasted for its Patience.
type Obstacle struct {
	// ID stays the same while the Cause is reworded.
	ID, Cause string
	Patience  time.Duration
}

const (
	lookEvery = 2 * time.Second
	// Brief is for what a scheduler or a volume's binding can still cure.
	Brief = 10 * time.Second
	// Long is for a program that may be waiting for its database or its leader's lease.
	Long = 45 * time.Second
)

// Watch returns a context that ends with the cause once an obstacle has lasted.
func Watch(ctx context.Context, find func(context.Context) []Obstacle) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		since := map[string]time.Time{}
		for looks := time.Tick(lookEvery); ; {
			select {
			case <-ctx.Done():
				return
			case now := <-looks:
				present := map[string]time.Time{}
				for _, o := range find(ctx) {
					present[o.ID] = cmp.Or(since[o.ID], now)
					if now.Sub(present[o.ID]) >= timeout.Scaled(o.Patience) {
						cancel(errors.New(o.Cause))
					}
				}
				since = present
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}

// OfPod returns what keeps a Pod from becoming ready, if Kubernetes says.
func OfPod(pod *corev1.Pod) (found []Obstacle) {
	add := func(id string, patience time.Duration, format string, args ...any) {
		who := "the Pod " + pod.Namespace + "/" + pod.Name
		found = append(found, Obstacle{who + id, who + fmt.Sprintf(format, args...), patience})
	}
	if podstate.Finished(pod) || pod.DeletionTimestamp != nil {
		return nil
	}
	for _, condition := range pod.Status.Conditions {
		if condition.Reason == corev1.PodReasonUnschedulable {
			add("", Brief, " cannot be scheduled: %s", condition.Message)
		}
	}
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		switch waiting := c.State.Waiting; {
		case podstate.HasImageError(c):
			add(c.Name, Brief, " cannot get the image %s (%s); see --load-image", c.Image, waiting.Reason)
		case waiting != nil && strings.HasPrefix(waiting.Reason, "CreateContainer"):
			add(c.Name, Long, " cannot start its container %s: %s", c.Name, waiting.Message)
		case !c.Ready && c.RestartCount > 2 && c.LastTerminationState.Terminated != nil:
			add(c.Name, Long, " keeps crashing: its container %s exited with code %d",
				c.Name, c.LastTerminationState.Terminated.ExitCode)
		}
	}
	return found
}
