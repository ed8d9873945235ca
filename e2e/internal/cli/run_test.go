package cli_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/cli"
	"argohealth/e2e/internal/model/report"
)

func TestRunRefusesBadInputBeforeAnyClusterBoots(t *testing.T) {
	t.Chdir(t.TempDir())
	const scenario = "claim: It holds.\nprofile: core\nsteps:\n  - worker: {}\n    state: ready\n"
	for name, content := range map[string]string{
		"broken.lua":      "local a = 1\nreturn {{\n= }",
		"misspelt/a.yaml": scenario + "    helth: Healthy\n",
		"unknown/a.yaml":  scenario + "    health: Healthy\n  - configure: {with: [gateway]}\n",
		"unloadable/a.yaml": scenario + "  - configure: {set: {resource.customizations.useOpenLibs.Pod: 'yes'}}\n" +
			"    state: ready\n    health: Healthy\n",
		"empty/README": "",
		"pod.yaml":     "{apiVersion: v1, kind: Pod, metadata: {name: hunter2}}",
		"list.yaml":    "hunter2",
		"two.yaml":     "a: hunter2\n---\nb: 2\n",
	} {
		NewWithT(t).Expect(os.MkdirAll(filepath.Dir(name), 0o700)).To(Succeed())
		NewWithT(t).Expect(os.WriteFile(name, []byte(content), 0o600)).To(Succeed())
	}
	for flag, message := range map[string]string{
		"--focus=nothing-has-this-name":          "matches --focus",
		"--health-lua=missing.lua":               "missing.lua",
		"--health-lua=broken.lua":                "broken.lua:3",
		"--scenarios=misspelt":                   `a.yaml:6: unknown field "helth"`,
		"--scenarios=unknown":                    "gateway",
		"--scenarios=unloadable":                 "configuration is broken",
		"--scenarios=empty":                      "holds no .yaml",
		"--scenarios=missing":                    "missing",
		"--profile=everything":                   "unknown profile",
		"--argo-namespace=Argo CD":               "--argo-namespace",
		"--argo-namespace=bridge":                "--argo-namespace",
		"--chart-version=9.9.9":                  "needs --chart",
		"--chart=oci://me:hunter2@example.com/a": "credentials in --secret",
		"--secret=pod.yaml":                      "not a v1 Secret",
		"--values=list.yaml":                     "not a mapping",
		"--values=two.yaml":                      "2 YAML documents",
	} {
		g := NewWithT(t)
		var stdout, stderr bytes.Buffer
		code := cli.Execute(t.Context(), []string{"run", flag}, nil, &stdout, &stderr)
		g.Expect(code).To(Equal(exit.BadInput), "%s: %s", flag, &stderr)
		g.Expect(stderr.String()).
			To(And(ContainSubstring(message), Not(ContainSubstring("Engine")), Not(ContainSubstring("hunter2"))))
		g.Expect(report.Read("out/report.json")).
			To(And(HaveField("Verdict", report.Error), HaveField("Error", ContainSubstring(message))))
	}
}

func TestRunTakesNoEmptyFlagForItsDefault(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, flag := range []string{"--health-lua", "--chart", "--scenarios", "--argo-version"} {
		g := NewWithT(t)
		var output bytes.Buffer
		// Were the flag accepted, the focus would end the run before a cluster boots.
		g.Expect(cli.Execute(t.Context(), []string{"run", flag, "", "--focus=^$"}, nil, &output, &output)).
			To(Equal(exit.BadInput))
		g.Expect(output.String()).To(ContainSubstring(flag + " is empty"))
	}
}

func TestTheShellCompletesRunsFlags(t *testing.T) {
	for flag, value := range map[string]string{
		"--profile": "core", "--argo-version": "v3.5.2", "--focus": "session-lifecycle",
	} {
		g := NewWithT(t)
		var output bytes.Buffer
		g.Expect(cli.Execute(t.Context(), []string{"__complete", "run", flag, ""}, nil, &output, &output)).
			To(Equal(exit.Conformant))
		g.Expect(output.String()).To(ContainSubstring(value + "\n"))
	}
}
