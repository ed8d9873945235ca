package configfile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
)

const key = "resource.customizations.health.a.test_B"

func load(text string) (*Source, error) {
	return NewReader(func(path string) ([]byte, error) {
		if path != "file.yaml" {
			return nil, fs.ErrNotExist
		}
		return []byte(text), nil
	}).Load("file.yaml")
}

// Each script has the word MARK on its last line.
var layouts = []string{
	"data:\n  " + key + ": |\n\n    a()\n    MARK()\n",
	"data:\n  " + key + ": >\n    a()\n    b()\n\n    c()\n      MARK()\n",
	"data:\n  " + key + ": a()\n    b()\n\n    MARK()\n",
	"data:\n  " + key + ": 'a()\n\n    MARK()'\n",
	"data:\n  " + key + ": \"a()\\n\\\n    b()\\n\\\n    MARK()\"\n",
	`{"data": {` + "\n" + `"` + key + `": "a()\nb()\nMARK()"}}`,
	"x: &checks\n  " + key + ": |\n    MARK()\nconfigs:\n  cm:\n    <<: *checks\n",
	"kind: HelmChart\nspec:\n  valuesContent: |-\n    configs:\n      cm:\n        resource.customizations: |\n" +
		"          a.test/B:\n            health.lua: |\n              a()\n              MARK()\n",
	"kind: ArgoCD\nspec:\n  extraConfig:\n    " + key + ": MARK()\n" +
		"  resourceHealthChecks: [{group: a.test, kind: B, check: hidden()}]\n",
	"- op: replace\n  path: /spec/values/configs/cm/" + key + "\n  value: MARK()\n",
	"releases:\n- set:\n  - name: configs.cm." + strings.ReplaceAll(key, ".", `\.`) + "\n    value: MARK()\n",
	"helmCharts:\n- valuesInline:\n    configs:\n      cm:\n        " + key + ": MARK()\nconfigMapGenerator: []\n",
	"configs: {cm: {" + key + ": hidden()}}\nconfigs:\n  cm:\n    " + key + ": MARK()\n",
	"a.test/B:\n  health.lua: MARK()\n",
	"checks:\n- {group: a.test, kind: B, check: return MARK()}\n",
	"kind: Secret\nstringData:\n  values.yaml: |\n    argo-cd:\n      configs:\n        cm:\n          " + key +
		": MARK()\n",
}

func TestEachScriptIsFoundWithItsLine(t *testing.T) {
	for _, text := range layouts {
		for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
			g := NewWithT(t)
			source, err := load(saved)
			g.Expect(err).NotTo(HaveOccurred(), text)
			script := source.ScriptOf("a.test/B")
			g.Expect(script).To(HaveField("Content", ContainSubstring("MARK")), text)
			lineOfMark := func(text string) int {
				before, _, _ := strings.Cut(text, "MARK")
				return strings.Count(before, "\n") + 1
			}
			g.Expect(script.Position(lineOfMark(script.Content)).Line).To(Equal(lineOfMark(text)), text)
		}
	}
}

func TestAKeyThatNeverArrivesIsAnError(t *testing.T) {
	for text, cause := range map[string]string{
		"configs: {cm: {" + key + ": a()}}\nconfigs: {cm: {}}": "configs is given again at " +
			"line 2",
		"configs: {cm: {resource: {customizations: {health: a()}}}}":                    "the dots are part of",
		"configs: {cm: {}, params: {" + key + ": a()}}":                                 "under configs.cm",
		"{kind: ConfigMap, metadata: {name: argocd-rbac-cm}, data: {" + key + ": a()}}": "of the ConfigMap argocd-cm",
		"{kind: ArgoCD, spec: {" + key + ": a()}}":                                      "under spec.extraConfig",
		"{kind: ArgoCD, spec: {resourceHealthChecks: [{kind: B, lua: a()}]}}":           "no field named check",
		"source: {chart: argo-cd, helm: {valuesObject: {dex: {}}, values: 'configs: {cm: {" + key + ": a()}}'}}": "" +
			"valuesObject takes the place of values",
	} {
		source, err := load(text)
		NewWithT(t).Expect(err).NotTo(HaveOccurred(), text)
		NewWithT(t).Expect(source.Findings.Errors()).To(ConsistOf(HaveField("Message", ContainSubstring(cause))), text)
		NewWithT(t).Expect(source.HasHealth()).To(BeFalse(), text)
	}
}

