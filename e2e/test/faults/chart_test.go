//go:build e2e

package faults_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/test/livetest"
)

// The vendor's path is tested with the stand-in, under other names, from the OCI registry inside the cluster.
const (
	otherChart  = "oci://registry.argohealth.svc:8443/charts/bridge-stand-in"
	otherValues = `
nameOverride: acme
secrets: {existingSecret: acme-credentials}
tenantToken: value-hunter2
`
	otherSecrets = `
apiVersion: v1
kind: Secret
metadata: {name: acme-credentials}
stringData: {BROKER_TOKEN: secret-hunter2}
---
apiVersion: v1
kind: Secret
metadata:
  name: acme-registry
  namespace: argocd
  labels: {argocd.argoproj.io/secret-type: repository}
stringData: {type: helm, name: acme, url: "registry.argohealth.svc:8443/charts", enableOCI: "true", insecure: "true"}
`
)

func TestAnotherChartRunsTheSameScenariosAndLeaksNothing(t *testing.T) {
	g, binary := NewWithT(t), livetest.Binary(t)
	chart := []string{"--keep", "--chart", otherChart, "--chart-version", "2.1.0",
		"--values", livetest.File(t, "values.yaml", otherValues), "--secret",
		livetest.File(t, "secret.yaml", otherSecrets)}

	first, result, err := livetest.Pass(binary, t.TempDir(), append(chart, "--profile", "core")...)
	t.Cleanup(func() { g.Expect(first.Cluster().Remove()).To(Succeed()) })
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(result.Output).To(ContainSubstring("12 of 12 rows"))
	g.Expect(result.Report.Bridge).
		To(Equal(report.Build{Kind: report.Other, Chart: otherChart, ChartVersion: "2.1.0"}))
	g.Expect(result.Report.Results).To(HaveEach(HaveField("Outcome", report.Pass)))

	// A failure writes the most: the evidence too.
	out, alwaysHealthy := t.TempDir(), livetest.File(t, "check.lua", `return { status = "Healthy" }`)
	run, err := livetest.Start(binary, out, append(chart, "--focus", "session-lifecycle|uninstall", "--health-lua",
		alwaysHealthy)...)
	g.Expect(err).NotTo(HaveOccurred())
	result, err = run.Finish()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(result.Code).To(Equal(exit.NotConformant), result.Output)
	g.Expect(result.Report.Results).
		To(ContainElement(And(HaveField("Outcome", report.Skip), HaveField("Reason", ContainSubstring("stand-in")))))
	g.Expect(result.Output).NotTo(ContainSubstring("hunter2"))
	g.Expect(filepath.Join(out, "argohealth-evidence", "session-lifecycle", "session.yaml")).To(BeARegularFile())
	g.Expect(filepath.WalkDir(out, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			g.Expect(os.ReadFile(path)).NotTo(ContainSubstring("hunter2"), path)
		}
		return err
	})).To(Succeed())
}
