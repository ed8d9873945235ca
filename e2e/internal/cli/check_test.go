package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/test/corpus"
	"argohealth/lua"
)

// checkRun returns a command's exit code, standard output and standard error as one text.
func checkRun(tb testing.TB, stdin string, args ...string) string {
	tb.Helper()
	var stdout, stderr strings.Builder
	code := Execute(tb.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return fmt.Sprintf("exit %d\n%s%s", code, &stdout, &stderr)
}

func checkWrite(tb testing.TB, folder, name, text string) string {
	tb.Helper()
	path := filepath.Join(folder, name)
	NewWithT(tb).Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
	return path
}

func checkConfigMap(tb testing.TB, data string) string {
	tb.Helper()
	return checkWrite(tb, tb.TempDir(), "cm.yaml",
		"apiVersion: v1\nkind: ConfigMap\nmetadata: {name: argocd-cm}\ndata: {"+data+"}\n")
}

func TestCheckPassesTheShippedCheckInAConfigMap(t *testing.T) {
	configMap := checkConfigMap(t, fmt.Sprintf("resource.customizations.health.Pod: %q", lua.PodHealth))
	NewWithT(t).Expect(checkRun(t, "", "check", "--argocd-cm", configMap)).
		To(MatchRegexp(`^exit 0\nPASS .*cm.yaml: \d+ cases, judged on status and message`))
}

func TestCheckPrintsAPodThatEvalReproduces(t *testing.T) {
	g := NewWithT(t)
	script := checkWrite(t, t.TempDir(), "always.lua", `return {status = "Healthy"}`)
	output := checkRun(t, "", "check", "--health-lua", script)
	g.Expect(output).To(HavePrefix("exit 1\nFAIL image-error: expected Degraded, got Healthy"))

	first, _, _ := strings.Cut(output, "\n\n")
	pod := strings.SplitN(first, "\n", 3)[2]
	g.Expect(checkRun(t, pod, "eval", "-")).To(ContainSubstring("Degraded"))
	g.Expect(checkRun(t, pod, "eval", "--health-lua", script, "-")).To(ContainSubstring("Healthy"))
}

func TestCheckFailsAConfigMapWithoutAPodCheck(t *testing.T) {
	configMap := checkConfigMap(t, "resource.customizations.health.core_Pod: return nil")
	NewWithT(t).Expect(checkRun(t, "", "check", "--argocd-cm", configMap)).
		To(And(HavePrefix("exit 1"), ContainSubstring("has no check for Pods")))
}

func TestCheckRefusesBadInput(t *testing.T) {
	folder := t.TempDir()
	for cause, args := range map[string][]string{
		"missing.lua: no such file": {"--health-lua", "missing.lua"},
		"--health-lua is empty":     {"--health-lua", ""},
		"broken.lua:2":              {"--health-lua", checkWrite(t, folder, "broken.lua", "\nif then")},
		"useOpenLibs.Pod makes": {
			"--argocd-cm", checkConfigMap(t, `resource.customizations.useOpenLibs.Pod: "yes"`),
		},
		"none of the others":      {"--health-lua", "a", "--argocd-cm", "b"},
		"their own health.lua":    {"--health-lua", "a", folder},
		"no case ran":             {folder},
		"no case under tests":     {checkWrite(t, folder, "empty.yaml", "tests: []")},
		`unknown field "helth"`:   {checkWrite(t, folder, "misspelt.yaml", "tests: [{helth: {}}]")},
		"gone.yaml: no such file": {checkWrite(t, folder, "dangling.yaml", "tests: [{inputPath: gone.yaml}]")},
	} {
		NewWithT(t).Expect(checkRun(t, "", append([]string{"check"}, args...)...)).To(
			And(HavePrefix(fmt.Sprint("exit ", exit.BadInput)), ContainSubstring(cause)))
	}
}

func TestCheckRunsTestFilesWithTheScriptBesideThem(t *testing.T) {
	folder := t.TempDir()
	checkWrite(t, folder, "thing.yaml", "{apiVersion: example.com/v1, kind: Thing}")
	checkWrite(t, folder, "health_test.yaml",
		"tests:\n"+strings.Repeat("- {inputPath: thing.yaml, healthStatus: {status: Healthy, message: THING}}\n", 3))
	for script, want := range map[string]string{
		`return {status = "Healthy", message = obj.kind:upper()}`: `^exit 0\nPASS 3 cases in 1 files`,
		`return {status = "Healthy", message = obj.kind}`: `^exit 1\n.*thing.yaml: expected Healthy "THING", ` +
			`got Healthy "Thing"`,
		`return nil`:        `^exit 1\n.*returned nil`,
		`while true do end`: `^exit 1\n.*endless loop.*\n.*1 of 1 cases failed`,
	} {
		checkWrite(t, folder, "health.lua", script)
		NewWithT(t).Expect(checkRun(t, "", "check", folder)).To(MatchRegexp(want))
	}
}

func TestCheckPassesArgosOwnTestFiles(t *testing.T) {
	g := NewWithT(t)
	folder, err := corpus.ArgoCustomizations(t.Context())
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(checkRun(t, "", "check", folder)).To(Equal("exit 0\nPASS 1102 cases in 238 files\n"))
}

func BenchmarkCheck(b *testing.B) {
	for b.Loop() {
		NewWithT(b).Expect(checkRun(b, "", "check")).To(HavePrefix("exit 0"))
	}
}
