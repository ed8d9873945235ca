package podgen_test

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/podgen"
	"argohealth/e2e/internal/offline/replay"
)

func TestEveryListedPodIsOneThatKubernetesAccepts(t *testing.T) {
	g, domain := NewWithT(t), podgen.NewDomain(workload.Defaults(), true)
	pods, err := replay.Pods()
	g.Expect(err).NotTo(HaveOccurred())
	for _, listed := range append(pods, podgen.Pods(workload.Defaults(), true)...) {
		g.Expect(podgen.Validate(listed.Pod)).To(Succeed(), listed.Description)
		g.Expect(domain.Pod(podstate.Unstructured(listed.Pod).Object)).NotTo(BeNil(), listed.Description)
	}
}

func TestAPodThatNoClusterServesIsRefused(t *testing.T) {
	domain := podgen.NewDomain(workload.Defaults(), true)
	for name, change := range map[string]func(*corev1.Pod){
		"a label with a space": func(p *corev1.Pod) { p.Labels["a b"] = "c" },
		"an unknown phase":     func(p *corev1.Pod) { p.Status.Phase = "Terminating" },
		"an unknown policy":    func(p *corev1.Pod) { p.Spec.RestartPolicy = "Sometimes" },
		"two states at once": func(p *corev1.Pod) {
			p.Status.ContainerStatuses[0].State.Waiting = &corev1.ContainerStateWaiting{}
		},
		"complete and running": func(p *corev1.Pod) { p.Status.Phase = corev1.PodSucceeded },
		"an owner with no UID": func(p *corev1.Pod) { p.OwnerReferences[0].UID = "" },
	} {
		pod := podgen.Pods(workload.Defaults(), false)[0].Pod
		change(pod)
		served := domain.Pod(podstate.Unstructured(pod).Object)
		NewWithT(t).Expect(served == nil || podgen.Validate(served) != nil).To(BeTrue(), name)
	}
}
