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
		"useOpenLibs.Pod: This makes": {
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

func TestAScriptIsJudgedAndInstalledAsItsBytesAre(t *testing.T) {
	g, folder := NewWithT(t), t.TempDir()
	marked := checkWrite(t, folder, "marked.lua", "\ufeff"+lua.PodHealth)
	for _, command := range [][]string{{"check"}, {"config"}, {"gate", "report.json"}, {"eval", "-"}} {
		g.Expect(checkRun(t, "", append(command, "--health-lua", marked)...)).
			To(And(HavePrefix("exit 2"), ContainSubstring("byte order mark")))
	}
	windows := checkWrite(t, folder, "windows.lua", strings.ReplaceAll(lua.PodHealth, "\n", "\r\n"))
	g.Expect(checkRun(t, "", "check", "--health-lua", windows)).To(MatchRegexp(`^exit 0\nPASS .*status and message`))
	g.Expect(checkRun(t, "", "config", "--health-lua", windows)).To(ContainSubstring(`rules\r\ndo\r\n`))
	g.Expect(checkRun(t, "configs: {cm: {resource.customizations.health.Pod: 'return {}'}}\n", "config", "--health-lua",
		windows, "--merge", "-")).
		To(And(HavePrefix("exit 0"), ContainSubstring(`rules\u000d\ndo`)))
}

func TestNoTestFileIsSkipped(t *testing.T) {
	g, root, elsewhere := NewWithT(t), t.TempDir(), t.TempDir()
	checkWrite(t, elsewhere, "thing.yaml", "{apiVersion: example.com/v1, kind: Thing}")
	checkWrite(t, elsewhere, "health.lua", `return {status = "Degraded"}`)
	checkWrite(t, elsewhere, "health_test.yml", "tests: [{inputPath: thing.yaml, healthStatus: {status: Healthy}}]")
	g.Expect(os.Symlink(elsewhere, filepath.Join(root, "linked"))).To(Succeed())
	g.Expect(os.Symlink(root, filepath.Join(elsewhere, "cycle"))).To(Succeed())
	g.Expect(checkRun(t, "", "check", root)).To(And(HavePrefix("exit 1"), ContainSubstring("1 of 1 cases failed")))
	g.Expect(os.Symlink("gone", filepath.Join(root, "dangling"))).To(Succeed())
	g.Expect(checkRun(t, "", "check", root)).To(And(HavePrefix("exit 2"), ContainSubstring("dangling")))
}

func TestAKeysTerminalEscapesNeverReachTheTerminal(t *testing.T) {
	for _, data := range []string{
		`"resource.customizations.useOpenLibs.\e[2J": "yes"`, `"\e[2J": 1`,
		`application.resourceTrackingMethod: "\e[2J"`,
		`resource.customizations.health.Pod: "error('\e[2J')"`,
	} {
		configMap := checkConfigMap(t, data)
		for _, args := range [][]string{{"check", "--argocd-cm", configMap}, {"config", "--merge", configMap}, {
			"eval", "--argocd-cm", configMap, "-",
		}} {
			NewWithT(t).Expect(checkRun(t, "{apiVersion: v1, kind: Pod}", args...)).NotTo(ContainSubstring("\x1b"),
				"%s: %s", args[0], data)
		}
	}
}

func TestAScriptThatTouchesTheHostGetsNoVerdict(t *testing.T) {
	script := checkWrite(t, t.TempDir(), "check.lua", `pcall(io.open, "/etc/hostname") `+lua.PodHealth)
	for _, command := range [][]string{{"check"}, {"eval", "-"}} {
		NewWithT(t).Expect(checkRun(t, "{apiVersion: v1, kind: Pod}", append(command, "--health-lua", script)...)).
			To(And(HavePrefix("exit 3"), ContainSubstring("not judgeable offline: the script uses io.open")))
	}
}