func TestATemplateIsNeverTakenForAScript(t *testing.T) {
	for _, text := range []string{
		"data:\n  " + key + ": |\n    {{ .Files.Get \"a.lua\" | indent 4 }}\n",
		"data:\n  resource.customizations: |\n    {{- toYaml .Values.checks }}\n",
		"data:\n  " + key + ": ${script}\n", "data:\n  url: {{ .Values.url }}\n",
		"data:\n  resource.customizations.health.{{ kind }}: a()\n",
	} {
		NewWithT(t).Expect(load(text)).Error().To(MatchError(ContainSubstring("This is a template")), text)
	}
	NewWithT(t).Expect(load("data:\n  " + key + ": local pairs = {{1, 2}}\n")).To(HaveField("HasHealth()", BeTrue()))
}

func FuzzLoad(f *testing.F) {
	for _, text := range layouts {
		f.Add(text)
	}
	f.Add("configMapGenerator:\n- name: argocd-cm\n  literals: [" + key + "=a]\n  files: [" + key + "]\n")
	f.Fuzz(func(t *testing.T, text string) {
		source, err := load(text)
		if err != nil {
			NewWithT(t).Expect(exit.CodeOf(err)).To(Equal(exit.BadInput))
			return
		}
		for _, setting := range source.Effective() {
			NewWithT(t).Expect(setting.Value.Position(strings.Count(setting.Value.Content, "\n") + 1).File).
				NotTo(BeEmpty())
		}
	})
}

// Kustomize itself says what is right, since here every part is on disk.
func TestAKustomizationGivesWhatKustomizeBuilds(t *testing.T) {
	const (
		configMap = "{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm, namespace: cd}, data: {" + key +
			": base()}}"
		other = "resource.customizations.health.a.test_C"
		app   = "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: cd}, spec: {source: " +
			"{chart: argo-cd, helm: {values: 'configs: {cm: {%s: x()}}'}}}}"
		patched = "{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm, namespace: cd}, data: {%s}}"
		target  = "target: {kind: ConfigMap, name: argocd-.*}"
	)
	files := map[string]string{
		"cm.yaml": configMap, "app.yaml": fmt.Sprintf(app, key), "app-patch.yaml": fmt.Sprintf(app, other),
		"add.yaml":     fmt.Sprintf(patched, other+": x()"),
		"null.yaml":    fmt.Sprintf(patched, key+": null, "+other+": x()"),
		"replace.yaml": fmt.Sprintf(patched, "$patch: replace, "+other+": x()"),
		"ops.yaml":     "- op: add\n  path: /data\n  value: {" + other + ": x()}",
		"transformer.yaml": "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: ops.yaml, " +
			target + "}",
		"part/kustomization.yaml": "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, patches: [{" +
			target +
			`, patch: "- {op: remove, path: /data/` + key + `}\n- {op: add, path: /data/` +
			other + `, value: x()}"}]}`,
	}
	for _, kustomization := range []string{
		"[cm.yaml]\npatches: [{path: add.yaml}]", "[cm.yaml]\npatches: [{path: null.yaml}]",
		"[cm.yaml]\npatches: [{path: replace.yaml}]", "[cm.yaml]\npatches: [{path: ops.yaml, " + target + "}]",
		"[cm.yaml]\npatches: [{path: ops.yaml, target: {kind: ConfigMap, namespace: elsewhere}}]",
		"[cm.yaml]\ntransformers: [transformer.yaml]", "[cm.yaml]\ncomponents: [part]",
		"[app.yaml]\npatches: [{path: app-patch.yaml}]",
		"[app.yaml]\npatches: [{target: {kind: Application}, patch: '- {op: replace, path: /spec/source/helm/values, " +
			`value: "configs: {cm: {` + other + `: x()}}"}'}]`,
		"[cm.yaml]\nconfigMapGenerator: [{name: argocd-cm, namespace: cd, behavior: replace, literals: [" + other +
			"=x()]}]",
	} {
		g, folder := NewWithT(t), t.TempDir()
		files["kustomization.yaml"] = "resources: " + kustomization
		g.Expect(os.Mkdir(filepath.Join(folder, "part"), 0o700)).To(Succeed())
		for name, text := range files {
			g.Expect(os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600)).To(Succeed())
		}
		built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), folder)
		g.Expect(err).NotTo(HaveOccurred(), kustomization)
		rendered, err := built.AsYaml()
		g.Expect(err).NotTo(HaveOccurred())
		want, err := load(string(rendered))
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(NewReader(input.ReadBytes).Load(folder)).To(HaveField("Data()", Equal(want.Data())), kustomization)
	}
}
