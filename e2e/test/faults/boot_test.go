//go:build e2e

package faults_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/test/livetest"
)

func TestAFailedBootEndsWithWhereKindsLogsAre(t *testing.T) {
	g, binary := NewWithT(t), livetest.Binary(t)
	livetest.OwnCache(t)
	run := livetest.Begin(t, binary, "--profile", "core")
	g.Expect(run.AwaitOutput("• starting Kubernetes")).NotTo(BeEmpty())
	engine, err := run.Cluster().Engine()
	g.Expect(err).NotTo(HaveOccurred())
	// The later steps of the boot need kubeadm.
	const fault = `until journalctl --quiet --unit containerd | grep -q .; do sleep 0.1; done
rm "$(command -v kubeadm)"`
	g.Expect(exec.CommandContext(t.Context(), engine, "exec", run.Cluster().Node(), "sh", "-c", fault).Run()).
		To(Succeed())

	result := livetest.End(t, run)
	g.Expect(result.Code).To(Equal(exit.Environment), result.Output)
	lines := strings.Split(strings.TrimSpace(result.Output), "\n")
	dir, found := strings.CutPrefix(lines[len(lines)-1], "kind's logs are in ")
	g.Expect(found).To(BeTrue(), result.Output)
	g.Expect(os.ReadFile(filepath.Join(dir, run.Cluster().Node(), "journal.log"))).To(ContainSubstring("containerd"))
}
