package scenario_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/workload"
	"argohealth/scenarios"
)

const (
	header = "claim: It holds.\nprofile: core\nsteps:\n"
	valid  = header + "  - worker: {}\n    state: ready\n    health: Healthy\n"
)

func TestMistakesNameTheFileTheLineAndTheCause(t *testing.T) {
	for text, message := range map[string]string{
		strings.Replace(valid, "health:", "helth:", 1):         `s.yaml:6: unknown field "helth"`,
		strings.Replace(valid, "claim:", "clam:", 1):           `s.yaml:1: unknown field "clam"`,
		strings.Replace(valid, "health:", "Health:", 1):        `s.yaml:6: unknown field "Health"`,
		strings.Replace(valid, "Healthy", "healthy", 1):        "s.yaml:6: health: value must be one of",
		strings.Replace(valid, "Healthy", "", 1):               "s.yaml:6: health:",
		strings.Replace(valid, "    state: ready\n", "", 1):    "s.yaml:4: step 1: needs a state",
		strings.Replace(valid, "    health: Healthy\n", "", 1): "would prove nothing",
		valid + "    health: Degraded\n":                       "health",
		valid + "    do: drain\n":                              "more than one action",
		valid + "  - {subject: other, state: ready}\n": `s.yaml:7: step 2: ` +
			`no earlier step has the subject "other"`,
		valid + "  - worker: {}\n":                                  "exists already",
		valid + "  - writeStatus: {phase: Failed}\n":                "only the kubelet",
		valid + "  - do: end-session\n":                             "needs an earlier open-session",
		valid + "  - do: uninstall\n":                               "needs an earlier install",
		valid + "  - application: {}\n":                             "expects nothing",
		valid + "  - verify: {causes: []}\n":                        "needs an earlier install",
		valid + "  - {state: ready, message: lost}\n":               "need health",
		valid + "  - {state: gone, health: Healthy}\n":              "has no health",
		valid + "    healthFrom: {v3.5.2: Degraded}\n":              "minor version",
		valid + "---\n" + valid:                                     "2 YAML documents",
		header + "  - {state: ready, health: Healthy}\n":            "has no subject",
		header + "  - {pod: {}, state: ready, health: Unchanged}\n": "needs an earlier step",
		header + "  - {subject: a, create: {apiVersion: v1, kind: Pod}, state: start, health: Healthy}\n" +
			"  - writeStatus: {}\n": "only the kubelet",
		"":      "0 YAML documents",
		"- a\n": "not a mapping",
		"steps: " + strings.Repeat("[", 5000) + strings.Repeat("]", 5000): "100",
	} {
		_, err := scenario.Parse("s.yaml", []byte(text))
		g := NewWithT(t)
		g.Expect(err).To(MatchError(And(HavePrefix("s.yaml"), ContainSubstring(message))), text)
		g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput))
	}
}

func TestAFileAsPeopleSaveItReadsTheSame(t *testing.T) {
	g, dir := NewWithT(t), t.TempDir()
	saved := "\ufeff" + strings.ReplaceAll("---\n# A comment.\n"+valid+"---\n", "\n", "\r\n")
	g.Expect(os.WriteFile(filepath.Join(dir, "s.YML"), []byte(saved), 0o600)).To(Succeed())
	g.Expect(os.WriteFile(filepath.Join(dir, "README.md"), []byte("Not a scenario."), 0o600)).To(Succeed())
	clean, err := scenario.Parse("s.yaml", []byte(valid))
	g.Expect(err).NotTo(HaveOccurred())
	clean.Steps[0].Line += 2
	g.Expect(scenario.Load(dir, workload.Defaults())).To(ConsistOf(HaveField("Steps", clean.Steps)))

	g.Expect(os.WriteFile(filepath.Join(dir, "s.yaml"), []byte(valid), 0o600)).To(Succeed())
	g.Expect(scenario.Load(dir, workload.Defaults())).Error().To(MatchError(ContainSubstring("has the same name")))
}

