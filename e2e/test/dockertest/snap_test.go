//go:build e2e

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/live/suite"
	"argohealth/e2e/test/livetest"
)

// Like the docker command of a snap, this one sees neither the cache nor /tmp, and can use no open file of theirs.
const confinedDocker = `[ ! -f /dev/stdin ] && [ ! -f /dev/stdout ] || { echo "permission denied" >&2; exit 1; }
exec unshare --mount sh -ec 'mount -t tmpfs tmpfs "$ARGOHEALTH_CACHE"; mount -t tmpfs tmpfs /tmp; exec "$@"' sh `

func TestARunNeedsNoDockerThatCanReadItsFiles(t *testing.T) {
	g, mirror := NewWithT(t), mirror(t)
	binary, bin := livetest.Binary(t), t.TempDir()
	for id := range strings.FieldsSeq(docker(t, "images", "--quiet", "localhost/argohealth-node")) {
		docker(t, "rmi", "--force", id)
	}
	own := mirror + "/argoproj/argocd:" + suite.DefaultArgoVersion
	docker(t, "pull", own)
	unconfined, err := exec.LookPath("docker")
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(process.WriteScript(filepath.Join(bin, "docker"), confinedDocker+process.Quote(unconfined)+` "$@"`)).
		To(Succeed())
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	t.Setenv("ARGOHEALTH_CACHE", t.TempDir())

	_, result, err := livetest.Pass(binary, t.TempDir(), "--registry-mirror", mirror, "--focus", "session-failure",
		"--load-image", own)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(result.Output).To(ContainSubstring("loading the node image into docker"))
}
