// Package podgen enumerates Pods that an API server can serve: who the Pod is, crossed with what is happening to it.
package podgen

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/explore"
)

// Described is a Pod and, in words, what is particular about it.
type Described struct {
	Description string
	Pod         *corev1.Pod
}

var policies = []corev1.RestartPolicy{
	corev1.RestartPolicyNever, corev1.RestartPolicyAlways, corev1.RestartPolicyOnFailure,
}

// Pods returns the same Pods on every call, the plainest first. Without inventedReasons, the Pods that are
// not workers wait only for reasons that a kubelet defines: a script with no string library can know no others.
func Pods(workloads workload.List, inventedReasons bool) []Described {
	var pods []Described
	add := func(who identity, policy corev1.RestartPolicy, situations []situation) {
		for _, what := range situations {
			description := fmt.Sprintf("%s, restartPolicy %s: %s", who.description, policy, what.description)
			pods = append(pods, Described{description, build(who, policy, what)})
		}
	}
	everyWait := waits(slices.Concat(KubeletReasons, InventedReasons))
	plainWaits := waits(KubeletReasons)
	if inventedReasons {
		plainWaits = everyWait
	}

	for _, w := range workloads {
		add(firstWorker(w), corev1.RestartPolicyNever, slices.Concat(lifecycle(), everyWait))
		for _, role := range w.DrivenRoles()[1:] {
			add(worker(w, role), corev1.RestartPolicyNever, lifecycle())
		}
	}
	for _, policy := range policies {
		add(plain, policy, slices.Concat(lifecycle(), plainWaits))
		for _, w := range workloads {
			for _, who := range borderline(w) {
				add(who, policy, telling())
			}
		}
	}
	add(plain.annotated(ignoreRestartPolicy, "true"), corev1.RestartPolicyNever, lifecycle())
	add(firstWorker(workloads[0]).annotated(argoHook, "PreSync"), corev1.RestartPolicyNever, lifecycle())
	return pods
}

func build(who identity, policy corev1.RestartPolicy, what situation) *corev1.Pod {
	pod := &corev1.Pod{
		Name: "example", Namespace: "bridge", Labels: who.labels, Annotations: who.annotations,
		DeletionTimestamp: who.deleted, Finalizers: who.finalizers, OwnerReferences: who.owner,
		Spec:   corev1.PodSpec{RestartPolicy: policy},
		Status: corev1.PodStatus{Phase: what.phase, Message: what.message},
	}
	containersReady := len(what.containers) > 0
	for i, c := range what.containers {
		spec := corev1.Container{Name: fmt.Sprintf("%s-%d", c.role, i), Image: exampleImage}
		status := corev1.ContainerStatus{
			Name: spec.Name, Image: spec.Image, State: c.state, LastTerminationState: c.last, Ready: c.ready,
			Started: new(c.started),
		}
		if c.last.Terminated != nil {
			status.RestartCount = 1
		}
		switch c.role {
		case regular:
			pod.Spec.Containers = append(pod.Spec.Containers, spec)
			pod.Status.ContainerStatuses = append(pod.Status.ContainerStatuses, status)
		case sidecar:
			spec.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
			fallthrough
		case initial:
			pod.Spec.InitContainers = append(pod.Spec.InitContainers, spec)
			pod.Status.InitContainerStatuses = append(pod.Status.InitContainerStatuses, status)
		case debug:
			pod.Spec.EphemeralContainers = append(pod.Spec.EphemeralContainers,
				corev1.EphemeralContainer{EphemeralContainerCommon: corev1.EphemeralContainerCommon(spec)})
			pod.Status.EphemeralContainerStatuses = append(pod.Status.EphemeralContainerStatuses, status)
		}
		if !c.ready && (c.role == regular || c.role == sidecar) {
			containersReady = false
		}
	}
	if len(pod.Spec.Containers) == 0 {
		pod.Spec.Containers = []corev1.Container{{Name: string(regular), Image: exampleImage}}
	}
	if what.ready != "" {
		// Ready stands between others, so that a script cannot pass by reading the first or the last.
		pod.Status.Conditions = []corev1.PodCondition{
			{Type: corev1.PodInitialized, Status: conditionStatus(what.phase != corev1.PodPending)},
			{Type: corev1.PodReady, Status: what.ready},
			{Type: corev1.ContainersReady, Status: conditionStatus(containersReady)},
			{Type: corev1.PodScheduled, Status: corev1.ConditionTrue},
		}
	}
	pod.Status.Conditions = append(pod.Status.Conditions, what.conditions...)
	pod = pod.DeepCopy() // identities and situations are shared
	addHistory(pod)
	setDefaults(pod)
	return pod
}

func minutesAgo(minutes int) metav1.Time {
	return metav1.NewTime(explore.Epoch.Add(-time.Duration(minutes) * time.Minute))
}

// addHistory gives a Pod the node, address and times that its status implies.
func addHistory(pod *corev1.Pod) {
	for i := range pod.Status.Conditions {
		pod.Status.Conditions[i].LastTransitionTime = minutesAgo(2)
	}
	if len(pod.Status.ContainerStatuses) > 0 {
		pod.Spec.NodeName, pod.Status.PodIP, pod.Status.StartTime = "node-1", exampleIP, new(minutesAgo(9))
	}
	for _, list := range containerLists(pod) {
		for _, c := range *list.statuses {
			if c.State.Running != nil {
				c.State.Running.StartedAt = minutesAgo(5)
			}
			if ended := c.State.Terminated; ended != nil {
				ended.StartedAt, ended.FinishedAt = minutesAgo(5), minutesAgo(2)
			}
			if ended := c.LastTerminationState.Terminated; ended != nil {
				ended.StartedAt, ended.FinishedAt = minutesAgo(8), minutesAgo(6)
			}
		}
	}
}

func conditionStatus(holds bool) corev1.ConditionStatus {
	if holds {
		return corev1.ConditionTrue
	}
	return corev1.ConditionFalse
}