func TestBindResolvesTheNameAndTheVersion(t *testing.T) {
	g := NewWithT(t)
	s, err := scenario.Parse("s.yaml", []byte(header+`
  - pod: {spec: {hostname: "${id}-host", priority: 7}}
    state: ready
    health: Progressing
    healthFrom: {3.10: Suspended, "3.5": Healthy}
    application: {prunes: []}`))
	g.Expect(err).NotTo(HaveOccurred())
	for version, health := range map[string]scenario.Health{
		"v3.4.9": "Progressing", "v3.5.0-rc1+abc": "Healthy", "v3.9.1": "Healthy", "v3.10.0": "Suspended",
	} {
		bound, err := s.Bind("run", version)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(bound.Steps[0].Health).To(Equal(health), version)
		g.Expect(bound.Steps[0].Pod["spec"]).To(Equal(map[string]any{"hostname": "run-host", "priority": int64(7)}))
		g.Expect(bound.Steps[0].Application.Prunes).To(Equal([]string{}), "an empty list is an expectation")
	}
}

func TestSelect(t *testing.T) {
	g := NewWithT(t)
	all, err := scenario.Shipped(workload.Defaults())
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(scenario.Select(all, scenario.Full, "")).To(HaveLen(len(all)))
	g.Expect(scenario.Select(all, scenario.Core, "")).To(HaveEach(HaveField("Profile", scenario.Core)))
	g.Expect(scenario.Select(all, scenario.Full, "^hook-fails")).To(ConsistOf(HaveField("Name", "hook-fails-sync")))
	for _, selection := range [][2]string{{scenario.Core, "^hook"}, {scenario.Full, "("}, {"extended", ""}} {
		_, err := scenario.Select(all, selection[0], selection[1])
		g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput), "%v", selection)
	}
}

func TestTheCoreProfileCoversTheTableOnAnyChart(t *testing.T) {
	g := NewWithT(t)
	all, err := scenario.Shipped(workload.Defaults())
	g.Expect(err).NotTo(HaveOccurred())
	var rows []string
	for _, s := range all {
		g.Expect(filepath.Base(filepath.Dir(s.File))).To(Equal(s.Profile))
		if s.Profile != scenario.Core {
			continue
		}
		g.Expect(s.NeedsStandIn()).To(BeFalse(), s.Name)
		for _, step := range s.Steps {
			rows = append(rows, step.Subject+" "+step.State+" "+string(step.Health))
		}
	}
	for _, row := range []string{
		"start Progressing", "ready Healthy", "drain Progressing", "fail Degraded", "image-error Degraded",
		"complete Healthy",
	} {
		g.Expect(rows).To(ContainElements("session "+row, "proxy "+row))
	}
}

func TestOnlyTimerBoundScenariosGetAHeadStart(t *testing.T) {
	all, err := scenario.Shipped(workload.Defaults())
	NewWithT(t).Expect(slices.DeleteFunc(all, func(s scenario.Scenario) bool { return !s.WaitsOnKubelet() }), err).
		To(ConsistOf(HaveField("Name", "worker-evicted"), HaveField("Name", "deployment-pod-crash-loop")))
}

func FuzzParse(f *testing.F) {
	files, err := fs.Glob(scenarios.Files, "*/*.yaml")
	NewWithT(f).Expect(err).NotTo(HaveOccurred())
	for _, file := range files {
		text, err := scenarios.Files.ReadFile(file)
		NewWithT(f).Expect(err).NotTo(HaveOccurred())
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		g := NewWithT(t)
		s, err := scenario.Parse("s.yaml", text)
		if err != nil {
			g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput))
			g.Expect(err).To(MatchError(HavePrefix("s.yaml")))
			return
		}
		bound, err := s.Bind("${id}", "")
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(bound.Steps).To(HaveLen(len(s.Steps)))
		for i, step := range bound.Steps {
			g.Expect(step.Introduces()).To(Equal(s.Steps[i].Introduces()))
			g.Expect(step.Health == "" || step.Subject != "" && step.State != "").
				To(BeTrue(), "step %d's health would be ignored", i+1)
		}
	})
}
