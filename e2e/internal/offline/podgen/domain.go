package podgen

import (
	"maps"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/sync/hook"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"argohealth/e2e/internal/argo/luatrace"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/explore"
)

// Domain is what the explorer needs to know about Pods, apart from what the right answer is.
type Domain struct {
	Rules podstate.Rules
	// InventedReasons is as for Pods.
	InventedReasons bool
	variations      [][]explore.Edit
}

// NewDomain returns the Pods that a check for these workloads is held to.
func NewDomain(workloads workload.List, inventedReasons bool) Domain {
	return Domain{workloads.Rules(), inventedReasons, variations(workloads)}
}

// Pod returns the Pod that a cluster would serve for an object, or nil if none would, or Argo would run no script on
// it.
func (d Domain) Pod(object explore.Object) *corev1.Pod {
	pod := &corev1.Pod{}
	if runtime.DefaultUnstructuredConverter.FromUnstructured(object, pod) != nil {
		return nil
	}
	if pod.DeletionTimestamp != nil && !slices.Contains(pod.Finalizers, hook.HookFinalizer) {
		pod.Finalizers = append(pod.Finalizers, hook.HookFinalizer)
	}
	reconcile(pod)
	setDefaults(pod)
	if !isPlausible(pod) || skipsOddly(pod) || !d.InventedReasons && !d.Rules.IsWorker(pod) && hasInventedReason(pod) {
		return nil
	}
	return pod
}

// skipsOddly reports whether Argo reads a hook annotation as Skip although it is not spelt exactly so. No check is held
// to those.
func skipsOddly(pod *corev1.Pod) bool {
	value := pod.Annotations[argoHook]
	if value == "Skip" || !strings.Contains(value, "Skip") {
		return false
	}
	annotated := &unstructured.Unstructured{}
	annotated.SetAnnotations(pod.Annotations)
	return hook.Skip(annotated)
}

func hasInventedReason(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool {
		return c.State.Waiting != nil && !slices.Contains(KubeletReasons, c.State.Waiting.Reason)
	})
}

// Valid reports whether Kubernetes' own validation accepts a served object.
func (Domain) Valid(object explore.Object) bool {
	pod := &corev1.Pod{}
	return runtime.DefaultUnstructuredConverter.FromUnstructured(object, pod) == nil && Validate(pod) == nil
}

var (
	// twinLists holds the path of each list of containers under the name of its statuses, and the other way round.
	twinLists = func() map[string]luatrace.Path {
		twins := map[string]luatrace.Path{}
		for _, list := range containerLists(&corev1.Pod{}) {
			twins[list.specKey], twins[list.statusKey] = luatrace.Keys("status", list.statusKey), luatrace.Keys("spec",
				list.specKey)
		}
		return twins
	}()
	// alternatives are the fields of which an object has one at most.
	alternatives = [][]string{
		{"waiting", "running", "terminated"},
		{"httpGet", "tcpSocket", "grpc", "exec", "sleep"},
		{"emptyDir", "hostPath", "secret", "configMap", "persistentVolumeClaim", "projected"},
		{"configMapRef", "secretRef"},
	}
)

// Implied keeps a container's name in step between spec and status, and clears the way for a field that excludes
// others.
func (Domain) Implied(object explore.Object, edit explore.Edit) (implied []explore.Edit) {
	path := edit.Path
	if len(path) > 1 && twinLists[path[1].Key] != nil {
		twin, last := slices.Concat(twinLists[path[1].Key], path[2:]), path[len(path)-1].Key
		// A Pod can lack the statuses of its regular containers, but not the containers.
		removes := edit.Value == nil && len(path) <= 3 && last != "containerStatuses"
		if removes || len(path) == 4 && last == "name" && explore.Get(object, twin) != nil {
			implied = append(implied, explore.Edit{Path: twin, Value: edit.Value})
		}
	}
	if slices.Equal(path, luatrace.Keys("status", "phase")) {
		implied = append(implied, containersFor(edit.Value, object)...)
	}
	for i, step := range path {
		for _, group := range alternatives {
			if edit.Value != nil && slices.Contains(group, step.Key) && explore.Get(object, path[:i+1]) == nil {
				for _, other := range group {
					implied = append(implied, explore.Edit{Path: path[:i].To(luatrace.Step{Key: other})})
				}
			}
		}
		if step.Key == "tolerations" && edit.Value != nil && path[len(path)-1].Key == "value" {
			implied = append(implied,
				explore.Edit{Path: path[:len(path)-1].To(luatrace.Step{Key: "operator"}), Value: "Equal"})
		}
	}
	return implied
}

