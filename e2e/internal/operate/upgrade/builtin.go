package upgrade

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/pkg/sync/hook"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"argohealth/e2e/internal/argo/evaluate"
)

const (
	ignoreRestartPolicyAnnotation = "argocd.argoproj.io/ignore-restart-policy"
	hpaConditionsAnnotation       = "autoscaling.alpha.kubernetes.io/conditions"
	hpaGracePeriod                = 2 * time.Minute
)

// builtIn is the answer of a release's check in Go. Where it can, it asks the linked check about an object that has
// been changed to have the same effect.
func (s *subject) builtIn(r release) Answer {
	switch s.kind {
	case "Pod":
		return s.pod(r)
	case "batch/Job":
		return s.job(r)
	case "autoscaling/HorizontalPodAutoscaler":
		return s.autoscaler(r)
	}
	return s.linked()
}

func (s *subject) linked() Answer {
	if s.linkedAnswer == nil {
		s.linkedAnswer = new(askLinked(s.object))
	}
	return *s.linkedAnswer
}

func askLinked(object *unstructured.Unstructured) Answer {
	builtIn := health.GetHealthCheckFunc(object.GroupVersionKind())
	if builtIn == nil {
		return Answer{DecidedBy: evaluate.None}
	}
	answer := Answer{DecidedBy: evaluate.BuiltIn}
	if status, err := builtIn(object); err != nil {
		answer.Status, answer.Message, answer.failed = health.HealthStatusUnknown, err.Error(), true
	} else if status != nil {
		answer.Status, answer.Message = status.Status, status.Message
	}
	return answer
}

func (s *subject) pod(r release) Answer {
	if !r.has[ignoreRestartPolicy] || s.object.GetAnnotations()[ignoreRestartPolicyAnnotation] != "true" ||
		hook.IsHook(s.object) || s.linked().failed {
		return s.linked()
	}
	pod := s.object.DeepCopy()
	spec, _ := pod.Object["spec"].(map[string]any)
	if spec == nil {
		spec = map[string]any{}
	}
	spec["restartPolicy"], pod.Object["spec"] = string(corev1.RestartPolicyAlways), spec
	return askLinked(pod)
}

func (s *subject) job(r release) Answer {
	answer := s.linked()
	var job batchv1.Job
	if answer.failed || runtime.DefaultUnstructuredConverter.FromUnstructured(s.object.Object, &job) != nil {
		return answer
	}
	// These are the conditions that end a Job's progress. The last has the say on the message.
	ends := slices.DeleteFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
		resumed := r.has[resumedJobProgresses] && c.Status != corev1.ConditionTrue
		return c.Type != batchv1.JobComplete && (c.Type != batchv1.JobSuspended || resumed)
	})
	switch {
	case answer.Status == health.HealthStatusDegraded:
	case len(ends) == 0:
		answer.Status, answer.Message = health.HealthStatusProgressing, ""
	case answer.Status == health.HealthStatusHealthy || r.has[suspendedJobMessage]:
		answer.Message = ends[len(ends)-1].Message
	}
	return answer
}

type hpaCondition = autoscalingv2.HorizontalPodAutoscalerCondition

func (s *subject) autoscaler(r release) Answer {
	object, answer := s.object, s.linked()
	if !r.has[hpaWithoutBetaVersions] && strings.HasPrefix(object.GetAPIVersion(), "autoscaling/v2beta") {
		// Their conditions are those of v2, and nothing else is looked at.
		conditions, _, _ := unstructured.NestedFieldNoCopy(object.Object, "status", "conditions")
		object = &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "autoscaling/v2", "kind": object.GetKind(),
			"status": map[string]any{"conditions": conditions},
		}}
		answer = askLinked(object)
	}
	if answer.Status != health.HealthStatusDegraded {
		return answer
	}
	conditions := hpaConditions(object)
	first := func(is func(hpaCondition) bool) (found hpaCondition) {
		if i := slices.IndexFunc(conditions, is); i >= 0 {
			found = conditions[i]
		}
		return found
	}
	switch {
	case !r.has[hpaFailuresFirst]:
		switch decisive := first(func(c hpaCondition) bool { return alwaysFailed(c) || isAble(c) }); {
		case decisive.Type == "":
			answer.Status, answer.Message = health.HealthStatusProgressing, "Waiting to Autoscale"
		case alwaysFailed(decisive):
			answer.Message = decisive.Message
		default:
			answer.Status, answer.Message = health.HealthStatusHealthy, decisive.Message
		}
	case r.has[hpaMetricGrace]:
		if lasting := first(isLastingFailure); lasting.Type != "" {
			answer.Message = lasting.Message
		} else if s.clock.Sub(first(lacksMetrics).LastTransitionTime.Time) < hpaGracePeriod {
			answer.Status = health.HealthStatusProgressing
		}
	}
	return answer
}

// hpaConditions is for an object that the linked check has been able to read.
func hpaConditions(object *unstructured.Unstructured) []hpaCondition {
	var hpa autoscalingv2.HorizontalPodAutoscaler
	if object.GetAPIVersion() == "autoscaling/v1" {
		_ = json.Unmarshal([]byte(object.GetAnnotations()[hpaConditionsAnnotation]), &hpa.Status.Conditions)
	} else {
		_ = runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &hpa)
	}
	return hpa.Status.Conditions
}

func isAble(c hpaCondition) bool {
	return c.Status == corev1.ConditionTrue &&
		(c.Type == autoscalingv2.AbleToScale || c.Type == autoscalingv2.ScalingLimited)
}

func cannotScale(c hpaCondition) bool {
	return c.Type == autoscalingv2.AbleToScale && (c.Reason == "FailedGetScale" || c.Reason == "FailedUpdateScale")
}

func isInactiveFor(c hpaCondition, reasons ...string) bool {
	return c.Type == autoscalingv2.ScalingActive && slices.Contains(reasons, c.Reason)
}

// alwaysFailed is true of the conditions that were failures before hpaFailuresFirst too.
func alwaysFailed(c hpaCondition) bool {
	return cannotScale(c) || isInactiveFor(c, "InvalidSelector", "FailedGetResourceMetric")
}

func isLastingFailure(c hpaCondition) bool {
	return cannotScale(c) || isInactiveFor(c, "InvalidSelector", "FailedComputeMetricsReplicas")
}

func lacksMetrics(c hpaCondition) bool {
	return isInactiveFor(c,
		"FailedGetResourceMetric", "FailedGetObjectMetric", "FailedGetPodsMetric", "FailedGetExternalMetric")
}
