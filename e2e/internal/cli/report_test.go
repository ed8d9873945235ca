package cli

import (
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/report/reporttest"
	"argohealth/e2e/internal/release/render"
)

func reportExecute(t *testing.T, args ...string) (code exit.Code, stdout, stderr string) {
	var out, errOut strings.Builder
	code = Execute(t.Context(), args, strings.NewReader(""), &out, &errOut)
	return code, out.String(), errOut.String()
}

func reportFile(t *testing.T, r report.Report) string {
	dir := t.TempDir()
	NewWithT(t).Expect(render.WriteAll(dir, r)).To(Succeed())
	return filepath.Join(dir, report.FileName)
}

func TestReportExitsWithTheVerdict(t *testing.T) {
	interrupted := reporttest.Passing("v3.6.7")
	interrupted.Error = "interrupted"
	for want, second := range map[exit.Code]report.Report{
		exit.Conformant:    reporttest.Passing("v3.6.7"),
		exit.NotConformant: reporttest.Break(reporttest.Passing("v3.6.7"), "no"),
		exit.Environment:   interrupted,
	} {
		g, out := NewWithT(t), t.TempDir()
		code, stdout, _ := reportExecute(t, "report", "--out", out, reportFile(t, reporttest.Passing("v3.5.2")),
			reportFile(t, second))
		g.Expect(code).To(Equal(want))
		g.Expect(stdout).To(MatchRegexp(`^Scenario +v3.5.2 +v3.6.7 +Difference\n`))
		g.Expect(filepath.Join(out, "matrix.json")).To(BeARegularFile())
	}
}
