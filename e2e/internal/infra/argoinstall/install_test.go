package argoinstall

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/cache"
)

// The release is the one in go.mod, so its install.yaml is on this machine already.
func TestTheOverlayFitsTheRealRelease(t *testing.T) {
	g := NewWithT(t)
	store, err := cache.Open(t.TempDir(), progress.New(nil))
	g.Expect(err).NotTo(HaveOccurred())
	manifest, err := Load(t.Context(), store, "v3.5.2", Tuned)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(manifest.Images()).To(ConsistOf("quay.io/argoproj/argocd:v3.5.2", ContainSubstring("redis")))

	const script = "-- $(HOME) 'é'\r\nreturn {}\n"
	objects, err := manifest.Objects("gitops", map[string]string{"resource.customizations.health.Pod": script})
	g.Expect(err).NotTo(HaveOccurred())
	var running, checked []string
	for _, object := range objects {
		decode := func(into any) {
			g.Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, into)).To(Succeed())
		}
		switch kind := object.GetKind(); {
		case kind == "Deployment" || kind == "StatefulSet":
			var workload appsv1.Deployment
			decode(&workload)
			running = append(running, workload.Name)
			if workload.Name == "argocd-repo-server" {
				proxy, err := ProxySecret("gitops", nil)
				g.Expect(workload.Spec.Template.Spec.Containers[0].EnvFrom, err).To(ConsistOf(HaveField("SecretRef",
					And(HaveField("Name", proxy.GetName()), HaveField("Optional", HaveValue(BeTrue()))))))
			}
			g.Expect(workload.Namespace).To(Equal("gitops"))
			g.Expect(workload.Spec.Template.Spec.Containers).To(ConsistOf(And(
				HaveField("ImagePullPolicy", corev1.PullNever), HaveField("LivenessProbe", BeNil()))))
		case kind == "ClusterRoleBinding":
			var binding rbacv1.ClusterRoleBinding
			decode(&binding)
			g.Expect(binding.Subjects).To(HaveEach(HaveField("Namespace", "gitops")))
			checked = append(checked, kind)
		case object.GetName() == "argocd-cm":
			var config corev1.ConfigMap
			decode(&config)
			g.Expect(config.Data).
				To(And(HaveKeyWithValue("resource.customizations.health.Pod", script), HaveKey("resource.exclusions")))
			checked = append(checked, kind)
		}
	}
	g.Expect(running).To(ConsistOf(workloads))
	g.Expect(checked).To(ContainElements("ClusterRoleBinding", "ConfigMap"))
}

func TestTheImageIsThatOfTheRequestedReleaseWhateverItsManifestSays(t *testing.T) {
	g := NewWithT(t)
	store, err := cache.Open(t.TempDir(), progress.New(nil))
	g.Expect(err).NotTo(HaveOccurred())
	other, err := installManifest(t.Context(), store, "v3.5.2")
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(store.Get(t.Context(), cache.Recipe{
		Key: cache.Key("install-yaml-v3.0.0"), Build: func(_ context.Context, out, _ string) error {
			return os.WriteFile(filepath.Join(out, "install.yaml"), other, 0o600)
		},
	})).Error().NotTo(HaveOccurred())
	manifest, err := Load(t.Context(), store, "v3.0.0", Tuned)
	g.Expect(manifest.Images(), err).To(ConsistOf("quay.io/argoproj/argocd:v3.0.0", MatchRegexp(`redis:\d`)))
}

func TestUnreadyNamesEachCause(t *testing.T) {
	pod := func(workload string, status corev1.PodStatus) *corev1.Pod {
		return &corev1.Pod{
			Labels: map[string]string{"app.kubernetes.io/name": workload}, Status: status}
	}
	waiting := corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "CrashLoopBackOff"}}
	NewWithT(t).Expect(unready([]*corev1.Pod{
		pod("argocd-server", corev1.PodStatus{
			Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}},
		}),
		pod("argocd-server", corev1.PodStatus{Phase: corev1.PodFailed}),
		pod("argocd-redis", corev1.PodStatus{Phase: corev1.PodRunning}),
		pod(controller, corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{{State: waiting}}}),
	})).To(ConsistOf(controller+" is waiting: CrashLoopBackOff", "argocd-redis is Running and not Ready",
		"argocd-repo-server has no Pod"))
}