// containersFor gives the regular containers a state that the phase allows, and leaves the rest of the Pod as it is.
func containersFor(phase any, object explore.Object) (edits []explore.Edit) {
	list := luatrace.Keys("status", "containerStatuses")
	statuses, _ := explore.Get(object, list).([]any)
	stateOf := func(i int) luatrace.Path { return list.To(luatrace.Step{Index: i}).To(luatrace.Step{Key: "state"}) }
	has := func(i int, keys ...string) any {
		return explore.Get(explore.Get(object, stateOf(i)), luatrace.Keys(keys...))
	}
	switch phase {
	case string(corev1.PodSucceeded):
		for i := range statuses {
			if has(i, "terminated", "exitCode") != int64(0) {
				edits = append(edits, explore.Edit{Path: stateOf(i), Value: explore.Object{
					"terminated": explore.Object{"exitCode": int64(0), "reason": "Completed"},
				}})
			}
		}
	case string(corev1.PodPending):
		waits := false
		for i := range statuses {
			waits = waits || has(i, "waiting") != nil
		}
		if len(statuses) > 0 && !waits {
			edits = append(edits, explore.Edit{Path: luatrace.Keys("status", "conditions")}, explore.Edit{
				Path:  stateOf(len(statuses)),
				Value: explore.Object{"waiting": explore.Object{"reason": "ContainerCreating"}},
			})
		}
	}
	return edits
}

// Variations are the stages of a Pod's life, its restart policies, and being a worker, a hook or neither.
func (d Domain) Variations() [][]explore.Edit { return d.variations }

func variations(workloads workload.List) (all [][]explore.Edit) {
	set := func(value any, keys ...string) explore.Edit {
		return explore.Edit{Path: luatrace.Keys(keys...), Value: value}
	}
	for _, what := range milestones() {
		pod := podstate.Unstructured(build(plain, corev1.RestartPolicyNever, what)).Object
		edits := []explore.Edit{set(nil, "status")}
		for _, list := range containerLists(&corev1.Pod{}) {
			edits = append(edits, set(explore.Get(pod, luatrace.Keys("spec", list.specKey)), "spec", list.specKey))
		}
		all = append(all, append(edits, set(pod["status"], "status")))
	}
	for _, policy := range policies {
		all = append(all, []explore.Edit{set(string(policy), "spec", "restartPolicy")})
	}
	for _, w := range workloads {
		var labelled, unlabelled []explore.Edit
		for _, key := range slices.Sorted(maps.Keys(w.Selector())) {
			labelled = append(labelled, set(firstWorker(w).labels[key], "metadata", "labels", key))
			unlabelled = append(unlabelled, set(nil, "metadata", "labels", key))
		}
		labelled = append(labelled, set(nil, "metadata", "annotations", argoHook),
			set(nil, "metadata", "annotations", helmHook))
		all = append(all, unlabelled, labelled)
		// One label short of a worker, in the state where being taken for one shows.
		readyForGood := append(slices.Clip(all[0]), set(string(corev1.RestartPolicyNever), "spec", "restartPolicy"))
		for _, missing := range unlabelled {
			all = append(all, slices.Concat(readyForGood, labelled, []explore.Edit{missing}))
		}
	}
	return append(all, []explore.Edit{set("PreSync", "metadata", "annotations", argoHook)})
}

// Essential keeps enough of a shrunken Pod to be read at a glance.
func (Domain) Essential(path luatrace.Path) bool {
	last := path[len(path)-1].Key
	return len(path) == 1 || len(path) == 2 && slices.Contains([]string{"name", "restartPolicy", "phase"}, last) ||
		last == "exitCode"
}
