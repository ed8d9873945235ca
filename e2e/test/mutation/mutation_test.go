package mutation

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	. "github.com/onsi/gomega"
	gopherlua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/conformance"
	"argohealth/e2e/internal/offline/podgen"
	"argohealth/e2e/test/corpus"
	"argohealth/lua"
)

// TestCheckRejectsEveryMutantThatChangesAStatus decides whether a mutant changes a status on random Pods
// and against the unchanged script, so that neither the suite's cases nor its rules have a say in it.
func TestCheckRejectsEveryMutantThatChangesAStatus(t *testing.T) {
	g := NewWithT(t)
	mutants := mutantsOf(lua.PodHealth)
	modes := []*mode{newMode(t, true), newMode(t, false)}

	var changing int
	var survivors []string
	for _, m := range mutants {
		changes := false
		for _, mode := range modes {
			witness := mode.random.firstChange(t, m.script)
			if witness < 0 {
				continue
			}
			changes = true
			evaluator := evaluate.ForPodCheck(m.script, mode.openLibs)
			g.Expect(evaluator.Health(mode.random.objects[witness]).Status).NotTo(Equal(mode.random.statuses[witness]),
				"Argo's VM confirms that %s changes a status", m.change)
			if !mode.checkRejects(t, m.script) {
				survivors = append(survivors, m.change)
				t.Logf("%s changes %v", m.change, mode.random.objects[witness])
			}
			break
		}
		if changes {
			changing++
		}
	}
	t.Logf("%d mutants, %d change a status on %d random Pods, %d of those rejected",
		len(mutants), changing, len(modes)*randomPodsPerMode, changing-len(survivors))
	g.Expect(survivors).To(BeEmpty())
	g.Expect(changing).To(BeNumerically(">", len(mutants)/2))
}

const randomPodsPerMode = 3000

// mode is Argo CD with open libraries on or off.
type mode struct {
	openLibs       bool
	random, listed *sample
	// expected has the rules' status for each listed Pod.
	expected []health.HealthStatusCode
}

func newMode(t *testing.T, openLibs bool) *mode {
	t.Helper()
	m := &mode{openLibs: openLibs}
	var random, listed []*unstructured.Unstructured
	source := corpus.NewRandom(4, openLibs)
	for range randomPodsPerMode {
		pod := source.Pod()
		pod.DeletionTimestamp = nil // or Argo would run no script
		random = append(random, podstate.Unstructured(pod))
	}
	for _, described := range podgen.Pods(workload.Defaults(), openLibs) {
		listed = append(listed, podstate.Unstructured(described.Pod))
		m.expected = append(m.expected, workload.Defaults().Rules().Expect(described.Pod).Status)
	}
	m.random, m.listed = newSample(t, random, openLibs), newSample(t, listed, openLibs)
	return m
}

// checkRejects holds a mutant to the shipped check's own level. To save time it first tries the one of check's listed
// Pods that is likely to fail, and runs the whole suite only on a mutant that gets past that.
func (m *mode) checkRejects(t *testing.T, script string) bool {
	t.Helper()
	evaluator := evaluate.ForPodCheck(script, m.openLibs)
	if i := m.listed.firstChange(t, script); i >= 0 && evaluator.Health(m.listed.objects[i]).Status != m.expected[i] {
		return true
	}
	found, err := conformance.Run(t.Context(), evaluator,
		conformance.Options{Workloads: workload.Defaults(), Exact: true})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return len(found.Findings) > 0
}

// sample is Pods that are already loaded into one Lua VM. Argo builds a VM and compiles for every Pod,
// which is far too slow for this search.
type sample struct {
	vm       *gopherlua.LState
	objects  []*unstructured.Unstructured
	tables   []gopherlua.LValue
	statuses []health.HealthStatusCode // under the unchanged script
}

func newSample(t *testing.T, objects []*unstructured.Unstructured, openLibs bool) *sample {
	t.Helper()
	s := &sample{vm: luavm.NewVM(openLibs), objects: objects}
	t.Cleanup(s.vm.Close)
	original := s.compile(t, lua.PodHealth)
	for i, object := range objects {
		s.tables = append(s.tables, luavm.LuaValue(s.vm, object.Object))
		s.statuses = append(s.statuses, s.status(original, i))
	}
	return s
}

func (s *sample) compile(t *testing.T, script string) *gopherlua.LFunction {
	t.Helper()
	function, err := s.vm.Load(strings.NewReader(script), "mutant")
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return function
}

func (s *sample) status(script *gopherlua.LFunction, pod int) health.HealthStatusCode {
	// A mutant that has lost a `local` must not carry values from one Pod to the next.
	script.Env = s.vm.CreateTable(0, 5)
	for _, name := range []string{"pairs", "ipairs", "table", "string"} {
		script.Env.RawSetString(name, s.vm.GetGlobal(name))
	}
	script.Env.RawSetString("obj", s.tables[pod])

	if s.vm.CallByParam(gopherlua.P{Fn: script, NRet: 1, Protect: true}) != nil {
		return health.HealthStatusUnknown
	}
	defer s.vm.Pop(1)
	returned, ok := s.vm.Get(-1).(*gopherlua.LTable)
	if !ok {
		return ""
	}
	status := returned.RawGetString("status").String()
	if !slices.Contains(statuses, `"`+status+`"`) {
		return health.HealthStatusUnknown
	}
	return health.HealthStatusCode(status)
}

// firstChange returns the first Pod to which the script gives another status, or -1.
func (s *sample) firstChange(t *testing.T, script string) int {
	t.Helper()
	compiled := s.compile(t, script)
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second) // a mutant may never end
	defer cancel()
	s.vm.SetContext(ctx)
	for i, original := range s.statuses {
		if s.status(compiled, i) != original {
			return i
		}
	}
	return -1
}
