//go:build e2e

package faults_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/test/livetest"
	"argohealth/lua"
)

// The runs share a kept cluster, so each also proves that the check it asked for is the live one.
func TestEachCheckGetsItsOwnVerdictOnAKeptCluster(t *testing.T) {
	g, binary := NewWithT(t), livetest.Binary(t)
	livetest.OwnCache(t)
	var kept livetest.ClusterName
	t.Cleanup(func() { g.Expect(kept.Remove()).To(Succeed()) })
	for _, check := range []struct {
		script  string
		code    exit.Code
		message string
	}{
		{lua.PodHealth, exit.Conformant, "12 of 12 rows"},
		{`return { status = "Healthy" }`, exit.NotConformant, "state start: expected Progressing, Argo said Healthy"},
		{strings.ReplaceAll(lua.PodHealth, ` and condition.status == "True"`,
			""), exit.NotConformant, "expected Progressing, Argo said Healthy"},
		{`return nil`, exit.NotConformant, "expected Progressing"},
		{"-- Somebody else's wording.\n" +
			strings.ReplaceAll(lua.PodHealth, "Worker ", "Pod "), exit.Conformant, "12 of 12 rows"},
	} {
		out := t.TempDir()
		run, err := livetest.Start(binary, out, "--keep", "--profile", "core", "--health-lua",
			livetest.File(t, "check.lua", check.script))
		g.Expect(err).NotTo(HaveOccurred())
		result, err := run.Finish()
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(result.Code).To(Equal(check.code), result.Output)
		g.Expect(result.Output).To(ContainSubstring(check.message))
		g.Expect(result.Report.HealthLuaSHA256).To(Equal(report.Digest(check.script)))
		g.Expect(kept).To(BeElementOf(livetest.ClusterName(""), run.Cluster()))
		kept = run.Cluster()
		if check.code == exit.NotConformant {
			for _, file := range []string{
				"controller.log", "session-lifecycle/session.yaml", "session-lifecycle/session.events.yaml",
				"session-lifecycle/bridge.tree.yaml", "session-lifecycle/argocd-cm.yaml",
			} {
				g.Expect(os.ReadFile(filepath.Join(out, "argohealth-evidence", file))).
					To(And(Not(BeEmpty()), Not(HavePrefix("# unavailable"))))
			}
		}
	}

	// Another installation of Argo CD does not match the kept cluster.
	other, result, err := livetest.Pass(binary, t.TempDir(), "--keep", "--profile", "core",
		"--argo-namespace", "gitops")
	g.Expect(errors.Join(err, other.Cluster().Remove())).To(Succeed())
	g.Expect(result.Report.Argo.Namespace).To(Equal("gitops"))
	g.Expect(other.Cluster()).NotTo(Equal(kept))
}
