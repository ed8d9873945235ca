//go:build e2e

package faults_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/test/livetest"
)

const (
	teamValues = `configs:
  cm:
    resource.customizations.health.networking.k8s.io_Ingress: |
      return {status = "Suspended", message = string.upper("ours")}
    resource.customizations.useOpenLibs.networking.k8s.io_Ingress: true
`
	teamScenario = `claim: Our check decides for an Ingress.
profile: core
steps:
  - subject: ingress
    create:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      spec: {defaultBackend: {service: {name: shop, port: {number: 443}}}}
    health: Suspended
    message: OURS
`
)

// offline runs a command that needs no cluster, and returns its exit code and all that it printed.
func offline(binary string, args ...string) string {
	command := exec.Command(binary, args...)
	output, _ := command.CombinedOutput()
	return fmt.Sprintf("exit %d\n%s", command.ProcessState.ExitCode(), output)
}

func TestATeamsOwnConfigurationIsRunGatedAndInstalledOver(t *testing.T) {
	g, binary, out := NewWithT(t), livetest.Binary(t), t.TempDir()
	livetest.OwnCache(t)
	values, own := livetest.File(t, "values.yaml", teamValues), livetest.File(t, "ingress.yaml", teamScenario)
	gate := func(flags ...string) string {
		return offline(binary, append([]string{"gate", "--require", "v3.5.2", filepath.Join(out, "report.json")},
			flags...)...)
	}

	run, result, err := livetest.Pass(binary, out, "--keep", "--argocd-cm", values, "--scenarios", own)
	t.Cleanup(func() { g.Expect(run.Cluster().Remove()).To(Succeed()) })
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(result.Output).NotTo(ContainSubstring("rows"))
	g.Expect(gate("--argocd-cm", values, "--scenarios", own)).To(HavePrefix("exit 0"))
	g.Expect(gate("--scenarios", own)).To(And(HavePrefix("exit 1"), ContainSubstring("made with --argocd-cm")))
	g.Expect(gate("--argocd-cm", values, "--scenarios", livetest.File(t, "ingress.yaml", teamScenario+"# edited\n"))).
		To(And(HavePrefix("exit 1"), ContainSubstring("another text")))
	withoutLibs := livetest.File(t, "values.yaml", strings.Replace(teamValues, "true", "false", 1))
	g.Expect(gate("--argocd-cm", withoutLibs, "--scenarios", own)).To(And(HavePrefix("exit 1"),
		ContainSubstring("not made with this configuration"), ContainSubstring("needs open libraries")))

	// The README's recipe, on the ConfigMap that this run has left behind.
	engine, err := run.Cluster().Engine()
	g.Expect(err).NotTo(HaveOccurred())
	kubectl := func(stdin string, args ...string) (string, error) {
		command := exec.Command(engine, append([]string{"exec", "-i", run.Cluster().Node(), "kubectl",
			"--kubeconfig", "/etc/kubernetes/admin.conf", "-n", "argocd"}, args...)...)
		command.Stdin = strings.NewReader(stdin)
		output, err := command.CombinedOutput()
		return string(output), err
	}
	live, err := kubectl("", "get", "configmap", "argocd-cm", "-o", "yaml")
	g.Expect(err).NotTo(HaveOccurred(), live)
	merged, err := exec.Command(binary, "config", "--merge", livetest.File(t, "live.yaml", live)).Output()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(kubectl(string(merged), "replace", "-f", "-")).To(ContainSubstring("replaced"))
	g.Expect(kubectl("", "get", "configmap", "argocd-cm", "-o", "yaml")).
		To(And(ContainSubstring(argocm.BeginRules), ContainSubstring(`upper("ours")`)))
	conflict, _ := kubectl(string(merged), "replace", "-f", "-")
	g.Expect(conflict).To(ContainSubstring("Conflict"))

	g.Expect(offline(binary, "run", "--out", out, "--profile", "core", "--argocd-cm", values)).
		To(And(HavePrefix("exit 1"), ContainSubstring("has no check for Pods")))
	g.Expect(offline(binary, "config", "--merge", values, "--write")).To(HavePrefix("exit 0"))
	_, result, err = livetest.Pass(binary, out, "--keep", "--profile", "core", "--argocd-cm", values)
	g.Expect(result.Output, err).To(ContainSubstring("12 of 12 rows"))
	g.Expect(gate("--profile", "core", "--argocd-cm", values)).To(HavePrefix("exit 0"))
}
