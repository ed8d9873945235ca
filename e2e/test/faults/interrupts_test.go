//go:build e2e

package faults_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/test/livetest"
)

func TestASignalLeavesAnErrorReportAndNothingElse(t *testing.T) {
	binary := livetest.Binary(t)
	for phase, cue := range map[string]string{
		"build": "• (building|installing|compiling)",
		"node":  "• creating the node", "kubernetes": "• starting Kubernetes", "argo": "• installing cluster DNS",
		"run": "is up after",
	} {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
			t.Run(phase+"/"+signal.String(), func(t *testing.T) {
				g := NewWithT(t)
				if phase == "build" {
					t.Setenv("ARGOHEALTH_CACHE", t.TempDir())
				}
				run := livetest.Begin(t, binary, "--profile", "core")
				g.Expect(run.AwaitOutput(cue)).NotTo(BeEmpty())
				g.Expect(run.Process.Signal(signal)).To(Succeed())
				result := livetest.End(t, run)
				g.Expect(result.Code).To(Equal(exit.Environment), result.Output)
				g.Expect(result.Report.Verdict).To(Equal(report.Error))
				g.Expect(result.Report.Error).To(ContainSubstring(signal.String()))
			})
		}
	}
}

func TestAFrozenContainerDoesNotHoldUpTheTeardown(t *testing.T) {
	if _, err := os.Stat("/sys/fs/cgroup/freezer"); err != nil {
		t.Skip("only cgroup v1 keeps a frozen process from dying")
	}
	g, run := NewWithT(t), livetest.Begin(t, livetest.Binary(t), "--profile", "core")
	g.Expect(run.AwaitOutput("is up after")).NotTo(BeEmpty())
	states, err := filepath.Glob("/sys/fs/cgroup/freezer/" + string(run.Cluster()) +
		"/*/kubelet/kubepods/besteffort/*/*/freezer.state")
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(states).NotTo(BeEmpty())
	for _, state := range states {
		g.Expect(os.WriteFile(state, []byte("FROZEN"), 0o600)).To(Succeed())
	}
	g.Expect(run.Process.Signal(os.Interrupt)).To(Succeed())
	g.Expect(livetest.End(t, run).Code).To(Equal(exit.Environment))
}

func TestAKilledRunIsCleanedUpByItsWatchdog(t *testing.T) {
	g, run := NewWithT(t), livetest.Begin(t, livetest.Binary(t), "--profile", "core")
	g.Expect(run.AwaitOutput("• starting Kubernetes")).NotTo(BeEmpty())
	g.Expect(run.Cluster().Leftovers()).NotTo(BeEmpty())
	g.Expect(run.Process.Kill()).To(Succeed())
	g.Expect(run.Finish()).To(HaveField("Report.Verdict", report.Error))
	g.Eventually(run.Cluster().Leftovers, "30s").Should(BeEmpty())
}

func TestAKilledRunIsCleanedUpAndItsNeighboursAreNot(t *testing.T) {
	g, binary := NewWithT(t), livetest.Binary(t)
	livetest.OwnCache(t)
	killed := livetest.Begin(t, binary, "--profile", "core")
	g.Expect(killed.AwaitOutput("• starting Kubernetes")).NotTo(BeEmpty())
	neighbours := []*livetest.Run{
		livetest.Begin(t, binary, "--profile", "core"), livetest.Begin(t, binary, "--profile", "core"),
	}
	for _, run := range neighbours {
		g.Expect(run.Cluster()).NotTo(BeEmpty())
	}
	g.Expect(killed.Process.Kill()).To(Succeed())
	result, err := killed.Finish()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(result.Report.Verdict).To(Equal(report.Error))

	output, err := exec.CommandContext(t.Context(), binary, "clean").CombinedOutput()
	g.Expect(err).NotTo(HaveOccurred(), "%s", output)
	g.Eventually(killed.Cluster().Leftovers, "30s").Should(BeEmpty())
	for _, run := range neighbours {
		result := livetest.End(t, run)
		g.Expect(result.Code).To(Equal(exit.Conformant), result.Output)
	}
}
