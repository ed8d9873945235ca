// Package corpus supplies Pods to tests and benchmarks. Where podgen enumerates situations that somebody
// thought of, this draws every field on its own, so that it can find what podgen misses.
package corpus

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/podgen"
)

// Random draws Pods from a seed.
type Random struct {
	dice *rand.Rand
	// inventReasons adds waiting reasons that no kubelet defines.
	inventReasons bool
}

// NewRandom returns a source that gives the same Pods for the same arguments.
func NewRandom(seed uint64, inventReasons bool) *Random {
	return &Random{rand.New(rand.NewPCG(seed, 0)), inventReasons}
}

func oneOf[T any](r *Random, choices ...T) T { return choices[r.dice.IntN(len(choices))] }

func (r *Random) percent(chance int) bool { return r.dice.IntN(100) < chance }

// Pod returns a Pod in which each field is valid, though no kubelet may ever write that combination.
func (r *Random) Pod() *corev1.Pod {
	pod := &corev1.Pod{
		ObjectMeta: r.metadata(),
		Spec: corev1.PodSpec{
			RestartPolicy: oneOf[corev1.RestartPolicy](r, "Always", "Always", "Never", "Never", "OnFailure"),
		},
		Status: corev1.PodStatus{
			Phase: oneOf[corev1.PodPhase](r, "Pending", "Running", "Running", "Running",
				"Succeeded", "Failed", "Failed", "Unknown"),
			Message:                    r.message(),
			InitContainerStatuses:      r.containers("init", oneOf(r, 0, 0, 1, 2)),
			ContainerStatuses:          r.containers("main", oneOf(r, 0, 1, 1, 1, 2, 3)),
			EphemeralContainerStatuses: r.containers("debug", oneOf(r, 0, 0, 0, 0, 1)),
		},
	}
	types := []corev1.PodConditionType{"Ready", "ContainersReady", "Initialized", "example.com/gate"}
	for _, i := range r.dice.Perm(len(types))[:oneOf(r, 0, 2, 4, 4)] {
		status := oneOf[corev1.ConditionStatus](r, "True", "True", "False", "False", "Unknown")
		pod.Status.Conditions = append(pod.Status.Conditions, corev1.PodCondition{Type: types[i], Status: status})
	}
	return pod
}

func (r *Random) metadata() metav1.ObjectMeta {
	meta := metav1.ObjectMeta{Name: "random", Labels: map[string]string{}, Annotations: map[string]string{}}
	maybe := func(entries map[string]string, chance int, key string, values ...string) {
		if r.percent(chance) {
			entries[key] = oneOf(r, values...)
		}
	}
	if r.percent(70) {
		w := workload.Default()
		labels := w.WorkerLabels(oneOf(r, append([]string{"other"}, w.Roles...)...), oneOf(r, "7", "w-42", "true"))
		keys := slices.Sorted(maps.Keys(labels))
		for _, key := range keys {
			maybe(meta.Labels, 95, key, labels[key])
		}
		maybe(meta.Labels, 15, oneOf(r, keys...), "", "Helm")
	}
	maybe(meta.Annotations, 20, "argocd.argoproj.io/hook", "PreSync", "PostSync", "Skip", "Skip",
		"Sync,Skip", "skip", "")
	maybe(meta.Annotations, 20, "helm.sh/hook", "pre-upgrade", "crd-install", "crd-install", "crd-install,test", "")
	maybe(meta.Annotations, 25, podstate.IgnoreRestartPolicy, "true", "true", "true", "false", "True", "")
	if r.percent(4) {
		meta.DeletionTimestamp = new(metav1.Unix(1<<30, 0))
		meta.Finalizers = oneOf(r, nil, []string{"argocd.argoproj.io/hook-finalizer"}, []string{"example.com/hold"})
	}
	return meta
}

func (r *Random) containers(prefix string, count int) []corev1.ContainerStatus {
	var statuses []corev1.ContainerStatus
	for i := range count {
		status := corev1.ContainerStatus{
			Name: fmt.Sprint(prefix, i), State: r.state(), Ready: r.percent(50), Started: new(r.percent(50)),
		}
		if r.percent(25) {
			status.LastTerminationState = r.state()
		}
		statuses = append(statuses, status)
	}
	return statuses
}

func (r *Random) state() corev1.ContainerState {
	switch r.dice.IntN(4) {
	case 0:
		return corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: r.reason(), Message: r.message()}}
	case 1:
		return corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{
			ExitCode: oneOf[int32](r, 0, 0, 0, 0, 1, 2, 137, 143, -1, -1073741510),
			Reason:   oneOf(r, "", "Completed", "Error", "OOMKilled"),
			Message:  r.message(),
		}}
	default:
		return corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}
	}
}

func (r *Random) reason() string {
	if !r.inventReasons || r.percent(70) {
		return oneOf(r, podgen.KubeletReasons...)
	}
	var reason string
	for range 1 + r.dice.IntN(3) {
		reason += oneOf(r, "Err", "Er", "Erq", "Ers", "Error", "error", "BackOff", "Backoff", "Image", "s", " ", "\n",
			"%", "é", "$")
	}
	return reason
}

func (r *Random) message() string {
	return oneOf(r, "", "", "", "", "plain", "two\nlines", `"quoted", 100% <ünïcode>`)
}

// Thin removes fields at random, at any depth, as in a manifest that somebody wrote by hand.
func (r *Random) Thin(fields map[string]any) {
	// Maps have no order, so the choice depends on the key alone.
	salt := r.dice.IntN(1 << 20)
	var thin func(value any)
	thin = func(value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, child := range value {
				hash := salt
				for _, c := range key {
					hash = (hash*31 + int(c)) % 1_000_003
				}
				if hash%8 == 0 && key != "apiVersion" && key != "kind" {
					delete(value, key)
				}
				thin(child)
			}
		case []any:
			for _, child := range value {
				thin(child)
			}
		}
	}
	thin(fields)
}
