package cli

import (
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"argohealth/e2e/test/corpus"
	"argohealth/lua"
)

func TestEvalReadsFilesAndStandardInputInOrder(t *testing.T) {
	pods := checkWrite(t, t.TempDir(), "pods.json", string(corpus.File(corpus.JSONList, 2)))
	const stdin = `{apiVersion: v1, kind: Pod, metadata: {name: odd}, status: {phase: Failed, message: "a\nb\e[2J"}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: bridge}}`
	NewWithT(t).Expect(checkRun(t, stdin, "eval", pods, "-")).To(Equal(`exit 0
KIND       NAMESPACE  NAME    STATUS       DECIDED BY  MESSAGE
Pod        bridge     pod-0   Healthy      override    Worker is ready
Pod        bridge     pod-1   Progressing  override    -
Pod        -          odd     Degraded     override    a\nb\x1b[2J
Namespace  -          bridge  -            none        -
`))
}

func TestEvalWritesJSON(t *testing.T) {
	g := NewWithT(t)
	output := checkRun(t, string(corpus.File(corpus.YAMLList, 1)), "eval", "-o", "json", "--argocd-cm",
		checkConfigMap(t, ""), "-")
	g.Expect(strings.TrimPrefix(output, "exit 0")).To(MatchJSON(
		`[{"kind": "Pod", "namespace": "bridge", "name": "pod-0", "status": "Progressing", "message": "", ` +
			`"decidedBy": "built-in"}]`))
	g.Expect(checkRun(t, "{apiVersion: v1, kind: List, items: []}", "eval", "-o", "json", "-")).
		To(Equal("exit 0\n[]\n"))
}

func TestEvalFailsClearly(t *testing.T) {
	g := NewWithT(t)
	pods := string(corpus.File(corpus.YAMLDocuments, 200))
	for script, want := range map[string]string{
		`while true do end`:        `^exit 1\nargohealth: Pod "pod-\d+": .*endless loop`,
		`return nil`:               `(?s)^exit 1\nKIND.*returned nil`,
		`return {status = "Fine"}`: `(?s)^exit 1\nKIND.*Unknown.*invalid status`,
	} {
		g.Expect(checkRun(t, pods, "eval", "--health-lua", checkWrite(t, t.TempDir(), "a.lua", script), "-")).
			To(MatchRegexp(want))
	}
	g.Expect(checkRun(t, pods+"---\na: b\n", "eval", "-")).
		To(MatchRegexp(`^exit 2\nargohealth: standard input: line \d+: not a Kubernetes object`))
	g.Expect(checkRun(t, pods, "eval", "-o", "xml", "-")).To(HavePrefix("exit 2"))
	g.Expect(checkRun(t, "", "eval", "missing.yaml")).To(HavePrefix("exit 2\nargohealth: missing.yaml: no such file"))
}

// BenchmarkEval compares eval with the argocd CLI, if that is on PATH, which takes one object a call.
func BenchmarkEval(b *testing.B) {
	const pods = 10_000
	baseline := evalBaseline(b)
	for _, format := range corpus.Formats {
		b.Run(string(format), func(b *testing.B) {
			file := checkWrite(b, b.TempDir(), "pods", string(corpus.File(format, pods)))
			runtime.GC()
			var output string
			for b.Loop() {
				output = checkRun(b, "", "eval", file)
			}
			NewWithT(b).Expect(strings.Count(output, "Worker is ready")).To(Equal(pods / 2))
			each := b.Elapsed() / time.Duration(b.N*pods)
			b.ReportMetric(1/each.Seconds(), "pods/s")
			if baseline > 0 {
				b.ReportMetric(float64(baseline)/float64(each), "x-argocd")
			}
		})
	}
}

// evalBaseline returns the median time of one call.
func evalBaseline(b *testing.B) time.Duration {
	b.Helper()
	argocd, err := exec.LookPath("argocd")
	if err != nil {
		b.Log("no argocd on PATH, so no ratio")
		return 0
	}
	pod := checkWrite(b, b.TempDir(), "pod.yaml", string(corpus.File(corpus.YAMLDocuments, 1)))
	configMap := checkConfigMap(b, fmt.Sprintf(
		`resource.customizations.useOpenLibs.Pod: "true", resource.customizations.health.Pod: %q`, lua.PodHealth))
	times := make([]time.Duration, 5)
	for i := range times {
		call := exec.CommandContext(b.Context(), argocd, "admin", "settings", "resource-overrides", "health", pod,
			"--argocd-cm-path", configMap)
		call.Env = []string{"HOME=" + b.TempDir()} // away from the user's kubeconfig
		start := time.Now()
		output, err := call.CombinedOutput()
		times[i] = time.Since(start)
		NewWithT(b).Expect(string(output)).To(ContainSubstring("Worker is ready"), "%v", err)
	}
	slices.Sort(times)
	return times[len(times)/2]
}
