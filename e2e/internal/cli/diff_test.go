package cli

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/test/corpus"
)

// diffServe makes a folder the only module proxy. It serves these releases, whose one script is for a Widget.
func diffServe(t *testing.T, versions ...string) {
	g, source, proxy := NewWithT(t), t.TempDir(), t.TempDir()
	const goMod = "module " + argoversion.Module + "\n"
	widget := filepath.Join(source, "resource_customizations/example.com/Widget")
	served := filepath.Join(proxy, argoversion.Module, "@v")
	g.Expect(os.MkdirAll(widget, 0o755)).To(Succeed())
	g.Expect(os.MkdirAll(served, 0o755)).To(Succeed())
	checkWrite(t, source, "go.mod", goMod)
	checkWrite(t, widget, "health.lua", `return {status = "Degraded", message = os.date("!%Y", os.time())}`)
	for _, version := range versions {
		var packed bytes.Buffer
		g.Expect(zip.CreateFromDir(&packed, module.Version{Path: argoversion.Module, Version: version}, source)).
			To(Succeed())
		checkWrite(t, served, version+".zip", packed.String())
		checkWrite(t, served, version+".mod", goMod)
		checkWrite(t, served, version+".info", `{"Version": "`+version+`"}`)
	}
	modules := t.TempDir()
	// Go makes what it downloads read-only.
	t.Cleanup(func() { g.Expect(exec.Command("chmod", "-R", "u+w", modules).Run()).To(Succeed()) })
	for name, value := range map[string]string{
		"GOPROXY": "file://" + proxy, "GONOPROXY": "none", "GONOSUMDB": argoversion.Module, "GOMODCACHE": modules,
		"ARGOHEALTH_CACHE": t.TempDir(),
	} {
		t.Setenv(name, value)
	}
}

const diffWidget = "{apiVersion: example.com/v1, kind: Widget, metadata: {namespace: shop, name: w}}"

func TestDiffFetchesAReleaseOnceAndExits1IfAStatusChanges(t *testing.T) {
	g := NewWithT(t)
	diffServe(t, "v3.6.7")
	args := []string{"diff", "--from", "3.5.2", "--to", "v3.6.7", "--at", "2031-06-01T00:00:00Z", "-"}
	const result = `exit 1
Argo CD v3.5.2 to v3.6.7, with no overrides

The status changes (1)
  example.com/Widget shop/w
    v3.5.2  no health
    v3.6.7  Degraded     2031
    The bundled script for example.com/Widget is new.

1 object: 1 with another status, 0 with only another message, 0 unchanged, 0 not known.
`
	g.Expect(checkRun(t, diffWidget, args...)).
		To(HavePrefix(result + "  • fetching the health checks of Argo CD v3.6.7"))
	g.Expect(checkRun(t, diffWidget, args...)).To(Equal(result + "argohealth: the status of 1 object changes\n"))
}

func TestDiffUsesTheConfigurationThatIsNamedAndNoOther(t *testing.T) {
	g := NewWithT(t)
	diffServe(t, "v3.6.7")
	diff := func(stdin string, args ...string) string {
		return checkRun(t, stdin, append([]string{"diff", "--from", "v3.5.2", "--to", "v3.6.7"}, args...)...)
	}
	configMap := checkConfigMap(t, `resource.customizations.health.example.com_Widget: 'return {status = "Healthy"}'`)
	g.Expect(diff("", "--argocd-cm", configMap)).
		To(MatchRegexp(`(?s)^exit 0\n.*\n  example.com/Widget hides the new bundled check for example.com/Widget\n`))
	output := diff(diffWidget, "--argocd-cm", configMap, "-o", "json", "-")
	g.Expect(strings.TrimPrefix(output, "exit 0")).To(MatchJSON(`{
		"from": "v3.5.2", "to": "v3.6.7", "configuration": "` + configMap + `",
		"summary": {"statusChanges": 0, "messageChanges": 0, "unchanged": 1, "notKnown": 0},
		"objects": [{
			"kind": "example.com/Widget", "namespace": "shop", "name": "w", "outcome": "unchanged",
			"from": {"status": "Healthy", "message": "", "decidedBy": "override"},
			"to": {"status": "Healthy", "message": "", "decidedBy": "override"}
		}]}`))

	worker := string(corpus.File(corpus.YAMLList, 1))
	g.Expect(diff(worker, "-o", "json", "-")).To(ContainSubstring(`"decidedBy": "built-in"`))
	g.Expect(diff(worker, "-o", "json", "--workload", "bridge", "-")).To(ContainSubstring("Worker is ready"))
	g.Expect(diff("", "-o", "json")).To(And(ContainSubstring(`"hidden": []`), ContainSubstring(`"notKnown": []`)))
}

func TestDiffHasNoVerdictOnWhatIsNotKnown(t *testing.T) {
	diffServe(t, "v3.5.99")
	const service = "{apiVersion: v1, kind: Service}"
	NewWithT(t).Expect(checkRun(t, service, "diff", "--from", "v3.5.2", "--to", "v3.5.99", "-")).
		To(MatchRegexp(`(?s)^exit 3\n.*0 unchanged, 1 not known.*no verdict: the answer for 1 object is not known\n$`))
}

func TestDiffRefusesBadInput(t *testing.T) {
	diffServe(t, "v3.6.7")
	for args, cause := range map[string]string{
		"--from v3.5.2":                                     `"to" not set`,
		"--from v2.14.1 --to v3.5.2":                        `--from: "v2.14.1" is not an Argo CD 3.x version`,
		"--from v3.5.2 --to v3.6":                           `--to: "v3.6" is not`,
		"--from v3.5.2 --to 3.5.2":                          "are both v3.5.2",
		"--from v3.5.2 --to v3.6.7 -o yaml":                 "text or json",
		"--from v3.5.2 --to v3.6.7 --argocd-cm=":            "--argocd-cm is empty",
		"--from v3.5.2 --to v3.6.7 --argocd-cm absent.yaml": "absent.yaml",
		"--from v3.5.2 --to v3.6.7 absent.yaml":             "absent.yaml",
		"--from v3.5.2 --to v3.6.7 -":                       "holds no Kubernetes object",
	} {
		NewWithT(t).Expect(checkRun(t, "", strings.Fields("diff "+args)...)).
			To(And(HavePrefix("exit 2\n"), ContainSubstring(cause)), args)
	}
}
