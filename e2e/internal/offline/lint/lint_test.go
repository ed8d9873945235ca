package lint

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/configfile"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/model/finding"
	"argohealth/e2e/internal/offline/objectgen"
	"argohealth/lua"
)

// expectWitnesses puts each finding's object to Argo CD's own VM, as eval does.
func expectWitnesses(g Gomega, source *configfile.Source, findings finding.List) {
	data := source.Data()
	evaluator, err := evaluate.New(data)
	g.Expect(err).NotTo(HaveOccurred())
	for _, f := range findings.Where(func(f finding.Finding) bool { return f.Object != nil }) {
		text, err := json.Marshal(f.Object)
		g.Expect(err).NotTo(HaveOccurred())
		judged, err := evaluator.In(luavm.Unmodified).At(f.At).Stream(context.Background(), "", bytes.NewReader(text))
		if f.Rule == finding.Timeout {
			g.Expect(err).To(MatchError(ContainSubstring("did not finish")))
			continue
		}
		g.Expect(err).NotTo(HaveOccurred())
		got := judged[0]
		g.Expect(got.DecidedBy == evaluate.Override && !got.Random && map[finding.Rule]bool{
			finding.Crash:                got.Failed,
			finding.NeedsOpenLibs:        strings.Contains(got.Problem, "needs open libraries"),
			finding.InvalidStatus:        got.IsInvalid() || got.Status == "",
			finding.NoAnswer:             got.Status == "" || got.IsInvalid(),
			finding.HealthyWithoutStatus: got.Status == "Healthy",
			finding.StaleGeneration:      got.Status == "Healthy",
			finding.ConditionOrder:       strings.Contains(f.Message, "this object is "+string(got.Status)),
			finding.HidesBundled:         strings.Contains(f.Message, "it says "+string(got.Status)),
		}[f.Rule]).To(BeTrue(), "%s\n%s\ngives %+v", f, text, got)
	}
}

// brief spells findings as "error crash:3".
func brief(findings finding.List) string {
	var all []string
	for _, f := range findings {
		all = append(all, fmt.Sprintf("%s %s:%d", f.Severity, f.Rule, f.Line))
	}
	return strings.Join(all, ", ")
}

// guard makes a script that has nothing else to be said about it. It is one line.
const guard = `if obj.status == nil or obj.status.observedGeneration ~= obj.metadata.generation then ` +
	`return {status = "Progressing"} end` + "\n"

