package evaluate_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/lua"
)

func TestAnIngressIsHealthyWithoutAnAddress(t *testing.T) {
	g := NewWithT(t)
	stock := configured(t, nil)
	split := configured(t,
		map[string]string{"resource.customizations.health.networking.k8s.io_Ingress": lua.IngressHealth})
	legacy := configured(t, map[string]string{
		"resource.customizations": fmt.Sprintf("networking.k8s.io/Ingress: {health.lua: %q}", lua.IngressHealth),
	})
	for status, before := range map[string]health.HealthStatusCode{
		"null":               health.HealthStatusProgressing,
		"{loadBalancer: {}}": health.HealthStatusProgressing,
		"{loadBalancer: {ingress: [{ip: 192.0.2.1}]}}": health.HealthStatusHealthy,
	} {
		ingress := object(t, "{apiVersion: networking.k8s.io/v1, kind: Ingress, status: "+status+"}")
		g.Expect(stock.Health(ingress).Status).To(Equal(before))
		g.Expect(split.Health(ingress).Status).To(Equal(health.HealthStatusHealthy))
		g.Expect(legacy.Health(ingress).Status).To(Equal(health.HealthStatusHealthy))
	}
}

func TestASubscriptionAgreesWithTheBundledCheckUnlessItAwaitsApproval(t *testing.T) {
	g := NewWithT(t)
	const key = "resource.customizations.health.operators.coreos.com_Subscription"
	bundled := configured(t, nil)
	suspending := configured(t, map[string]string{key: lua.SubscriptionHealth})
	degrading := configured(t, map[string]string{
		key: strings.Replace(lua.SubscriptionHealth, `local awaitingApproval = "Suspended"`,
			`local awaitingApproval = "Degraded"`, 1),
	})
	dice := rand.New(rand.NewPCG(1, 0))
	oneOf := func(choices ...string) string { return choices[dice.IntN(len(choices))] }

	seen := map[health.HealthStatusCode]int{}
	for range 2000 {
		approval, installed := oneOf("Manual", "Manual", "Automatic", "null"), oneOf("operator.v1",
			"operator.v1", "null")
		state := oneOf("null", `""`, "UpgradeAvailable", "UpgradePending", "UpgradePending", "UpgradeFailed",
			"AtLatestKnown", "AtLatestKnown")
		plan := oneOf("", `status: "True", reason: RequiresApproval`, `status: "True", reason: Installing`,
			`status: "False", reason: RequiresApproval`)
		var conditions []string
		if plan != "" {
			conditions = append(conditions, "{type: InstallPlanPending, "+plan+"}")
		}
		for _, name := range []string{
			"CatalogSourcesUnhealthy", "InstallPlanFailed", "ResolutionFailed", "InstallPlanMissing", "BundleUnpacking",
		} {
			if dice.IntN(4) == 0 {
				conditions = append(conditions, fmt.Sprintf("{type: %s, status: %q, reason: %s, message: %s}",
					name, oneOf("True", "False", "Unknown"), oneOf("null", "ReferencedInstallPlanNotFound",
						"RequiresApproval"), oneOf("null", "why")))
			}
		}
		dice.Shuffle(len(conditions), func(i, j int) { conditions[i], conditions[j] = conditions[j], conditions[i] })
		list := "[" + strings.Join(conditions, ", ") + "]"
		if len(conditions) == 0 {
			list = oneOf(list, "null")
		}
		text := fmt.Sprintf(
			`{apiVersion: operators.coreos.com/v1alpha1, kind: Subscription, spec: {installPlanApproval: %s},
			status: {installedCSV: %s, state: %s, conditions: %s}}`, approval, installed, state, list)
		subscription := object(t, text)

		before := bundled.Health(subscription)
		g.Expect(before.DecidedBy).To(Equal(evaluate.Bundled))
		want := before.Status
		awaits := approval == "Manual" && installed != "null" && plan == `status: "True", reason: RequiresApproval`
		if awaits && want != health.HealthStatusDegraded {
			want = health.HealthStatusSuspended
			g.Expect(degrading.Health(subscription)).To(HaveField("Status", health.HealthStatusDegraded), text)
		}
		g.Expect(suspending.Health(subscription)).To(HaveField("Status", want), text)
		seen[want]++
	}
	g.Expect(seen).To(And(HaveLen(4), HaveEach(BeNumerically(">=", 50))))
}
