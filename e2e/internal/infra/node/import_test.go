package node

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/process"
	"argohealth/manifests"
)

func TestAnImportAvoidsTheTransferServiceWhereThereIsOne(t *testing.T) {
	for help, want := range map[string]string{
		"--no-unpack --local": "--namespace k8s.io images import --local --snapshotter fuse-overlayfs -",
		"--no-unpack":         "--namespace k8s.io images import --snapshotter fuse-overlayfs -",
	} {
		g, dir := NewWithT(t), t.TempDir()
		script, err := manifests.Files.ReadFile("kind/node/import.sh")
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(os.WriteFile(filepath.Join(dir, "config.toml"), []byte(`  snapshotter = "fuse-overlayfs"`+"\n"),
			0o600)).To(Succeed())
		g.Expect(process.WriteScript(filepath.Join(dir, "ctr"),
			`case $* in *--help) echo `+help+` ;; *) echo "$@" ;; esac`)).To(Succeed())
		outsideNode := strings.NewReplacer("-S /run/containerd/containerd.sock", "-d .", "/etc/containerd/", "")
		run := exec.Command("sh", "-c", outsideNode.Replace(string(script)))
		run.Dir, run.Env = dir, []string{"PATH=" + dir + ":" + os.Getenv("PATH")}
		g.Expect(process.Text(run)).To(Equal(want))
	}
}