func TestWhatAScriptDoes(t *testing.T) {
	const fine = "\nreturn {status = \"Healthy\"}"
	for _, c := range []struct{ script, want string }{
		{guard + fine, ""},
		{`return {status = obj.status.up and "Progressing" or "Degraded"}`, "error crash:1"},
		{guard + `for _, c in ipairs(obj.status.conditions) do end` + fine, "error crash:2"},
		{guard + `if obj.status.conditions and obj.status.conditions[1].type == "A" then end` + fine, "error crash:2"},
		{guard + `if obj.status.phase == "Odd" then local n = #obj.status.conditions end` + fine, "advice crash:2"},
		{guard + `local function why(c) return "" .. c.reason end` + "\n" +
			`for _, c in pairs(obj.status.conditions or {}) do why(c) end` + fine, "advice crash:2"},
		{guard + `if obj.status.phase == "Odd" then return helper() end` + fine, "error crash:2"},
		{guard + `if obj.status.phase == "Odd" then return "Degraded" end` + fine, "error crash:2"},
		{guard + `if (obj.status.count or 0) > 500 then return {status = "healthy"} end` + fine,
			"error invalid-status:2"},
		{guard + `if obj.status.phase == "Odd" then return {message = "odd"} end` + fine, "error invalid-status:2"},
		{guard + `if obj.status.health then return {status = obj.status.health.status or "Unknown"} end` + fine, ""},
		{guard + `if (obj.status.phase or ""):lower() == "up" then end` + fine, "error needs-open-libs:2"},
		{guard + `local t = os.time()` + fine, "error needs-open-libs:2"},
		{guard + `local os = require("os") local t = os.time()` + fine, ""},
		{guard + `if string then local t = string.upper("a") end` + fine, ""},
		{guard + `if 1 > 2 then math.floor(1) end` + fine, "error needs-open-libs:2"},
		{guard + `while obj.status.phase == "Spin" do end` + fine, "error timeout:2"},
		{guard + `if obj.status.phase == "Up" then return {status = "Healthy"} end`, "advice no-answer:2"},
		{guard + `local text = "replicas: " + (obj.status.count or 0)` + fine, "error crash:2"},
		{guard + `if obj.status.up == false then local text = "up: " .. obj.status.up end` + fine, "error crash:2"},
		{guard + `for c in ipairs(obj.status.conditions or {}) do local t = c.type end` + fine, "error crash:2"},
		{guard + `for _, c in ipairs(obj.status.conditions or {}) do return {status = c.status or "Unknown"} end` +
			fine,
			"error invalid-status:2"},
		{guard + `return {status = obj.status.phase or "Progressing"}`, "advice invalid-status:2"},
		{guard + `return {status = Healthy}`, "error invalid-status:2"},
		{guard + `return {status = "Healthy", message = 3}`, "error invalid-status:2"},
		{`return nil`, ""},
		{`if obj.status == nil then return {status = "Healthy"} end return {status = "Degraded"}`,
			"advice healthy-without-status:1"},
		{`return {status = obj.status and obj.status.up and "Healthy" or "Degraded"}`, "advice stale-generation:1"},
		{guard + `for _, c in ipairs(obj.status.conditions or {}) do
			if c.type == "Ready" then return {status = "Healthy"}
			elseif c.type == "Stuck" then return {status = "Degraded"} end
			end return {status = "Progressing"}`, "advice condition-order:4"},
		{guard + `local text = "" .. obj.status.why -- argohealth:ignore crash` + "\n" +
			`local more = "" .. obj.status.how` + fine, "advice crash:3"},
		{"-- argohealth:ignore crash, no-answer\nlocal up = obj.status.up .. 1", "error crash:2"},
		{guard + `local function walk(t) for _, v in pairs(t) do if type(v) == "table" then walk(v) end end end
			walk(obj)` +
			fine, ""},
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			g, source := NewWithT(t), configfile.FromData(map[string]string{
				"resource.customizations.health.example.test_Widget": c.script,
			})
			result, err := Source(t.Context(), source, Options{})
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(brief(result.Findings)).To(Equal(c.want), "%s\n%v", c.script, result.Findings)
			expectWitnesses(g, source, result.Findings)
		})
	}
}

func TestKubernetesOwnKindsAlwaysHaveAStatus(t *testing.T) {
	result, err := Source(t.Context(), configfile.FromData(map[string]string{
		"resource.customizations.health.networking.k8s.io_Ingress": `return {status = ` +
			`obj.status.loadBalancer.ingress and "Healthy" or "Progressing"}`,
		"resource.customizations.health.PersistentVolumeClaim": `return {status = "Healthy", ` +
			`message = "" .. obj.status.phase}`,
		argocm.PodKey: lua.PodHealth + "-- and so not the shipped text",
	}), Options{})
	NewWithT(t).Expect(result.Findings.Of(finding.Crash, finding.HealthyWithoutStatus), err).To(BeEmpty())
}

func write(tb testing.TB, folder string, files map[string]string) string {
	for name, text := range files {
		path := filepath.Join(folder, name)
		NewWithT(tb).Expect(errors.Join(os.MkdirAll(filepath.Dir(path), 0o700),
			os.WriteFile(path, []byte(text), 0o600))).
			To(Succeed())
	}
	return folder
}

