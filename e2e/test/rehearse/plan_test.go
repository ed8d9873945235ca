package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/model/report"
)

func TestTheUsualScenariosAllExist(t *testing.T) {
	g := NewWithT(t)
	usual, err := chooseScenarios("")
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(usual).To(ContainElements("session-lifecycle", "worker-oom-killed"))
	g.Expect(chooseScenarios(".")).To(ContainElements(usual))
}

func TestOnlyACompleteRunOnTheRightEnginePasses(t *testing.T) {
	type outcome struct {
		files  map[string]string
		report *report.Report
	}
	for says, spoil := range map[string]func(outcome){
		"":                   func(outcome) {},
		"the guest stopped":  func(o outcome) { delete(o.files, "status") },
		"exit code 3":        func(o outcome) { o.files["status"] = "3\n" },
		"used podman":        func(o outcome) { o.report.ContainerEngine = "podman" },
		"oom did not pass":   func(o outcome) { o.report.Results[0].Outcome = report.Skip },
		"left behind: c0ffe": func(o outcome) { o.files["leftovers"] = "c0ffee\n" },
	} {
		g, dir := NewWithT(t), t.TempDir()
		o := outcome{map[string]string{"status": "0\n", "leftovers": ""}, &report.Report{
			SchemaVersion: report.SchemaVersion, ContainerEngine: "docker", Images: "published",
			Verdict: report.Pass, Results: []report.Result{{Scenario: "oom", Outcome: report.Pass}},
		}}
		spoil(o)
		encoded, err := json.Marshal(o.report)
		g.Expect(err).NotTo(HaveOccurred())
		o.files["report.json"] = string(encoded)
		for name, content := range o.files {
			g.Expect(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600)).To(Succeed())
		}
		if err = engines[0].judge(dir, []string{"oom"}); says == "" {
			g.Expect(err).NotTo(HaveOccurred())
		} else {
			g.Expect(err).To(MatchError(ContainSubstring(says)))
		}
	}
}
