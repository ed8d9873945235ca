package verify

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/fake"

	"argohealth/e2e/internal/model/workload"
)

func TestWorkersMayBeOnAnotherCluster(t *testing.T) {
	for _, namespace := range []string{"bridge", ""} {
		g := NewWithT(t)
		i := newInstallation(g)
		spoke := fake.NewSimpleClientset(i.pods[0], i.pods[1])
		i.pods, i.workerNamespace, i.applications[0].Spec.Destination.Name = nil, namespace, "spoke"
		g.Expect(i.diagnose(t)).Error().To(MatchError(ContainSubstring("--worker-context")))

		i.workerCluster, i.oneCluster = kubeReader{core: spoke.CoreV1()}, false
		g.Expect(i.diagnose(t)).To(And(HaveField("Findings", BeEmpty()), HaveField("Workers", HaveLen(2))))
	}
}

func TestTheFixFitsWhateverOwnsTheSettings(t *testing.T) {
	for fix, owned := range map[string]metav1.ObjectMeta{
		"spec.extraConfig of the ArgoCD resource main": {
			OwnerReferences: []metav1.OwnerReference{{Kind: "ArgoCD", Name: "main"}},
		},
		"Helm chart, and upgrade the release cd": {
			Labels:      map[string]string{"app.kubernetes.io/managed-by": "Helm"},
			Annotations: map[string]string{"meta.helm.sh/release-name": "cd"},
		},
		"the Application self to sync": {
			Annotations: map[string]string{"argocd.argoproj.io/tracking-id": "self:/ConfigMap:argocd/argocd-cm"},
		},
		"Flux to reconcile infra": {Labels: map[string]string{"kustomize.toolkit.fluxcd.io/name": "infra"}},
	} {
		g := NewWithT(t)
		chosen, err := workload.Choose([]string{"bridge"}, []string{"a=b"})
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(mergeFix(&corev1.ConfigMap{ObjectMeta: owned}, chosen)).
			To(And(ContainSubstring(fix), ContainSubstring("config --workload bridge --worker-label a=b")))
	}
}