func TestACRDSaysWhichFieldsMayBeAbsent(t *testing.T) {
	for required, want := range map[string]string{"[why]": "", "[]": "error crash:2"} {
		result, err := Paths(t.Context(), []string{write(t, t.TempDir(), map[string]string{
			"example.test/Widget/health.lua": guard + `return {status = "Healthy", message = "" .. obj.status.why}`,
			"crds/widget.yaml": `{kind: CustomResourceDefinition, spec: {group: example.test, names: {kind: Widget},
  versions: [{name: v2, storage: true, schema: {openAPIV3Schema: {type: object, properties: {status:
    {type: object, required: ` + required + `, properties: {why: {type: string}}}}}}}]}}`,
		})})
		NewWithT(t).Expect(brief(result.Findings), err).To(Equal(want))
	}
}

func TestADeadNameIsGivenTheOneThatWasMeant(t *testing.T) {
	for name, meant := range map[string]string{
		"core/Service": "Service", "v1/Pod": "Pod", "/Pod": "Pod", "pods": "Pod", "*/Pod": "Pod", "core.v1/Pod": "Pod",
		"Deployment": "apps/Deployment", "app/Deployment": "apps/Deployment", "apps/v1/Deployment": "apps/Deployment",
		"apps/Job": "batch/Job", "apps/Deploymnet": "apps/Deployment", "batch/cronjob": "batch/CronJob",
		"networking/Ingress": "networking.k8s.io/Ingress", "argoproj.io/applications": "argoproj.io/Application",
		"certmanager.io/Certificate": "cert-manager.io/Certificate", "argoproj.io/Rolout": "argoproj.io/Rollout",
		"certificates.cert-manager.io/Certificate": "cert-manager.io/Certificate",
		"cert-manager.io/v1/Certificate":           "cert-manager.io/Certificate",
		"a.test.Widget":                            "a.test/Widget",
		"a.test_Widget":                            "a.test/Widget",
		"a.test/v1/Widget":                         "a.test/Widget",
		"a.test/Widget.lua":                        "a.test/Widget", "*.a.test": "*.a.test/*",
		"*.a.test_*": "*.a.test/*", "Widget": "",
	} {
		got := builtInKinds().doubt(name)
		NewWithT(t).Expect(got).To(Equal(doubt{got.cause, meant, true}), name)
	}
	for _, name := range []string{
		"Pod", "apps/Deployment", "a.test/Widget", "a.test/Deployment", "cert-manager.io/Order", "argoproj.io/Sensor",
		"gateway.networking.k8s.io/TLSRoute", "networking.k8s.io/NextYearsKind", "*", "*/*", "*.a.test/*",
		"serving.knative.dev/Service", "certmanager.k8s.io/Certificate", "example/Widget",
	} {
		NewWithT(t).Expect(builtInKinds().doubt(name).isCertain).To(BeFalse(), name)
	}
}

func TestWildcardsOverlapOnlyIfSomeKindMatchesBoth(t *testing.T) {
	for pair, overlaps := range map[[2]string]bool{
		{"*.a.test/*", "s3.a.test/*"}: true, {"*/*Set", "apps.*/*"}: true, {"*", "P*"}: true,
		{"{a,b}.test/*", "b.*/W?dget"}: true, {"*.a.test/*", "*.b.test/*"}: false, {"a.test/A*", "a.test/B*"}: false,
	} {
		NewWithT(t).Expect(len(builtInKinds().matchingBoth(pair[0], pair[1])) > 0).To(Equal(overlaps), "%v", pair)
	}
}

// FuzzScript requires only that any script that compiles gets its objects.
func FuzzScript(f *testing.F) {
	f.Add(guard + `local function get(t, ...) for _, k in ipairs({...}) do t = t and t[k] end return t end
		get(obj, "a")`)
	f.Add(`local a = obj a = a.b a = a[1] a.c = a for k, v in pairs(a) do a = v(k)(a) end a:f(string.format())`)
	f.Fuzz(func(t *testing.T, script string) {
		if input.CheckSyntax("", script) != nil {
			return
		}
		kind := builtInKinds().describe(schema.GroupKind{Group: "a.test", Kind: "Widget"})
		domain := objectgen.NewDomain(kind, objectgen.Infer(script))
		for _, seed := range domain.Seeds() {
			NewWithT(t).Expect(domain.Served(seed)).To(HaveKeyWithValue("kind", "Widget"))
		}
	})
}
