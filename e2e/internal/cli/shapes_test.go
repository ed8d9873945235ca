package cli

import (
	"encoding/json"
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jstemmer/go-junit-report/v2/junit"
	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/exit"
)

const (
	readyStatus = `spec: {restartPolicy: Never}, status: {phase: Running, conditions: [{type: Ready, status: "True"}]}}`
	otherPod    = `{apiVersion: v1, kind: Pod, metadata: {name: other}, ` + readyStatus
	workerPod   = `{apiVersion: v1, kind: Pod, metadata: {name: worker, labels: {bridge.role: session, ` +
		`bridge.worker_id: a, app.kubernetes.io/managed-by: bridge-orchestrator}}, ` + readyStatus
)

func configuration(name string) string { return filepath.Join("testdata", "config", name) }

func TestEachShapeIsReadAndMergedWhereItsCheckIs(t *testing.T) {
	for _, name := range []string{
		"nested-values.yaml", "application.yaml", "application-values.yaml", "applicationset.yaml", "helmrelease.yaml",
		"operator.yaml", "kustomize/kustomization.yaml", "literals", "overlay", "inline",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g, folder := NewWithT(t), t.TempDir()
			g.Expect(os.CopyFS(folder, os.DirFS(configuration("")))).To(Succeed())
			path := filepath.Join(folder, name)
			eval := func() string { return checkRun(t, workerPod+"\n---\n"+otherPod, "eval", "--argocd-cm", path, "-") }
			g.Expect(eval()).To(MatchRegexp(`^exit 0\n.*\n.*worker +Suspended.*health.Pod\n.*other +Suspended`))
			g.Expect(checkRun(t, "", "lint", path)).To(HavePrefix("exit 0\nPASS 0 errors, 0 advice in 1 script;"))
			g.Expect(checkRun(t, "", "config", "--merge", path)).To(ContainSubstring(argocm.BeginRules))

			g.Expect(checkRun(t, "", "config", "--merge", path, "--write")).
				To(And(HavePrefix("exit 0"), ContainSubstring("is kept"), ContainSubstring("Wrote")))
			g.Expect(eval()).To(MatchRegexp(`^exit 0\n.*\n.*worker +Healthy.*\n.*other +Suspended`))
			g.Expect(checkRun(t, "", "lint", path)).
				To(MatchRegexp(`^exit 0\n(?s:.*)PASS 0 errors, \d advice in 1 script;`))
			g.Expect(checkRun(t, "", "config", "--merge", path, "--write")).To(HaveSuffix("is up to date.\n"))
		})
	}
}

