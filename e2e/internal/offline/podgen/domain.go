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
	"argohealth/e2e/internal/offline/explore"
)

// Domain is what the explorer needs to know about Pods, apart from what the right answer is.
type Domain struct {
	Rules podstate.Rules
	// InventedReasons is as for Pods.
	InventedReasons bool
	variations      [][]explore.Edit
}

// NewDomain returns the Pods that a check is held to under some rules.
func NewDomain(rules podstate.Rules, inventedReasons bool) Domain {
	return Domain{rules, inventedReasons, variations(rules.Workers)}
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

// Variations are the stages of a Pod's life, its restart policies, and being a worker, a hook or neither.
func (d Domain) Variations() [][]explore.Edit { return d.variations }

func variations(workers []podstate.Selector) (all [][]explore.Edit) {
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
	for _, selector := range workers {
		var labelled, unlabelled []explore.Edit
		for _, key := range slices.Sorted(maps.Keys(selector)) {
			labelled = append(labelled, set(worker(selector, "session").labels[key], "metadata", "labels", key))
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
