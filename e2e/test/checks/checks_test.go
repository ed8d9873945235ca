// Package checks_test puts checks that were not written with the suite in sight through `argohealth check`.
//
// Each folder of testdata has right checks and wrong ones. A wrong one is a fragment that stands in front of the check
// which its line "-- base:" names, by default the shipped one. Where a Pod lies beside it, that Pod proves it wrong.
package checks_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/cli"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/report/reporttest"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/release/render"
	"argohealth/lua"
)

func argohealth(tb testing.TB, stdin string, args ...string) (exit.Code, string) {
	tb.Helper()
	var output strings.Builder
	return cli.Execute(tb.Context(), args, strings.NewReader(stdin), &output, &output), output.String()
}

var sets = flag.String("sets", "examples", "a pattern for the folders of testdata whose wrong checks are tried")

func files(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("testdata", pattern))
	NewWithT(t).Expect(paths, err).NotTo(BeEmpty())
	return paths
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return string(text)
}

// assemble writes a wrong check in front of its base, and returns the path.
func assemble(t *testing.T, fragment string) string {
	t.Helper()
	script, base := read(t, fragment), lua.PodHealth
	switch named := regexp.MustCompile(`(?m)^-- base: (\S+)`).FindStringSubmatch(script); {
	case named == nil || named[1] == "shipped":
	case named[1] == "none":
		base = ""
	default:
		base = read(t, filepath.Join(filepath.Dir(fragment), "..", "right", named[1]+".lua"))
	}
	path := filepath.Join(t.TempDir(), "check.lua")
	NewWithT(t).Expect(os.WriteFile(path, []byte(script+base), 0o600)).To(Succeed())
	return path
}

func TestEveryRightCheckPasses(t *testing.T) {
	for _, path := range files(t, "*/right/*.lua") {
		code, output := argohealth(t, "", "check", "--health-lua", path)
		NewWithT(t).Expect(code).To(Equal(exit.Conformant), "%s: %s", path, output)
	}
}

var firstFailure = regexp.MustCompile(`^FAIL [\w-]+: (?:expected \w+, got (\w+)|.*?), from line \d+.*\n((?:    .*\n)+)`)

func TestEveryWrongCheckFailsWithALineAndAPodThatEvalReproduces(t *testing.T) {
	for _, fragment := range files(t, *sets+"/wrong/*.lua") {
		t.Run(strings.TrimPrefix(fragment, "testdata/"), func(t *testing.T) {
			g, script := NewWithT(t), assemble(t, fragment)
			code, output := argohealth(t, "", "check", "--health-lua", script)
			g.Expect(code).To(Equal(exit.NotConformant), output)
			if limit := map[string]string{
				"backtracking.lua": "limit of 1 s", "greedy.lua": "memory limit",
			}[filepath.Base(fragment)]; limit != "" {
				g.Expect(output).To(ContainSubstring(limit))
				return
			}
			finding := firstFailure.FindStringSubmatch(output)
			g.Expect(finding).NotTo(BeNil(), output)
			eval := []string{"eval", "--health-lua", script, "-"}
			if at := regexp.MustCompile(`eval --at (\S+Z)`).FindStringSubmatch(finding[2]); at != nil {
				eval = append(eval, "--at", at[1])
			}
			code, output = argohealth(t, finding[2], eval...)
			if finding[1] == "" {
				g.Expect(code).To(Equal(exit.NotConformant), output)
			} else {
				g.Expect(output).To(MatchRegexp(finding[1] + ` +override`))
			}
		})
	}
}

const guideOnly = "testdata/examples/right/guide-only.lua"

func TestTheGuidesOwnRulesPassWithAdviceForWorkersAndOtherPods(t *testing.T) {
	g := NewWithT(t)
	code, output := argohealth(t, "", "check", "--health-lua", guideOnly)
	g.Expect(code).To(Equal(exit.Conformant))
	g.Expect(output).To(And(ContainSubstring("ADVICE stuck:"), ContainSubstring("ADVICE not-worker:"),
		ContainSubstring("\nPASS testdata")))
	code, _ = argohealth(t, "", "check", "--strict", "--health-lua", guideOnly)
	g.Expect(code).To(Equal(exit.NotConformant))
}

// The reports claim a pass of every scenario, so only the gate's own offline suite can refuse.
func TestTheGateAppliesTheOfflineSuiteToTheCheck(t *testing.T) {
	shipped, err := scenario.Shipped(workload.Defaults())
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	var names []string
	for _, s := range shipped {
		names = append(names, s.Name)
	}
	const unreached, reads = "testdata/set-1/right/docs-idiom.lua", "testdata/examples/reads-environment.lua"
	hook := assemble(t, "testdata/examples/wrong/running-sync-hook.lua")
	for _, test := range []struct {
		script, version, flag string
		code                  exit.Code
		says                  string
	}{
		{guideOnly, "v3.5.2", "", exit.Conformant, "advice: the offline suite"},
		{guideOnly, "v3.5.2", "--strict", exit.NotConformant, "stuck: expected Degraded"},
		{guideOnly, "v3.6.7", "", exit.NotConformant, "ignore-restart-policy"},
		{hook, "v3.5.2", "", exit.NotConformant, "from line 2"},
		{unreached, "v3.5.2", "", exit.NotConformant, "no Pod reached all of line 27, 28, 30"},
		{unreached, "v3.5.2", "--allow-unreached", exit.Conformant, "no Pod reached"},
		{reads, "v3.5.2", "", exit.NotConformant, "not judgeable offline: the script uses os.getenv"},
	} {
		g, out, passing := NewWithT(t), t.TempDir(), reporttest.Passing(test.version, names...)
		passing.HealthLuaSHA256 = report.Digest(read(t, test.script))
		g.Expect(render.WriteAll(out, passing)).To(Succeed())
		args := []string{
			"gate", "--require", test.version, "--health-lua", test.script, filepath.Join(out, report.FileName),
		}
		code, output := argohealth(t, "", append(args, strings.Fields(test.flag)...)...)
		g.Expect(output).To(ContainSubstring(test.says), "%+v", test)
		g.Expect(code).To(Equal(test.code), output)
	}
}

func BenchmarkCheck(b *testing.B) {
	for name, path := range map[string]string{"shipped": "../../../lua/pod-health.lua", "guide-only": guideOnly} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				code, output := argohealth(b, "", "check", "--health-lua", path)
				NewWithT(b).Expect(code).To(Equal(exit.Conformant), output)
			}
		})
	}
}
