package verify

import (
	"strconv"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	dynamicfake "k8s.io/client-go/dynamic/fake"
	"k8s.io/client-go/kubernetes/fake"
	clienttesting "k8s.io/client-go/testing"

	"argohealth/e2e/internal/argo/argocm"
)

func TestTree(t *testing.T) {
	var (
		right    = showing(node("session-1", "7", health.HealthStatusHealthy))
		behind   = showing(node("session-1", "6", health.HealthStatusProgressing))
		misjudge = showing(node("session-1", "7", health.HealthStatusProgressing))
		asIs     = func(*installation) {}
	)
	for _, c := range []struct {
		name   string
		change func(*installation)
		nodes  func(read int) []v1alpha1.ResourceNode
		causes []Cause
		shown  health.HealthStatusCode
	}{
		{"right", asIs, right, nil, "Healthy"},
		{"an older version with the same health", asIs, showing(
			node("session-1", "6", health.HealthStatusHealthy)), nil, "Healthy"},
		{"judged by an older check", asIs, misjudge, []Cause{StaleTree}, "Progressing"},
		{"frozen", asIs, behind, []Cause{StaleTree}, "Progressing"},
		{"no health", asIs, showing(node("session-1", "7", "")), []Cause{StaleTree}, ""},
		{"worker missing", asIs, showing(), []Cause{StaleTree}, ""},
		{"worker without an owner", func(i *installation) {
			i.pods[0].OwnerReferences = nil
		}, showing(), []Cause{NotInTree}, ""},
		{"no Application", func(i *installation) {
			i.applications = i.applications[1:]
		}, right, []Cause{NotInTree}, ""},
		{"old because the check was removed", func(i *installation) {
			delete(i.settings.Data, argocm.PodKey)
		}, right, []Cause{NoOverride}, "Healthy"},
		{"Progressing for want of a label", func(i *installation) {
			i.pods[0].Labels = nil
		}, misjudge, []Cause{MissingWorkerLabel}, "Progressing"},
		{"a forbidden Application shares the namespace", func(i *installation) {
			i.applications = append(i.applications, newApplication("database", "bridge"))
		}, right, nil, "Healthy"},
		{"Application in another namespace", func(i *installation) {
			i.applications[0].Namespace, i.applications[0].Status.ControllerNamespace = "team", "gitops"
		}, right, nil, "Healthy"},
		{"catching up", func(i *installation) { i.treeLag = time.Minute }, func(read int) []v1alpha1.ResourceNode {
			if read == 1 {
				return behind(read)
			}
			return right(read)
		}, nil, "Healthy"},
		{"the Pod changes between the reads", func(i *installation) {
			i.prepare = func(core *fake.Clientset, _ *dynamicfake.FakeDynamicClient) {
				version := 6
				core.PrependReactor("list", "pods", func(clienttesting.Action) (bool, runtime.Object, error) {
					version++
					i.pods[0].ResourceVersion = strconv.Itoa(version)
					return true, &corev1.PodList{Items: []corev1.Pod{*i.pods[0], *i.pods[1]}}, nil
				})
			}
		}, showing(node("session-1", "8", health.HealthStatusProgressing)), nil, "Progressing"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			g := NewWithT(t)
			i := newInstallation(g)
			c.change(i)
			i.serveTree(t, c.nodes)
			d, err := i.diagnose(t)
			g.Expect(causes(d, err)).To(ConsistOf(c.causes))
			g.Expect(d.TreeRead).To(BeTrue())
			g.Expect(d.Workers).To(ContainElement(And(HaveField("Name", "session-1"), HaveField("Tree", c.shown))))
		})
	}
}

func TestARefusedTokenIsNoVerdictAndStaysSecret(t *testing.T) {
	g := NewWithT(t)
	i := newInstallation(g)
	i.serveTree(t, showing())
	i.argo.AuthToken = "an-expired-token"
	g.Expect(i.diagnose(t)).Error().
		To(MatchError(And(ContainSubstring("does not accept the token"), Not(ContainSubstring("an-expired-token")))))
}
