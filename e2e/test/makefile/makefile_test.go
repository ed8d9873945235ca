// Package makefile_test checks what the Makefile asks of argohealth, on a copy whose programs only print their
// arguments.
package makefile_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

// runMake returns one line for each program that ran and each of its arguments. argohealth exits with $STATUS.
func runMake(t *testing.T, env []string, args ...string) ([]string, error) {
	g, dir := NewWithT(t), t.TempDir()
	makefile, err := os.ReadFile("../../../Makefile")
	g.Expect(err).NotTo(HaveOccurred())
	const echo = "#!/bin/sh\nprintf '%s\\n' \"$0\" \"$@\"\n"
	for name, content := range map[string]string{
		"Makefile": string(makefile), ".ci/build": "#!/bin/sh\n", ".ci/dist": echo, ".ci/smoke": echo,
		"bin/argohealth": echo + "exit ${STATUS:-0}\n", "out/matrix/v3.5.2/report.json": "",
	} {
		path := filepath.Join(dir, name)
		g.Expect(os.MkdirAll(filepath.Dir(path), 0o755)).To(Succeed())
		g.Expect(os.WriteFile(path, []byte(content), 0o755)).To(Succeed())
	}
	cmd := exec.Command("make", args...)
	cmd.Dir = dir
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")}, env...)
	out, err := cmd.Output()
	return strings.Split(strings.TrimSuffix(string(out), "\n"), "\n"), err
}

func TestValuesStayData(t *testing.T) {
	const value = "drain$|fail$$ 'a' \"b\" $(shell echo make) $(echo sh) `echo sh` * \\ #; ,%"
	for variable, flag := range map[string]string{
		"ARGO_VERSION": "argo-version", "ARGO_NAMESPACE": "argo-namespace", "HEALTH_LUA": "health-lua",
		"PROFILE": "profile",
		"FOCUS":   "focus", "SCENARIOS": "scenarios", "IMAGES": "images", "REGISTRY_MIRROR": "registry-mirror",
		"KEEP": "keep",
		"OUT":  "out", "CHART": "chart", "CHART_VERSION": "chart-version", "VALUES": "values", "SECRET": "secret",
	} {
		g, setting := NewWithT(t), variable+"="+value
		g.Expect(runMake(t, nil, "e2e", setting)).To(ContainElement("--"+flag+"="+value), "as an argument")
		g.Expect(runMake(t, []string{setting}, "e2e")).To(ContainElement("--"+flag+"="+value), "from the environment")
	}
}

func TestDefaults(t *testing.T) {
	g := NewWithT(t)
	g.Expect(runMake(t, nil, "e2e")).To(HaveExactElements("bin/argohealth", "run", "--out=out"))
	g.Expect(runMake(t, nil, "e2e", "CHART=oci://localhost/chart")).To(ContainElement("--profile=core"))
	g.Expect(runMake(t, nil, "matrix", "VERSIONS=v3.5.2,v3.6.7", "PROFILE=core")).
		To(HaveExactElements("bin/argohealth", "matrix", "--versions=v3.5.2,v3.6.7", "--out=out/matrix", "--",
			"--profile=core"))
}

func TestReleaseGatesTheShippedCheckFirst(t *testing.T) {
	g := NewWithT(t)
	gate := []string{
		"bin/argohealth", "gate", "--health-lua", "lua/pod-health.lua", "--images", "published", "--",
		"out/matrix/v3.5.2/report.json",
	}
	g.Expect(runMake(t, nil, "release", "HEALTH_LUA=other.lua", "PROFILE=core", "IMAGES=source")).
		To(Equal(append(gate, ".ci/dist", ".ci/smoke")))

	ran, err := runMake(t, []string{"STATUS=1"}, "release")
	g.Expect(err).To(HaveOccurred())
	g.Expect(ran).To(Equal(gate))
}
