//go:build e2e

package faults_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/test/livetest"
	"argohealth/lua"
)

const examples = "../checks/testdata/examples/"

func inFrontOfOurs(t *testing.T, fragment string) string {
	t.Helper()
	text, err := os.ReadFile(examples + fragment)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return livetest.File(t, "check.lua", string(text)+lua.PodHealth)
}

func TestACheckThatFollowsOnlyTheGuidePassesWithAdviceAndIsReleased(t *testing.T) {
	g, binary, out := NewWithT(t), livetest.Binary(t), t.TempDir()
	_, result, err := livetest.Pass(binary, out, "--health-lua", examples+"right/guide-only.lua")
	g.Expect(err).NotTo(HaveOccurred())
	advised := slices.DeleteFunc(result.Report.Results, func(r report.Result) bool { return len(r.Advice) == 0 })
	g.Expect(advised).
		To(ConsistOf(HaveField("Scenario", "ignore-restart-policy"), HaveField("Scenario", "worker-container-exits")))
	gate := []string{"gate", "--require", "v3.5.2", "--health-lua", examples +
		"right/guide-only.lua", filepath.Join(out, report.FileName)}
	output, err := exec.CommandContext(t.Context(), binary, gate...).CombinedOutput()
	g.Expect(err).NotTo(HaveOccurred(), "%s", output)
	output, _ = exec.CommandContext(t.Context(), binary, append(gate, "--strict")...).CombinedOutput()
	g.Expect(string(output)).To(ContainSubstring("scenario worker-container-exits has advice"))
}

func TestARunFailsWhatOnlyTheOfflineSuiteFinds(t *testing.T) {
	g, binary := NewWithT(t), livetest.Binary(t)
	result := livetest.End(t, livetest.Begin(t, binary, "--profile", "core", "--health-lua",
		inFrontOfOurs(t, "wrong/running-sync-hook.lua")))
	g.Expect(result.Code).To(Equal(exit.NotConformant), result.Output)
	g.Expect(result.Report.Results).To(HaveEach(HaveField("Outcome", report.Pass)))
	g.Expect(result.Output).To(And(ContainSubstring("from line 2"), ContainSubstring("9 passed, 1 failed")))

	for fragment, limit := range map[string]string{
		"wrong/greedy.lua": "memory limit", "wrong/backtracking.lua": "limit of 1 s",
	} {
		result := livetest.End(t, livetest.Begin(t, binary, "--health-lua", inFrontOfOurs(t, fragment)))
		g.Expect(result.Code).To(Equal(exit.NotConformant), result.Output)
		g.Expect(result.Output).To(And(ContainSubstring(limit), Not(ContainSubstring("deploying Bridge"))))
	}
}

func TestOneRunShowsTheWholeTable(t *testing.T) {
	g := NewWithT(t)
	always := livetest.File(t, "check.lua", `return { status = "Healthy" }`)
	result := livetest.End(t, livetest.Begin(t, livetest.Binary(t), "--profile", "core", "--health-lua", always))
	g.Expect(result.Output).To(And(ContainSubstring("4 of 12 rows"), Not(ContainSubstring("unproven")),
		ContainSubstring("scenarios/core/lifecycle.yaml:14: step 3: session worker")))
}

func TestAUsersOwnMessageIsHeldAgainstAnyCheck(t *testing.T) {
	run := livetest.Begin(t, livetest.Binary(t), "--scenarios", "testdata/message", "--health-lua",
		examples+"right/guide-only.lua")
	NewWithT(t).Expect(livetest.End(t, run)).To(And(
		HaveField("Code", exit.NotConformant), HaveField("Output", ContainSubstring("wrong-message.yaml:4: step 1"))))
}

func TestNoFormOfASecretIsSaved(t *testing.T) {
	g, out := NewWithT(t), filepath.Join(t.TempDir(), "out")
	run, err := livetest.Start(livetest.Binary(t), out, "--scenarios", "testdata/leak", "--secret",
		"testdata/secret.yaml")
	g.Expect(err).NotTo(HaveOccurred())
	result := livetest.End(t, run)
	g.Expect(result.Code).To(Equal(exit.NotConformant), result.Output)
	g.Expect(os.ReadFile(filepath.Join(out, "argohealth-evidence/leak/pod.yaml"))).
		To(And(ContainSubstring("readinessProbe"), ContainSubstring("phase: Running")))
	files, err := input.FilesUnder(out)
	g.Expect(err).NotTo(HaveOccurred())
	for _, file := range files {
		text, err := os.ReadFile(file)
		g.Expect(result.Output+string(text), err).NotTo(MatchRegexp(`Hunter|horse|staple`), file)
		g.Expect(os.Stat(file)).To(HaveField("Mode()", BeEquivalentTo(0o600)), file)
	}
}
