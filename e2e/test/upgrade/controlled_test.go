//go:build e2e

package upgrade_test

import (
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"argohealth/e2e/internal/live/testbed"
)

// createControlled brings Kubernetes' own kinds into the states in which the built-in checks differ. Their controllers
// write the status.
func (s *server) createControlled() {
	base, err := testbed.Fixture("pod.yaml")
	s.g.Expect(err).NotTo(HaveOccurred())
	pod := base[0]
	pod.SetName("ignoring-its-restart-policy")
	pod.SetAnnotations(map[string]string{"argocd.argoproj.io/ignore-restart-policy": "true"})
	s.awaitCondition(s.create(pod), "Ready", "True")

	// Pods from this template never start.
	template := func(policy corev1.RestartPolicy) corev1.PodTemplateSpec {
		return corev1.PodTemplateSpec{
			Labels: map[string]string{"restart": string(policy)},
			Spec: corev1.PodSpec{
				RestartPolicy: policy, Containers: []corev1.Container{{Name: "unused", Image: "unused"}},
				SchedulingGates: []corev1.PodSchedulingGate{{Name: "example.com/hold"}},
			},
		}
	}
	for _, name := range []string{"suspended", "resumed"} {
		job := s.create(s.unstructured(&batchv1.Job{
			APIVersion: "batch/v1", Kind: "Job", Name: name,
			Spec: batchv1.JobSpec{Suspend: new(true), Template: template(corev1.RestartPolicyNever)},
		}))
		if s.awaitCondition(job, "Suspended", "True"); name == "resumed" {
			s.g.Expect(s.client(job).Patch(s.ctx, name, types.MergePatchType, []byte(`{"spec": {"suspend": false}}`),
				metav1.PatchOptions{})).Error().NotTo(HaveOccurred())
			s.awaitCondition(job, "Suspended", "False")
		}
	}

	pods := template(corev1.RestartPolicyAlways)
	scaled := s.create(s.unstructured(&appsv1.ReplicaSet{
		APIVersion: "apps/v1", Kind: "ReplicaSet",
		Name: "scaled",
		Spec: appsv1.ReplicaSetSpec{Selector: &metav1.LabelSelector{MatchLabels: pods.Labels}, Template: pods},
	}))
	// The cluster has no metrics server. This comes last, so that it is judged within its period of grace.
	s.awaitCondition(s.create(s.unstructured(&autoscalingv2.HorizontalPodAutoscaler{
		APIVersion: "autoscaling/v2", Kind: "HorizontalPodAutoscaler",
		Name: "without-metrics",
		Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
			MaxReplicas: 2,
			ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{
				APIVersion: scaled.GetAPIVersion(), Kind: scaled.GetKind(), Name: scaled.GetName(),
			},
		},
	})), "ScalingActive", "False")
}