func TestEachFaultyConfigurationGetsItsCause(t *testing.T) {
	bucket := configuration("bucket.yaml")
	for _, c := range []struct {
		command, file string
		want          []string
	}{
		{"lint", "operator-json-patch", []string{"^exit 1", ":7: error crash .*Bucket\n.*no status yet"}},
		{"config --merge", "operator-json-patch", []string{"^exit 2", "add .*health.Pod.* under spec.extraConfig"}},
		{"config --merge", "other-chart", []string{"^exit 2", "nothing shows that it configures Argo CD"}},
		{"config --merge", "templated-values", []string{"^exit 2", ":3: This is a template. Render it first"}},
		{"lint", "templated-values", []string{"^exit 2", "template. Render it first"}},
		{"check --argocd-cm", "templated-values", []string{"^exit 2", "template. Render it first"}},
		{"config --merge", "duplicate-key", []string{`^exit 0\nserver:\n  extraArgs: .*\n  extraArgs`, "health.Pod"}},
		{"lint", "other-kinds", []string{
			"^exit 1", `meant is \S+health.PersistentVolumeClaim\.`, `meant is \S+apps_Deployment`,
			`meant is \S+batch_Job`,
			`meant is \S+example.test_Gadget`, ":12: error syntax", ":13: error needs-open-libs", "6 errors",
		}},
		{"check --argocd-cm", "other-kinds", []string{"^exit 1", "error dead-key", "error syntax"}},
		{"config --merge", "other-kinds", []string{`error: .*health.Job: Argo CD never matches`}},
		{"lint", "fragile", []string{
			"^exit 1", ":6: error crash .*Queue\n.*no status", `:12: error invalid-status(?s:.*)phase: Broken`,
			`:13: error needs-open-libs(?s:.*)shards: 65`, "advice condition-order .*Cache",
			"advice hides-bundled .*Certificate\n.*would say Degraded", "3 errors",
		}},
		{"lint", "illegal-key", []string{"^exit 1", "Kubernetes refuses this key.*legacy block takes wildcards"}},
		{"eval " + bucket + " --argocd-cm", "illegal-key", []string{"Bucket +- +b +- +none", "Kubernetes refuses"}},
		{"lint", "two-wildcards", []string{"^exit 1", `Both "\*.example.test/\*" .* and "s3.example.test/\*"`}},
		{"eval " + bucket + " --argocd-cm", "two-wildcards", []string{"^exit 1", "Degraded or Healthy", "either one"}},
		{"lint", "dead-pod-key", []string{"^exit 1", "error dead-key", "Do not just rename it"}},
		{"lint", "under-server", []string{"^exit 1", ":2: error misplaced-key.*\n.*under configs.cm"}},
		{"config --merge", "under-server", []string{"^exit 2", "misplaced.*under configs.cm"}},
		{"lint", "outside-data", []string{"^exit 1", ":5: error misplaced-key.*\n.*under data"}},
		{"check --argocd-cm", "outside-data", []string{"^exit 1", "misplaced-key"}},
		{"lint", "nested-lua", []string{"^exit 1", "A split key holds bare Lua"}},
		{"lint", "bare-star", []string{"^exit 1", `:9: error broken-entry.*\n.*starts with \* needs quotes`}},
		{"eval " + bucket + " --argocd-cm", "bare-star", []string{"^exit 2", `starts with \* needs quotes`}},
		{"config --merge", "pod-needs-libs", []string{`^exit 2\nargohealth: .*:9: .*needs open libraries`}},
		{"eval " + bucket + " --argocd-cm", "other-kinds", []string{"^exit 1", `Bucket "b": .*needs open libraries`}},
	} {
		t.Run(c.command+" "+c.file, func(t *testing.T) {
			t.Parallel()
			output := checkRun(t, "", append(strings.Fields(c.command), configuration(c.file+".yaml"))...)
			for _, want := range c.want {
				NewWithT(t).Expect(output).To(MatchRegexp(want))
			}
			NewWithT(t).Expect(output).NotTo(Or(ContainSubstring("PASS"), ContainSubstring("is kept")))
		})
	}
}

func TestLintPrintsEachFormat(t *testing.T) {
	g := NewWithT(t)
	path := checkWrite(t, t.TempDir(), "a,b.yaml", "data:\n  resource.customizations.health.a.test_B: |\n    "+
		`return {status = "100%\n::error::]]>"}`)
	output := func(format string) string {
		var out strings.Builder
		g.Expect(Execute(t.Context(), []string{"lint", "-o", format, path}, nil, &out, io.Discard)).
			To(Equal(exit.NotConformant))
		return out.String()
	}
	var printed struct{ Findings []map[string]any }
	g.Expect(json.Unmarshal([]byte(output("json")), &printed)).To(Succeed())
	g.Expect(printed.Findings).To(ConsistOf(And(HaveLen(8), HaveKeyWithValue("rule", "invalid-status"),
		HaveKeyWithValue("severity", "error"), HaveKeyWithValue("file", path), HaveKeyWithValue("line", 3.0),
		HaveKeyWithValue("kind", "a.test/B"), HaveKey("key"), HaveKey("message"), HaveKey("object"))))
	var suites junit.Testsuites
	g.Expect(xml.Unmarshal([]byte(output("junit")), &suites)).To(Succeed())
	g.Expect(suites.Failures).To(Equal(1))
	g.Expect(output("github")).
		To(MatchRegexp(`^::error file=\S+a%2Cb.yaml,line=3,title=[^:]+::.*100%25.*\nFAIL [^\n]*\n$`))
	g.Expect(checkRun(t, "", "lint", "-o", "xml", path)).To(HavePrefix("exit 2"))
}

