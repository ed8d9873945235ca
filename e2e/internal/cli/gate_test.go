package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/report/reporttest"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/workload"
	"argohealth/lua"
)

// gateReport stores a report in which the shipped check passed every shipped scenario of the profile.
func gateReport(t *testing.T, version, profile string) string {
	shipped, err := scenario.Shipped(workload.Defaults())
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	var names []string
	for _, s := range shipped {
		if profile == scenario.Full || s.Profile == profile {
			names = append(names, s.Name)
		}
	}
	r := reporttest.Passing(version, names...)
	r.Profile, r.HealthLuaSHA256 = profile, report.Digest(lua.PodHealth)
	return reportFile(t, r)
}

func TestGateRequiresTheProjectsListByDefault(t *testing.T) {
	g := NewWithT(t)
	list, err := argoversion.Shipped()
	g.Expect(err).NotTo(HaveOccurred())
	args := []string{"gate"}
	for _, version := range argoversion.Versions(list) {
		args = append(args, gateReport(t, version, scenario.Full))
	}
	code, stdout, _ := reportExecute(t, args...)
	g.Expect(code).To(Equal(exit.Conformant), stdout)
	g.Expect(stdout).
		To(And(ContainSubstring("Bridge: stand-in"), ContainSubstring("0 skipped"), ContainSubstring("\nPASS")))

	code, stdout, _ = reportExecute(t, args[:len(args)-1]...)
	g.Expect(code).To(Equal(exit.NotConformant))
	g.Expect(stdout).To(MatchRegexp(`^missing version: .*%s.*\n$`, list[len(list)-1].Version))
}

func TestGateFlags(t *testing.T) {
	core, dir := gateReport(t, "v3.5.2", scenario.Core), t.TempDir()
	for name, content := range map[string]string{
		"other.lua":   reporttest.Check,
		"windows.lua": strings.ReplaceAll(lua.PodHealth, "\n", "\r\n"),
		"cut.json":    `{"schemaVersion": 1, "verdict": "pass"`,
	} {
		NewWithT(t).Expect(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600)).To(Succeed())
	}
	t.Chdir(dir)
	for flags, want := range map[string]struct {
		code exit.Code
		says string
	}{
		"":               {exit.NotConformant, `required scenarios (it ran profile "core"`},
		"--profile core": {exit.Conformant, "PASS"},
		"--profile core --health-lua windows.lua": {exit.NotConformant, "made with another check"},
		"--profile core --health-lua other.lua":   {exit.NotConformant, "made with another check"},
		"--profile core --images published":       {exit.NotConformant, "published images are required"},
		"--profile core --vendor-chart":           {exit.NotConformant, "but Bridge was stand-in"},
		"--profile core --require v3.6.7":         {exit.NotConformant, "ran Argo CD v3.6.7"},
		"--profile core --chart-version 2.1.1":    {exit.BadInput, "goes with --vendor-chart"},
		"--profile core cut.json":                 {exit.BadInput, "cut.json: truncated"},
		"--profile core absent.json":              {exit.BadInput, "absent.json: no such file"},
		"--profile core --health-lua=":            {exit.BadInput, "--health-lua is empty"},
		"--profile core --images=":                {exit.BadInput, "use published or source"},
		"--profile=":                              {exit.BadInput, "unknown profile"},
	} {
		g := NewWithT(t)
		code, stdout, stderr := reportExecute(t,
			append([]string{"gate", "--require", "v3.5.2", core}, strings.Fields(flags)...)...)
		g.Expect(stdout+stderr).To(ContainSubstring(want.says), flags)
		g.Expect(code).To(Equal(want.code), flags)
	}
}
