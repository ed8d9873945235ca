// Package podstate says from Kubernetes alone which state a Pod is in, and which health it must then get.
// It shares nothing with the Lua check, so that each can show the other wrong.
package podstate

import (
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// The states that any kind of object can be in.
const (
	Exists   = "exists"
	Deleting = "deleting"
	Gone     = "gone"
)

// The states that only Pods have. The first six are the rows of the worker table.
const (
	Start           = "start"
	Ready           = "ready"
	Drain           = "drain"
	Fail            = "fail"
	ImageError      = "image-error"
	Complete        = "complete"
	Unready         = "unready"
	Waiting         = "waiting"
	ContainerFailed = "container-failed"
)

// FitsAnyKind reports whether a state is one of Exists, Deleting and Gone.
func FitsAnyKind(state string) bool { return state == Exists || state == Deleting || state == Gone }

var (
	harmlessReasons = []string{"", "ContainerCreating", "PodInitializing", "RestartingAllContainers"}
	imageReasons    = []string{
		"ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName", "ImageInspectError",
		"RegistryUnavailable", "SignatureValidationFailed",
	}
)

// Holds reports whether a Pod is in one of the states that only Pods have.
// One version of a Pod cannot tell Unready from Drain; the step before does.
func Holds(state string, pod *corev1.Pod) bool {
	phase, ready := pod.Status.Phase, HasReadyCondition(&pod.Status)
	switch state {
	case Start:
		return !Finished(pod) && !ready && !slices.ContainsFunc(containers(pod), troubled)
	case Unready, Drain:
		return phase == corev1.PodRunning && !ready && !slices.ContainsFunc(pod.Status.ContainerStatuses, notRunning)
	case Ready:
		return phase == corev1.PodRunning && ready && !slices.ContainsFunc(pod.Status.ContainerStatuses, notRunning)
	case Fail:
		return phase == corev1.PodFailed
	case Complete:
		return phase == corev1.PodSucceeded
	case ImageError:
		return !Finished(pod) && slices.ContainsFunc(containers(pod), HasImageError)
	case Waiting:
		return !Finished(pod) &&
			slices.ContainsFunc(containers(pod), func(c corev1.ContainerStatus) bool { return c.State.Waiting != nil })
	case ContainerFailed:
		return phase == corev1.PodRunning && !settling(pod) &&
			slices.ContainsFunc(pod.Status.ContainerStatuses, exitedBadly)
	}
	return false
}

// Finished reports whether a Pod is in a phase that it never leaves.
func Finished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

// settling reports whether every regular container has exited while the phase
// does not say so yet. The kubelet shows that for a moment, until the sandbox is gone.
func settling(pod *corev1.Pod) bool {
	statuses := pod.Status.ContainerStatuses
	return !Finished(pod) && len(statuses) > 0 &&
		!slices.ContainsFunc(statuses, func(c corev1.ContainerStatus) bool { return c.State.Terminated == nil })
}

// Reasons lists every reason on the Pod, its containers and its conditions, in that order.
func Reasons(pod *corev1.Pod) []string {
	reasons := []string{pod.Status.Reason}
	for _, c := range containers(pod) {
		if c.State.Waiting != nil {
			reasons = append(reasons, c.State.Waiting.Reason)
		}
		if c.State.Terminated != nil {
			reasons = append(reasons, c.State.Terminated.Reason)
		}
	}
	for _, condition := range pod.Status.Conditions {
		reasons = append(reasons, condition.Reason)
	}
	return slices.DeleteFunc(reasons, func(reason string) bool { return reason == "" })
}

// Describe says what Kubernetes shows, as in "Pending, ErrImagePull".
func Describe(pod *corev1.Pod) string {
	words := []string{string(pod.Status.Phase)}
	if HasReadyCondition(&pod.Status) {
		words = append(words, "Ready")
	} else if reasons := Reasons(pod); len(reasons) > 0 {
		words = append(words, reasons[0])
	}
	return strings.Join(words, ", ")
}

// Matches reports whether decoded JSON has every field of pattern. A null in
// the pattern asks for absence, and each item of a list must match some item.
func Matches(value, pattern any) bool {
	switch wanted := pattern.(type) {
	case map[string]any:
		fields, isObject := value.(map[string]any)
		for name, field := range wanted {
			if !Matches(fields[name], field) {
				return false
			}
		}
		return isObject
	case []any:
		items, isList := value.([]any)
		for _, item := range wanted {
			if !slices.ContainsFunc(items, func(candidate any) bool { return Matches(candidate, item) }) {
				return false
			}
		}
		return isList
	}
	return reflect.DeepEqual(value, pattern)
}

func containers(pod *corev1.Pod) []corev1.ContainerStatus {
	return slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
}

// HasReadyCondition reports whether the Ready condition is True.
func HasReadyCondition(status *corev1.PodStatus) bool {
	return slices.ContainsFunc(status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

// HasImageError reports whether a container waits for an image that it cannot get.
func HasImageError(c corev1.ContainerStatus) bool {
	return c.State.Waiting != nil && slices.Contains(imageReasons, c.State.Waiting.Reason)
}

func notRunning(c corev1.ContainerStatus) bool { return c.State.Running == nil }

func exitedBadly(c corev1.ContainerStatus) bool {
	return c.State.Terminated != nil && c.State.Terminated.ExitCode != 0
}

func troubled(c corev1.ContainerStatus) bool {
	waiting := c.State.Waiting
	return exitedBadly(c) || waiting != nil && !slices.Contains(harmlessReasons, waiting.Reason)
}
