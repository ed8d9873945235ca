package podgen

import (
	"fmt"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"argohealth/e2e/internal/model/podstate"
)

// The API server takes almost any status. These rules keep to the ones that a kubelet has been known to write, so that
// no check is blamed for a Pod that it will never meet.

// containerList is one of a Pod's three lists of containers, with its statuses.
type containerList struct {
	specKey, statusKey string
	statuses           *[]corev1.ContainerStatus
}

func containerLists(pod *corev1.Pod) []containerList {
	return []containerList{
		{"containers", "containerStatuses", &pod.Status.ContainerStatuses},
		{"initContainers", "initContainerStatuses", &pod.Status.InitContainerStatuses},
		{"ephemeralContainers", "ephemeralContainerStatuses", &pod.Status.EphemeralContainerStatuses},
	}
}

// reconcile makes the spec and the status tell of the same containers, gives each mount a volume, and makes the
// conditions distinct.
func reconcile(pod *corev1.Pod) {
	debug := make([]corev1.Container, len(pod.Spec.EphemeralContainers))
	for i, c := range pod.Spec.EphemeralContainers {
		debug[i] = corev1.Container(c.EphemeralContainerCommon)
	}
	names, reported := map[string]bool{}, len(pod.Status.ContainerStatuses) > 0
	specs := []*[]corev1.Container{&pod.Spec.Containers, &pod.Spec.InitContainers, &debug}
	for i, list := range containerLists(pod) {
		if !reported {
			*list.statuses = nil
		}
		pair(specs[i], list.statuses, reported, names)
	}
	pod.Spec.EphemeralContainers = nil
	for _, c := range debug {
		pod.Spec.EphemeralContainers = append(pod.Spec.EphemeralContainers,
			corev1.EphemeralContainer{EphemeralContainerCommon: corev1.EphemeralContainerCommon(c)})
	}

	for _, c := range slices.Concat(pod.Spec.Containers, pod.Spec.InitContainers) {
		for _, mount := range c.VolumeMounts {
			if !slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name }) {
				pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: mount.Name})
			}
		}
	}
	types := map[string]bool{}
	for i, condition := range pod.Status.Conditions {
		pod.Status.Conditions[i].Type = corev1.PodConditionType(unique(string(condition.Type), types))
	}
	for i, c := range pod.Status.ContainerStatuses {
		pod.Status.ContainerStatuses[i].Ready = c.State.Running != nil &&
			(c.Ready || podstate.HasReadyCondition(&pod.Status))
	}
}

func unique(name string, taken map[string]bool) string {
	for stem, n := name, 2; taken[name]; n++ {
		name = fmt.Sprint(stem, "-", n)
	}
	taken[name] = true
	return name
}

// pair lengthens the shorter of the two lists. Their orders may differ, since the kubelet sorts by name.
func pair(specs *[]corev1.Container, statuses *[]corev1.ContainerStatus, reported bool, names map[string]bool) {
	for len(*specs) < len(*statuses) {
		*specs = append(*specs, corev1.Container{Image: exampleImage})
	}
	for reported && len(*statuses) < len(*specs) {
		spec := (*specs)[len(*statuses)]
		*statuses = append(*statuses,
			corev1.ContainerStatus{Name: spec.Name, Image: spec.Image, State: regular.completed().state})
		if count := len(*statuses); count > 1 {
			(*statuses)[count-1].State = (*statuses)[count-2].State
		}
	}
	specified := map[string]bool{}
	for _, spec := range *specs {
		specified[spec.Name] = true
	}
	matching := true
	for i, status := range *statuses {
		(*statuses)[i].Name = unique(status.Name, names)
		matching = matching && specified[(*statuses)[i].Name]
	}
	for i, spec := range *specs {
		if !reported {
			(*specs)[i].Name = unique(spec.Name, names)
		} else if !matching {
			(*specs)[i].Name = (*statuses)[i].Name
		}
	}
}

func isPlausible(pod *corev1.Pod) bool {
	status := &pod.Status
	for _, list := range containerLists(pod) {
		if slices.ContainsFunc(*list.statuses, isImpossible) {
			return false
		}
	}
	for _, condition := range status.Conditions {
		if !slices.Contains([]corev1.ConditionStatus{"True", "False", "Unknown"}, condition.Status) {
			return false
		}
	}
	if !slices.Contains([]corev1.PodQOSClass{"Guaranteed", "Burstable", "BestEffort"}, status.QOSClass) {
		return false
	}
	switch status.Phase {
	case corev1.PodPending:
		return !podstate.HasReadyCondition(status) && (len(status.ContainerStatuses) == 0 ||
			slices.ContainsFunc(status.ContainerStatuses, func(c corev1.ContainerStatus) bool {
				return c.State.Waiting != nil
			}))
	case corev1.PodRunning:
		return len(status.ContainerStatuses) > 0
	case corev1.PodSucceeded:
		return len(status.ContainerStatuses) > 0 &&
			!slices.ContainsFunc(status.ContainerStatuses, func(c corev1.ContainerStatus) bool {
				return c.State.Terminated == nil || c.State.Terminated.ExitCode != 0
			})
	}
	return status.Phase == corev1.PodFailed || status.Phase == corev1.PodUnknown
}

var camelCase = regexp.MustCompile(`^[A-Za-z0-9]*$`)

func isImpossible(c corev1.ContainerStatus) bool {
	states := slices.DeleteFunc([]bool{c.State.Waiting != nil, c.State.Running != nil, c.State.Terminated != nil},
		func(set bool) bool { return !set })
	if waiting := c.State.Waiting; waiting != nil && !camelCase.MatchString(waiting.Reason) &&
		!slices.Contains(InventedReasons, waiting.Reason) {
		return true
	}
	return len(states) != 1 || c.RestartCount < 0
}
