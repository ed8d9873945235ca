//go:build e2e

package main

import (
	"os"
	"os/exec"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/infra/images"
	"argohealth/e2e/internal/live/suite"
	"argohealth/e2e/test/livetest"
)

// mirror returns the registry of with-docker.sh, outside which these tests would use the machine's own Docker.
func mirror(t *testing.T) string {
	t.Helper()
	address := os.Getenv("DOCKERTEST_REGISTRY")
	if address == "" {
		t.Skip("run this under with-docker.sh")
	}
	return address
}

func docker(t *testing.T, args ...string) string {
	t.Helper()
	out, err := process.Text(exec.CommandContext(t.Context(), "docker", args...))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return out
}

func TestARunTakesTheImagesThatDockerHas(t *testing.T) {
	g, mirror := NewWithT(t), mirror(t)
	binary := livetest.Binary(t)
	docker(t, "pull", mirror+"/"+os.Getenv("ARGOHEALTH_NODE_IMAGE"))
	docker(t, "pull", mirror+"/argoproj/argocd:"+suite.DefaultArgoVersion)
	t.Setenv("ARGOHEALTH_CACHE", t.TempDir())
	t.Setenv("DOCKER_DEFAULT_PLATFORM", "linux/s390x")

	_, result, err := livetest.Pass(binary, t.TempDir(), "--registry-mirror", mirror, "--focus", "session-failure")
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(result.Output).To(And(ContainSubstring("took kindest/node:"+images.Kubernetes+" from docker"),
		ContainSubstring("took quay.io/argoproj/argocd:"+suite.DefaultArgoVersion+" from docker"),
		Not(MatchRegexp("took .*redis"))))
}
