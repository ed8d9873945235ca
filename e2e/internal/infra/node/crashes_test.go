package node

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/process"
	"argohealth/manifests"
)

func crashesIn(t *testing.T, logs map[string]string) (string, error) {
	t.Helper()
	g, dir, files := NewWithT(t), t.TempDir(), fstest.MapFS{}
	for name, log := range logs {
		files[name] = &fstest.MapFile{Data: []byte(log + "\n")}
	}
	g.Expect(os.CopyFS(filepath.Join(dir, "pods"), files)).To(Succeed())
	script, err := manifests.Files.ReadFile("kind/node/crashes.sh")
	g.Expect(err).NotTo(HaveOccurred())
	run := exec.Command("bash", "-euc", strings.ReplaceAll(string(script), "/var/log/", ""))
	run.Dir = dir
	return process.Text(run)
}

func TestTheLatestCrashOfEachSystemContainerIsNamed(t *testing.T) {
	const early, late = "2027-01-09T21:48:00.1Z stderr F ", "2027-01-09T21:54:00.1Z stderr F "
	NewWithT(t).Expect(crashesIn(t, map[string]string{
		"kube-system_a/kube-apiserver/9.log": early + "Error: an earlier cause",
		"kube-system_a/kube-apiserver/10.log": late + "F0109 21:54:00 1 hooks.go:204] a hook failed\n" +
			late + "W0109 21:54:00 1 logging.go:55] still closing",
		"kube-system_b/etcd/0.log":           early + `{"level":"fatal","msg":"no space"}`,
		"kube-system_c/kube-scheduler/0.log": early + `E0109 21:48:00 1 run.go:72] "command failed" err="%s"`,
	})).To(Equal(`kube-apiserver crashed: F0109 21:54:00 1 hooks.go:204] a hook failed
etcd crashed: {"level":"fatal","msg":"no space"}
kube-scheduler crashed: E0109 21:48:00 1 run.go:72] "command failed" err="%s"`))
}

func TestNeitherAPassingErrorNorAWorkloadsCrashIsNamed(t *testing.T) {
	g := NewWithT(t)
	g.Expect(crashesIn(t, nil)).To(BeEmpty())
	g.Expect(crashesIn(t, map[string]string{
		"kube-system_a/kube-apiserver/0.log": "2027-01-09T21:48:00.1Z stderr F E0109 21:48:00 1 a.go:1] Error: again",
		"bridge_b/worker/0.log":              "2027-01-09T21:48:00.1Z stderr F panic: a secret",
	})).To(BeEmpty())
}
