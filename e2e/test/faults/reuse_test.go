//go:build e2e

package faults_test

import (
	"os/exec"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/test/livetest"
)

func TestAKeptClusterIsReusedOnlyOnRequestAndWhileItMatchesAndAnswers(t *testing.T) {
	g, binary := NewWithT(t), livetest.Binary(t)
	livetest.OwnCache(t)
	t.Cleanup(func() { g.Expect(exec.Command(binary, "clean").Run()).To(Succeed()) })
	pass := func(flags ...string) (livetest.ClusterName, livetest.Result) {
		run, result, err := livetest.Pass(binary, t.TempDir(), append(flags, "--focus", "session-image-error")...)
		g.Expect(err).NotTo(HaveOccurred())
		return run.Cluster(), result
	}

	kept, first := pass("--keep")
	plain, _ := pass()
	g.Expect(plain).NotTo(Equal(kept))
	g.Expect(plain.Leftovers()).To(BeEmpty())

	elsewhere, _ := pass("--keep", "--argo-namespace", "gitops")
	g.Expect(elsewhere).NotTo(Equal(kept))

	reused, second := pass("--keep")
	g.Expect(reused).To(Equal(kept))
	g.Expect(second.Report.ImageDigests).To(And(Not(BeEmpty()), Equal(first.Report.ImageDigests)))

	engine, err := kept.Engine()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(exec.CommandContext(t.Context(), engine, "kill", kept.Node()).Run()).To(Succeed())
	replacement, _ := pass("--keep")
	g.Expect(replacement).NotTo(Equal(kept))
	g.Expect(kept.Leftovers()).To(BeEmpty())
}
