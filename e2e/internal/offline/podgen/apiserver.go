package podgen

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	podutil "k8s.io/kubernetes/pkg/api/pod"
	"k8s.io/kubernetes/pkg/apis/core"
	coreinternal "k8s.io/kubernetes/pkg/apis/core/v1"
	"k8s.io/kubernetes/pkg/apis/core/validation"
)

// setDefaults fills in what an API server gives every Pod, so that a script which relies on it is not blamed.
func setDefaults(pod *corev1.Pod) {
	coreinternal.SetObjectDefaults_Pod(pod)
	pod.Name, pod.Namespace = cmp.Or(pod.Name, "example"), cmp.Or(pod.Namespace, "default")
	pod.UID, pod.ResourceVersion, pod.Generation = cmp.Or(pod.UID, ExampleUID), cmp.Or(pod.ResourceVersion, "1"),
		max(pod.Generation, 1)
	if pod.CreationTimestamp.IsZero() {
		pod.CreationTimestamp = minutesAgo(10)
	}
	pod.Spec.ServiceAccountName = cmp.Or(pod.Spec.ServiceAccountName, "default")
	pod.Spec.Priority = cmp.Or(pod.Spec.Priority, new(int32(0)))
	pod.Status.Phase, pod.Status.QOSClass = cmp.Or(pod.Status.Phase, corev1.PodPending), cmp.Or(pod.Status.QOSClass,
		corev1.PodQOSBestEffort)
	// The defaults would otherwise restore an address that was changed or removed.
	pod.Status.PodIPs = nil
	if pod.Status.PodIP != "" {
		pod.Status.PodIPs = []corev1.PodIP{{IP: pod.Status.PodIP}}
	}
}

// Validate applies Kubernetes' own validation.
func Validate(pod *corev1.Pod) error {
	var internal core.Pod
	if err := coreinternal.Convert_v1_Pod_To_core_Pod(pod, &internal, nil); err != nil {
		return err
	}
	options := podutil.GetValidationOptionsFromPodSpecAndMeta(&internal.Spec, nil, &internal.ObjectMeta, nil)
	options.ResourceIsPod = true
	problems := slices.Concat(
		validation.ValidateObjectMeta(&internal.ObjectMeta, true, validation.ValidatePodName,
			field.NewPath("metadata")),
		validation.ValidatePodSpec(&internal.Spec, &internal.ObjectMeta, field.NewPath("spec"), options),
		validation.ValidatePodStatusUpdate(&internal, &internal, options),
	)
	// Privileged containers are a flag of the API server, and clusters have it on.
	return problems.Filter(func(err error) bool {
		return strings.Contains(err.Error(), "disallowed by cluster policy")
	}).ToAggregate()
}
