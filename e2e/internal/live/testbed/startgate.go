package testbed

import (
	"context"
	"errors"
	"time"

	admissionv1beta1 "k8s.io/api/admissionregistration/v1beta1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argohealth/e2e/internal/base/timeout"
)

// startGatePolicy is in manifests/fixtures/hold-new.yaml.
const startGatePolicy = "argohealth-hold-new-workers"

// bindStartGate makes each new worker of a build wait, unscheduled, for a scenario to start it.
func (tb *Testbed) bindStartGate(ctx context.Context, build Build) error {
	workers := &metav1.LabelSelector{}
	for key, value := range build.Selector() {
		term := metav1.LabelSelectorRequirement{Key: key, Operator: metav1.LabelSelectorOpExists}
		if value != "" {
			term.Operator, term.Values = metav1.LabelSelectorOpIn, []string{value}
		}
		workers.MatchExpressions = append(workers.MatchExpressions, term)
	}
	return client.IgnoreAlreadyExists(tb.Objects.Create(ctx, &admissionv1beta1.MutatingAdmissionPolicyBinding{
		Name: startGatePolicy + "-" + build.Name,
		Spec: admissionv1beta1.MutatingAdmissionPolicyBindingSpec{
			PolicyName: startGatePolicy,
			MatchResources: &admissionv1beta1.MatchResources{
				ObjectSelector: workers,
				NamespaceSelector: &metav1.LabelSelector{
					MatchLabels: map[string]string{corev1.LabelMetadataName: build.Namespace()},
				},
			},
		},
	}))
}

// awaitStartGates tries dry runs, because nothing can be watched to learn that an admission policy has come into force.
// The last build's gate is the last to be bound.
func (tb *Testbed) awaitStartGates(ctx context.Context, limit time.Duration) error {
	build := tb.Builds[len(tb.Builds)-1]
	probe := &corev1.Pod{
		Name: "probe", Labels: build.Selector().Label(nil),
		Spec: corev1.PodSpec{Containers: []corev1.Container{{
			Name:  "probe",
			Image: "probe",
			SecurityContext: &corev1.SecurityContext{
				RunAsNonRoot: new(true), AllowPrivilegeEscalation: new(false),
				Capabilities:   &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
				SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
			},
		}}},
	}
	deadline := time.Now().Add(limit)
	pause := timeout.Scaled(100 * time.Millisecond)
	return wait.PollUntilContextCancel(ctx, pause, true, func(ctx context.Context) (bool, error) {
		admitted, err := tb.Kube.CoreV1().Pods(build.Namespace()).
			Create(ctx, probe, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		if err == nil && len(admitted.Spec.SchedulingGates) > 0 {
			return true, nil
		}
		if time.Now().Before(deadline) {
			return false, nil
		}
		return false, errors.Join(errors.New("the policy that holds new workers is not in force"), err)
	})
}