func TestARepositoryIsLintedWhole(t *testing.T) {
	g, root := NewWithT(t), t.TempDir()
	g.Expect(os.CopyFS(root, os.DirFS(configuration("overlay")))).To(Succeed())
	g.Expect(os.Symlink("gone", filepath.Join(root, "dangling.yaml"))).To(Succeed())
	checkWrite(t, root, "unrelated.yaml", "a: [")
	checkWrite(t, root, "main.tf", `values = { "resource.customizations" = file("a") }`)
	g.Expect(checkRun(t, "", "lint", root)).
		To(MatchRegexp(`^exit 0\n.*main.tf:1: advice template\n.*Terraform.*\n\nPASS 0 errors, 1 advice in 1 script`))
	g.Expect(checkRun(t, "", "lint", "--strict", root)).To(HavePrefix("exit 1"))
	g.Expect(checkRun(t, "", "lint", t.TempDir())).To(And(HavePrefix("exit 2"), ContainSubstring("nothing was linted")))
}

func TestCasesRunUnderTheDeployedConfiguration(t *testing.T) {
	g, folder := NewWithT(t), t.TempDir()
	checkWrite(t, folder, "thing.yaml", "{apiVersion: example.com/v1, kind: Thing}")
	checkWrite(t, folder, "none.yaml", "{apiVersion: example.com/v1, kind: Other}")
	checkWrite(t, folder, "health_test.yaml", `tests:
- {inputPath: thing.yaml, healthStatus: {status: Progressing, deletionMessage: THING}}
- {inputPath: none.yaml, healthStatus: null}`)
	const script = `resource.customizations.health.example.com_Other: return nil,
  resource.customizations.health.example.com_Thing:
    'return {status = "Progressing", deletionMessage = obj.kind:upper()}'`
	right := checkConfigMap(t, script+`, resource.customizations.useOpenLibs.example.com_Thing: "true"`)
	g.Expect(checkRun(t, "", "check", "--argocd-cm", right, folder)).To(Equal("exit 0\nPASS 2 cases in 1 files\n"))
	g.Expect(checkRun(t, "", "check", "--argocd-cm", checkConfigMap(t, script), folder)).
		To(MatchRegexp(`^exit 1(?s:.*)FAIL \S+health_test.yaml:2: thing.yaml: the script needs open libraries`))
	g.Expect(checkRun(t, "", "check", "-o", "github", "--argocd-cm", checkConfigMap(t, ""), folder)).
		To(MatchRegexp(`^exit 1\n::error file=\S+health_test.yaml,line=2,.*no key of the configuration matches`))
	g.Expect(checkRun(t, "", "eval", "--argocd-cm", right, filepath.Join(folder, "none.yaml"))).To(HavePrefix("exit 0"))
}

func TestCheckNamesThePodChecksLineInItsFile(t *testing.T) {
	NewWithT(t).Expect(checkRun(t, "", "check", "-o", "json", "--argocd-cm", configuration("application-values.yaml"))).
		To(MatchRegexp(`^exit 1(?s:.*)"rule": "pod-health",\s+"severity": "error",\s+"file": "\S+",\s+"line": 13,`))
}

func TestEvalSaysWhenThePodCheckAppliedToNothing(t *testing.T) {
	script := checkWrite(t, t.TempDir(), "check.lua", `return {status = "Healthy"}`)
	NewWithT(t).Expect(checkRun(t, "", "eval", "--health-lua", script, configuration("bucket.yaml"))).
		To(ContainSubstring("applied to no object"))
}
