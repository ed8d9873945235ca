package podstate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/pkg/sync/hook"
	"golang.org/x/mod/semver"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// IgnoreRestartPolicy is the annotation that Argo CD 3.6 introduced.
const IgnoreRestartPolicy = "argocd.argoproj.io/ignore-restart-policy"

// The states that Expect knows and a scenario cannot name.
const (
	Stuck     = "stuck"      // a worker's container waits for a bad reason other than its image
	NotWorker = "not-worker" // Argo's built-in check decides
)

// Rules say what a Pod check is held to. `check`, `run`, `verify` and `gate` all take that from here.
type Rules struct {
	// Workers are the Pods that any of these selects, unless they are hooks.
	Workers []Selector
	// ArgoVersion is the release under test, if there is one. From 3.6, Argo itself honours IgnoreRestartPolicy.
	ArgoVersion string
}

// IsWorker reports whether the Pod has a workload's labels and is no hook.
func (r Rules) IsWorker(pod *corev1.Pod) bool {
	return slices.ContainsFunc(r.Workers, func(s Selector) bool { return len(s.Missing(pod.Labels)) == 0 }) &&
		!isHook(pod)
}

// RequireIgnoreRestartPolicy reports whether the built-in check under test honours that annotation.
func (r Rules) RequireIgnoreRestartPolicy() bool {
	return semver.Compare(semver.MajorMinor(r.ArgoVersion), "v3.6") >= 0
}

// Expect returns the health that the Pod must get.
func (r Rules) Expect(pod *corev1.Pod) Expectation {
	switch {
	case pod.DeletionTimestamp != nil && !slices.Contains(pod.Finalizers, hook.HookFinalizer):
		return expect(Deleting, progressing, "Pending deletion")
	case r.IsWorker(pod):
		return withLeeway(expectWorker(&pod.Status), pod)
	case pod.Annotations[IgnoreRestartPolicy] != "true" || isHook(pod):
		return expectBuiltIn(pod, pod.Spec.RestartPolicy)
	}
	expected := expectBuiltIn(pod, corev1.RestartPolicyAlways)
	if !r.RequireIgnoreRestartPolicy() {
		expected.tolerated = []health.HealthStatusCode{expectBuiltIn(pod, pod.Spec.RestartPolicy).Status}
	}
	return expected
}

func isHook(pod *corev1.Pod) bool {
	if len(pod.Annotations) == 0 {
		return false
	}
	annotated := &unstructured.Unstructured{}
	annotated.SetAnnotations(pod.Annotations)
	return hook.IsHook(annotated)
}

func expectWorker(status *corev1.PodStatus) Expectation {
	switch status.Phase {
	case corev1.PodSucceeded:
		return expect(Complete, healthy, "Worker completed")
	case corev1.PodFailed:
		_, trouble := firstTrouble(status)
		return expect(Fail, degraded, cmp.Or(status.Message, trouble, "Worker failed"))
	}
	if state, trouble := firstTrouble(status); trouble != "" {
		return expect(state, degraded, trouble)
	}
	state := Start
	if status.Phase == corev1.PodRunning {
		if HasReadyCondition(status) {
			return expect(Ready, healthy, "Worker is ready")
		}
		// A status has no history: a worker past its startup probe and not Ready is taken to be draining.
		if slices.ContainsFunc(status.ContainerStatuses, hasStarted) {
			state = Drain
		}
	}
	return expect(state, progressing, "Worker is not ready")
}

func hasStarted(container corev1.ContainerStatus) bool {
	return container.Started != nil && *container.Started || container.State.Terminated != nil
}

// firstTrouble blames regular containers first: when one fails, the sidecars are killed too.
func firstTrouble(status *corev1.PodStatus) (state, message string) {
	for i, container := range slices.Concat(status.ContainerStatuses, status.InitContainerStatuses) {
		if waiting := container.State.Waiting; waiting != nil && !slices.Contains(harmlessReasons, waiting.Reason) {
			message = fmt.Sprintf("Container %q is waiting: %s", container.Name, waiting.Reason)
			if waiting.Message != "" {
				message += ": " + waiting.Message
			}
			if slices.Contains(imageReasons, waiting.Reason) {
				return ImageError, message
			}
			return Stuck, message
		}
		exitCounts := i < len(status.ContainerStatuses) || status.Phase == corev1.PodFailed
		if ended := container.State.Terminated; ended != nil && ended.ExitCode != 0 && exitCounts {
			return Fail, fmt.Sprintf("Container %q exited with code %d: %s",
				container.Name, ended.ExitCode, cmp.Or(ended.Reason, "Error"))
		}
	}
	return "", ""
}

func expectBuiltIn(pod *corev1.Pod, policy corev1.RestartPolicy) Expectation {
	// The built-in check reads nothing else, and converts whatever it is given twice.
	judged := &corev1.Pod{Spec: corev1.PodSpec{RestartPolicy: policy}, Status: pod.Status}
	judged.APIVersion, judged.Kind = "v1", "Pod"
	builtIn, err := health.GetResourceHealth(Unstructured(judged), nil)
	if err != nil {
		return expect(NotWorker, health.HealthStatusUnknown, err.Error())
	}
	return expect(NotWorker, builtIn.Status, builtIn.Message)
}

// Unstructured returns the Pod as Argo CD holds it.
func Unstructured(pod *corev1.Pod) *unstructured.Unstructured {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(pod)
	if err != nil {
		panic(err) // every field of a Pod has a JSON form
	}
	// Typed clients leave these two empty.
	content["apiVersion"], content["kind"] = "v1", "Pod"
	return &unstructured.Unstructured{Object: content}
}
