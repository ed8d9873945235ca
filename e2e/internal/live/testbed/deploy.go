package testbed

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/live/obstacle"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/scenario"
)

// Deploy installs the builds and the Fixtures Application, unless a kept cluster has them, and clears what a killed run
// left.
func (tb *Testbed) Deploy(ctx context.Context) error {
	charts := map[string]Chart{Fixtures: Objects([]scenario.Fragment{
		{"apiVersion": "v1", "kind": "ConfigMap", "metadata": metav1.ObjectMeta{Name: "owner"}},
		{
			"apiVersion": "v1",
			"kind":       CanaryKind,
			"metadata":   metav1.ObjectMeta{Name: "canary"},
			"template": corev1.PodTemplateSpec{
				Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "unused", Image: "unused"}}},
			},
		},
	})}
	for _, build := range tb.Builds {
		charts[build.Namespace()] = build.Chart
	}
	group, ctx := errgroup.WithContext(ctx)
	for name, chart := range charts {
		group.Go(func() error {
			if tb.syncedBefore(name) {
				return nil
			}
			ctx, stop := obstacle.Watch(ctx, func(ctx context.Context) []obstacle.Obstacle {
				return tb.Obstacles(ctx, name)
			})
			defer stop()
			began := time.Now()
			defer progress.Explain(func() time.Time { return began }, func() {
				tb.Log.Printf("  … waiting for the sync of %s: %s", name, tb.syncMessage(name))
			})()
			return tb.installFirst(ctx, name, chart)
		})
	}
	group.Go(func() error { return tb.clearLeftovers(ctx) })
	return group.Wait()
}

func (tb *Testbed) syncMessage(name string) (message string) {
	if latest, exists := tb.latestApplication(name); exists {
		message, _, _ = unstructured.NestedString(latest.Object.Object, "status", "operationState", "message")
	}
	return cmp.Or(message, "Argo CD is rendering it")
}

// Obstacles returns what keeps a build's own Pods, such as its orchestrator, from running.
func (tb *Testbed) Obstacles(ctx context.Context, app string) (found []obstacle.Obstacle) {
	i := slices.Index(tb.namespaces(), app)
	if i < 0 {
		return nil
	}
	for _, namespace := range tb.namespacesOf(app) {
		for _, track := range tb.Observer.Tracks(Pods, namespace) {
			if pod := track.Latest().Pod; !tb.Builds[i].Workers("")(pod) {
				found = append(found, obstacle.OfPod(pod)...)
			}
		}
		if len(found) > 0 || tb.IsUp(app) {
			continue
		}
		// A Pod that admission refuses leaves only this trace.
		events, err := tb.Kube.CoreV1().Events(namespace).
			List(ctx, metav1.ListOptions{FieldSelector: "reason=FailedCreate"})
		if err != nil {
			continue
		}
		for _, event := range events.Items {
			if strings.Contains(event.Message, "violates PodSecurity") {
				found = append(found, obstacle.Obstacle{ID: event.InvolvedObject.Name, Cause: fmt.Sprintf(
					"%s %s: %s; see install.podSecurity in a workload file",
					event.InvolvedObject.Kind, event.InvolvedObject.Name, event.Message)})
			}
		}
	}
	return found
}

// IsUp reports whether an Application has Pods that run, and none but workers that are still starting.
func (tb *Testbed) IsUp(app string) (up bool) {
	for _, namespace := range tb.namespacesOf(app) {
		for _, track := range tb.Observer.Tracks(Pods, namespace) {
			if latest := track.Latest(); !latest.Ended() && len(latest.Pod.Spec.SchedulingGates) == 0 {
				if up = podstate.Holds(podstate.Ready, latest.Pod); !up {
					return false
				}
			}
		}
	}
	return up
}

// namespacesOf returns those that an Application has put anything in.
func (tb *Testbed) namespacesOf(app string) []string {
	namespaces := []string{app}
	if latest, exists := tb.latestApplication(app); exists {
		resources, _, _ := unstructured.NestedSlice(latest.Object.Object, "status", "resources")
		for _, resource := range resources {
			fields, _ := resource.(map[string]any)
			if namespace, _ := fields["namespace"].(string); namespace != "" &&
				!slices.Contains(namespaces, namespace) {
				namespaces = append(namespaces, namespace)
			}
		}
	}
	return namespaces
}

// PulledImages returns the digest of each image that the builds' Pods have pulled, by its name.
func (tb *Testbed) PulledImages() map[string]string {
	pulled := map[string]string{}
	for _, app := range tb.namespaces() {
		for _, namespace := range tb.namespacesOf(app) {
			for _, track := range tb.Observer.Tracks(Pods, namespace) {
				status := track.Latest().Pod.Status
				for _, c := range slices.Concat(status.InitContainerStatuses, status.ContainerStatuses) {
					if _, digest, found := strings.Cut(c.ImageID, "@"); found {
						pulled[c.Image] = digest
					}
				}
			}
		}
	}
	return pulled
}
