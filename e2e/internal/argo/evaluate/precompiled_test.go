package evaluate

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/test/corpus"
)

func TestTheFastPathAgreesWithArgoOnOddScripts(t *testing.T) {
	g := NewWithT(t)
	const everyGlobal = `local names = {}
		for name, value in pairs(_G) do
		  table.insert(names, name .. ":" .. type(value))
		  if type(value) == "table" then for field in pairs(value) do table.insert(names, name .. "." .. field) end end
		end
		table.sort(names)
		return {status = "Healthy", message = table.concat(names, " ")}`
	pod := corpus.Realistic()
	for _, script := range []string{
		everyGlobal, "if then", "break", "return", "return {}", "return 1", `error("no")`, `return {"Healthy"}`,
		`return {status = "Fine"}`, `return {Status = "Healthy"}`, `return {status = "Healthy", message = 1}`,
		`return {status = "Healthy", message = "\255"}`, `return {status = "Healthy", other = print}`,
		`return {status = "Healthy"}, {status = "Degraded"}`,
		`return setmetatable({}, {__index = {status = "Healthy"}})`,
		`calls, table.calls = (calls or 0) + 1, (table.calls or 0) + 1 return {status = "Healthy", ` +
			`message = calls .. table.calls}`,
		`return {status = "Healthy", message = select(2, pcall(function() return string.nope.nope end))}`,
		`local function deep(n) return n == 0 and 0 or 1 + deep(n - 1) end return {status = "Healthy", ` +
			`message = "" .. deep(200)}`,
		`local function deep(n) return 1 + deep(n) end deep(1)`,
		`return {status = "Healthy", message = require("os").date("!%Y", obj.metadata.generation)}`,
	} {
		for _, openLibs := range []bool{true, false} {
			overrides := argolua.ResourceHealthOverrides{"Pod": {HealthLua: script, UseOpenLibs: openLibs}}
			want, _ := health.GetResourceHealth(pod, overrides)
			fast := &precompiled{overrides: overrides}
			for range 2 {
				got, _ := health.GetResourceHealth(pod, fast)
				g.Expect(got).To(Equal(want), script)
			}
		}
	}
}

// This covers the reader too: Argo gets each fixture from its own parser.
func TestTheFastPathAgreesWithArgoOnItsFixtures(t *testing.T) {
	g := NewWithT(t)
	folder, err := corpus.ArgoCustomizations(t.Context())
	g.Expect(err).NotTo(HaveOccurred())
	paths, err := filepath.Glob(filepath.Join(folder, "*", "*", "testdata", "*.yaml"))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(len(paths)).To(BeNumerically(">", 1000))

	fast := &precompiled{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		g.Expect(err).NotTo(HaveOccurred())
		var theirs unstructured.Unstructured
		g.Expect(yaml.Unmarshal(text, &theirs.Object)).To(Succeed(), path)
		ours, err := input.ReadFixture(path)
		g.Expect(err).NotTo(HaveOccurred())

		want, _ := health.GetResourceHealth(&theirs, argolua.ResourceHealthOverrides{})
		got, _ := health.GetResourceHealth(ours, fast)
		g.Expect(got).To(Equal(want), path)
	}
}
