package scenario_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/workload"
)

func TestTheCoreScenariosRunForEachRoleOfEachWorkload(t *testing.T) {
	g := NewWithT(t)
	names := func(workloads ...string) (found []string) {
		chosen, err := workload.Choose(workloads, nil)
		g.Expect(err).NotTo(HaveOccurred())
		all, err := scenario.Shipped(chosen)
		g.Expect(err).NotTo(HaveOccurred())
		for _, s := range all {
			g.Expect(s.Claim).NotTo(ContainSubstring("${"))
			found = append(found, s.Name)
		}
		return found
	}
	// Reports of the first release are gated by these names.
	g.Expect(names()).To(And(HaveLen(64), ContainElements("session-lifecycle", "proxy-failure", "worker-replacement")))
	g.Expect(names("spark", "arc")).To(And(
		ContainElements("spark-driver-lifecycle", "spark-executor-failure", "arc-image-error", "arc-stock-argo",
			"hook-holds-sync"),
		Not(ContainElement("verify-no-probes"))))
}

func TestARoleThatNoWorkloadHasIsRefused(t *testing.T) {
	g := NewWithT(t)
	s, err := scenario.Parse("s.yaml",
		[]byte("{claim: It holds., profile: core, steps: [{take: {role: driver}, state: start, health: Progressing}]}"))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(s.For(workload.Defaults())).Error().To(MatchError(ContainSubstring("s.yaml: takes a worker in a role")))
	g.Expect(s.For(workload.Shipped())).To(ConsistOf(HaveField("Workload.Name", "spark")))
}
