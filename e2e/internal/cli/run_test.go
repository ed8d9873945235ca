package cli_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/cli"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/report/reporttest"
	"argohealth/e2e/internal/release/render"
)

func TestRunRefusesBadInputBeforeAnyClusterBoots(t *testing.T) {
	t.Chdir(t.TempDir())
	const chart = "apiVersion: v2\nname: c\nversion: 1.0.0\n"
	const scenario = "claim: It holds.\nprofile: core\nsteps:\n  - worker: {}\n    state: ready\n"
	for name, content := range map[string]string{
		"broken.lua":      "local a = 1\nreturn {{\n= }",
		"misspelt/a.yaml": scenario + "    helth: Healthy\n",
		"unknown/a.yaml":  scenario + "    health: Healthy\n  - configure: {with: [gateway]}\n",
		"unloadable/a.yaml": scenario + "  - configure: {set: {resource.customizations.useOpenLibs.Pod: 'yes'}}\n" +
			"    state: ready\n    health: Healthy\n",
		"empty/README":                "",
		"pod.yaml":                    "{apiVersion: v1, kind: Pod, metadata: {name: hunter2}}",
		"list.yaml":                   "hunter2",
		"chartless/values.yaml":       "a: b",
		"unparsed/Chart.yaml":         chart,
		"unparsed/templates/a.yaml":   "{{ if }",
		"demanding/Chart.yaml":        chart,
		"demanding/templates/a.yaml":  `{{ fail (printf "no tenant for %s" .Values.a) }}`,
		"unrendered/Chart.yaml":       chart,
		"unrendered/templates/a.yaml": "a: b: c",
		"partial/Chart.yaml":          chart + "dependencies: [{name: postgres, version: 1.0.0}]",
		"chart.tgz":                   "no archive",
		"image.tar":                   "no archive",
		"values.yaml":                 "a: hunter2",
		"workload.yaml":               "name: w\nlabels: [a]\nrolls: [b]\n",
		"absent-chart.yaml":           "name: w\nlabels: [a]\ninstall: {chart: nowhere}\n",
		"two.yaml":                    "a: hunter2\n---\nb: 2\n",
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
		"--chart=nowhere":                        "no such file",
		"--chart=me:hunter2@example.com/a":       "oci://",
		"--chart=chartless":                      "Chart.yaml",
		"--chart=unparsed":                       "templates/a.yaml:1",
		"--chart=demanding --values=values.yaml": "no tenant",
		"--chart=unrendered":                     "templates/a.yaml",
		"--chart=partial":                        "helm dependency build",
		"--chart=chart.tgz":                      "chart.tgz: is not a Helm chart",
		"--chart=partial --manifests=pod.yaml":   "give one",
		"--manifests=values.yaml":                "values.yaml: document 1 is not an object",
		"--manifests=empty":                      "holds no manifests",
		"--load-image=image.tar":                 "image.tar: is not an uncompressed archive",
		"--load-image=absent.tar":                "absent.tar",
		"--workload=kubray":                      "kuberay",
		"--workload=workload.yaml":               `workload.yaml:3: unknown field "rolls"`,
		"--workload=absent-chart.yaml":           "nowhere",
		"--secret=pod.yaml":                      "not a v1 Secret",
		"--values=list.yaml":                     "not a mapping",
		"--values=two.yaml":                      "2 YAML documents",
	} {
		g := NewWithT(t)
		var stdout, stderr bytes.Buffer
		code := cli.Execute(t.Context(), strings.SplitN("run "+flag, " ", strings.Count(flag, " --")+2), nil,
			&stdout, &stderr)
		g.Expect(code).To(Equal(exit.BadInput), "%s: %s", flag, &stderr)
		g.Expect(stderr.String()).
			To(And(ContainSubstring(message), Not(ContainSubstring("Engine")), Not(ContainSubstring("hunter2"))))
		g.Expect(report.Read("out/report.json")).
			To(And(HaveField("Verdict", report.Error), HaveField("Error", ContainSubstring(message))))
	}
}

func TestRunTakesNoEmptyFlagForItsDefault(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, flag := range []string{
		"--health-lua", "--chart", "--scenarios", "--argo-version", "--workload", "--manifests", "--load-image",
	} {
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

func TestASecretThatYAMLMisreadsIsNeverQuoted(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, value := range []string{
		"*Tr0ub4dor_hunter2", "!hunter2", "&hunter2", "@hunter2", "hunter2: a: b", `"\hunter2"`, "{hunter2, hunter2}",
		"'hunter2", "[*hunter2]",
	} {
		for _, flag := range []string{"--secret", "--values"} {
			g := NewWithT(t)
			secret := "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData:\n  password: " + value + "\n"
			g.Expect(os.WriteFile("secret.yaml", []byte(secret), 0o600)).To(Succeed())
			var output bytes.Buffer
			g.Expect(cli.Execute(t.Context(), []string{"run", flag, "secret.yaml"}, nil, &output, &output)).
				To(Equal(exit.BadInput))
			g.Expect(output.String()).To(MatchRegexp(`secret.yaml(:|.* line )[56]\b.*quote this value`))
			written, err := filepath.Glob("out/*")
			g.Expect(written, err).To(HaveLen(4))
			for _, file := range written {
				text, err := os.ReadFile(file)
				g.Expect(output.String()+string(text), err).NotTo(ContainSubstring("hunter2"), value)
				g.Expect(os.Stat(file)).To(HaveField("Mode()", BeEquivalentTo(0o600)))
			}
		}
	}
}

func TestARefusedCommandLineLeavesTheUsersFilesAndNoEarlierPass(t *testing.T) {
	for _, line := range []string{
		"run --bogus --out out/v3.5.2", "run --out out/v3.5.2 --health-lua=", "run --out=out/v3.5.2 --profile=all",
		"run --out out/v3.5.2 --argo-version=", "matrix --versions=3.5 --out out", "matrix --out out --bogus",
	} {
		g := NewWithT(t)
		t.Chdir(t.TempDir())
		g.Expect(render.WriteAll("out/v3.5.2", reporttest.Passing("v3.5.2"))).To(Succeed())
		theirs := []string{"out/v3.5.2/summary.md", "out/v3.5.2/junit.xml", "out/v3.5.2/report.html", "out/report.json"}
		for _, file := range theirs {
			g.Expect(os.WriteFile(file, []byte("the user's own"), 0o600)).To(Succeed())
		}
		g.Expect(cli.Execute(t.Context(), strings.Fields(line), nil, io.Discard, io.Discard)).
			To(Equal(exit.BadInput), line)
		left, _ := report.Read("out/v3.5.2/report.json")
		g.Expect(left.Verdict).NotTo(Equal(report.Pass), line)
		g.Expect(cli.Execute(t.Context(), []string{"run", "--profile=all"}, nil, io.Discard, io.Discard)).
			To(Equal(exit.BadInput))
		for _, file := range theirs {
			g.Expect(os.ReadFile(file)).To(BeEquivalentTo("the user's own"), "%s: %s", line, file)
		}
	}
}
