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

// failBoot runs a fault in the node while Kubernetes starts, and returns the output of the run that it ends.
func failBoot(t *testing.T, fault string) string {
	t.Helper()
	g, binary := NewWithT(t), livetest.Binary(t)
	livetest.OwnCache(t)
	run := livetest.Begin(t, binary, "--profile", "core")
	g.Expect(run.AwaitOutput("• starting Kubernetes")).NotTo(BeEmpty())
	engine, err := run.Cluster().Engine()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(exec.CommandContext(t.Context(), engine, "exec", run.Cluster().Node(), "sh", "-c", fault).Run()).
		To(Succeed())

	result := livetest.End(t, run)
	g.Expect(result.Code).To(Equal(exit.Environment), result.Output)
	lines := strings.Split(strings.TrimSpace(result.Output), "\n")
	dir, found := strings.CutPrefix(lines[len(lines)-1], "kind's logs are in ")
	g.Expect(found).To(BeTrue(), result.Output)
	g.Expect(os.ReadFile(filepath.Join(dir, run.Cluster().Node(), "journal.log"))).To(ContainSubstring("containerd"))
	return result.Output
}

func TestAFailedBootEndsWithWhereKindsLogsAre(t *testing.T) {
	// The later steps of the boot need kubeadm.
	output := failBoot(t, `until journalctl --quiet --unit containerd | grep -q .; do sleep 0.1; done
rm "$(command -v kubeadm)"`)
	NewWithT(t).Expect(output).NotTo(ContainSubstring("crashed"))
}

func TestAFailedBootNamesWhatCrashed(t *testing.T) {
	// Without sleep, the wait for the API server ends at once and not after five minutes.
	output := failBoot(t, `manifest=/etc/kubernetes/manifests/kube-apiserver.yaml
until grep -qs -e --allow-privileged $manifest; do sleep 0.02; done
sed -i s/--allow-privileged/--no-such-flag/ $manifest
until grep -qs no-such-flag /var/log/pods/*/kube-apiserver/*.log; do sleep 0.1; done
rm "$(command -v sleep)"`)
	NewWithT(t).Expect(output).To(ContainSubstring("kube-apiserver crashed: Error: unknown flag: --no-such-flag"))
}
