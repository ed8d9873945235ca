package podstate

import (
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	corev1 "k8s.io/api/core/v1"
)

// Expectation is the state that a Pod is in, and the health that it must get.
type Expectation struct {
	State string
	// Status and Message are the shipped check's answer.
	Status  health.HealthStatusCode
	Message string
	// asGood are as right as Status in another team's check. tolerated are wrong only by our advice.
	asGood, tolerated []health.HealthStatusCode
}

func expect(state string, status health.HealthStatusCode, message string) Expectation {
	return Expectation{State: state, Status: status, Message: message}
}

// Miss is how far an answer is from an Expectation.
type Miss int

// The misses, from none to worst.
const (
	NoMiss Miss = iota
	// Advice is shown, and fails only with --strict.
	Advice
	// Failure breaks a rule that is required.
	Failure
)

// Miss weighs another team's answer. The shipped check has no leeway: it must give Status and Message.
func (e Expectation) Miss(status health.HealthStatusCode) Miss {
	switch {
	case status == e.Status || slices.Contains(e.asGood, status):
		return NoMiss
	case slices.Contains(e.tolerated, status):
		return Advice
	}
	return Failure
}

const (
	healthy     = health.HealthStatusHealthy
	progressing = health.HealthStatusProgressing
	degraded    = health.HealthStatusDegraded
)

// withLeeway adds the other answers that a worker may get. Only the six rows of Bridge's guide are required, so there
// is leeway wherever they are silent, or two of them fit.
func withLeeway(e Expectation, pod *corev1.Pod) Expectation {
	phase, ready := pod.Status.Phase, HasReadyCondition(&pod.Status)
	imageError := slices.ContainsFunc(containers(pod), HasImageError)
	tolerate := func(applies bool, statuses ...health.HealthStatusCode) {
		if applies {
			e.tolerated = append(e.tolerated, statuses...)
		}
	}
	// A debug container is no part of the worker, but a check may well read "any container" so.
	tolerate(slices.ContainsFunc(pod.Status.EphemeralContainerStatuses, HasImageError), degraded)
	switch {
	case Finished(pod):
		tolerate(imageError, degraded)
		return e
	case phase == corev1.PodUnknown:
		tolerate(true, healthy, progressing, degraded, health.HealthStatusUnknown, health.HealthStatusMissing,
			health.HealthStatusSuspended)
		return e
	case imageError:
		tolerate(ready, healthy)
		return e
	}
	// The rows know nothing of other waiting reasons or of failed containers, and go by readiness alone.
	tolerate(ready, healthy)
	tolerate(!ready || slices.ContainsFunc(pod.Status.ContainerStatuses, notRunning), progressing)

	// Argo shows the moment between an exit and the final phase only sometimes, so either answer is right.
	switch {
	case settling(pod) && !slices.ContainsFunc(pod.Status.ContainerStatuses, exitedBadly):
		e.asGood = []health.HealthStatusCode{progressing, healthy}
	case settling(pod), phase == corev1.PodPending &&
		slices.ContainsFunc(pod.Status.InitContainerStatuses, exitedBadly):
		e.asGood = []health.HealthStatusCode{progressing, degraded}
	default:
		tolerate(!ready && slices.ContainsFunc(pod.Status.InitContainerStatuses, exitedBadly), degraded)
	}
	return e
}
