package argocm_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/workload"
	"argohealth/lua"
)

func TestJqBuildsTheSamePatch(t *testing.T) {
	const script = "../../../../lua/pod-health.lua"
	filter := func(value string) string {
		return `{data: {"application.resourceTrackingMethod": "annotation", "resource.customizations.health.Pod": ` +
			value +
			`, "resource.customizations.useOpenLibs.Pod": "true"}}`
	}
	if _, err := exec.LookPath("jq"); err != nil {
		t.Skip("jq is not installed")
	}
	g := NewWithT(t)
	patch, err := argocm.Patch(argocm.Options{})
	g.Expect(err).NotTo(HaveOccurred())
	for _, args := range [][]string{{"-n", "--rawfile", "lua", script, filter("$lua")}, {"-Rs", filter("."), script}} {
		g.Expect(exec.CommandContext(t.Context(), "jq", args...).Output()).To(MatchJSON(patch), "jq %s", args[0])
	}
}

func TestOptIns(t *testing.T) {
	g := NewWithT(t)
	const subscriptionKey = "resource.customizations.health.operators.coreos.com_Subscription"
	g.Expect(argocm.Data(argocm.Options{With: []string{"ingress", "subscription", "ingress"}})).To(And(HaveLen(5),
		HaveKeyWithValue("resource.customizations.health.networking.k8s.io_Ingress", lua.IngressHealth),
		HaveKeyWithValue(subscriptionKey, lua.SubscriptionHealth)))
	g.Expect(argocm.Data(argocm.Options{With: []string{"subscription-degraded"}})).To(
		HaveKeyWithValue(subscriptionKey, ContainSubstring(`awaitingApproval = "Degraded"`)))
}

func TestWorkerLabelsSelectOtherPods(t *testing.T) {
	g := NewWithT(t)
	data, err := argocm.Data(argocm.Options{
		Workloads: workload.List{{Labels: []string{"kubevirt.io=virt-launcher", "vm.kubevirt.io/name", "end=true"}}},
	})
	g.Expect(err).NotTo(HaveOccurred())
	selector := podstate.Selector{"kubevirt.io": "virt-launcher", "vm.kubevirt.io/name": "", "end": "true"}
	g.Expect(argocm.WorkloadsOf(data[argocm.PodKey])[0].Selector()).To(Equal(selector))
	g.Expect(argocm.WorkloadsOf(lua.PodHealth)).To(Equal(workload.Defaults()))
	g.Expect(argocm.ShippedFor(workload.Defaults())).To(Equal(lua.PodHealth))

	healthWith := func(labels map[string]string) health.HealthStatusCode {
		return evaluate.ForPodCheck(data[argocm.PodKey], false).Health(podstate.Unstructured(&corev1.Pod{
			Labels: labels,
			Spec:   corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever},
			Status: corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{
				{Type: corev1.PodReady, Status: corev1.ConditionTrue},
			}},
		})).Status
	}
	g.Expect(healthWith(selector.Label(nil))).To(Equal(health.HealthStatusHealthy))
	g.Expect(healthWith(workload.Default().Selector().Label(nil))).To(Equal(health.HealthStatusProgressing))
	g.Expect(healthWith(map[string]string{"kubevirt.io": "virt-launcher", "vm.kubevirt.io/name": "a", "end": "false"})).
		To(Equal(health.HealthStatusProgressing))
}

func TestSeveralWorkloadsGoIntoOneCheckAndComeOutAgain(t *testing.T) {
	g := NewWithT(t)
	all := workload.Shipped()
	script := argocm.ShippedFor(all)
	g.Expect(argocm.WorkloadsOf(script)).To(Equal(all))
	g.Expect(argocm.WorkloadsOf(strings.ReplaceAll(script, "\n", "\r\n"))).To(Equal(all))
	g.Expect(argocm.IsShipped(script)).To(BeTrue())
	g.Expect(argocm.IsShipped(strings.Replace(script, "selected or matches", "matches", 1))).To(BeFalse())

	fewer, err := argocm.Select(all[:1], script)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(argocm.WorkloadsOf(fewer)).To(Equal(all[:1]))
}

func TestBadOptionsAreRefused(t *testing.T) {
	for cause, opts := range map[string]argocm.Options{
		"choose from ingress": {With: []string{"route"}},
		"choose one":          {With: []string{"subscription", "subscription-degraded"}},
		"cannot be set":       {Workloads: workload.Defaults(), HealthLua: "local selector = {}\nreturn {}"},
		"it has 1 and 0": {
			Workloads: workload.Defaults(), HealthLua: strings.Replace(lua.PodHealth, argocm.EndRules, "", 1),
		},
	} {
		g := NewWithT(t)
		_, err := argocm.Patch(opts)
		g.Expect(err).To(MatchError(ContainSubstring(cause)))
		g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput))
	}
}
