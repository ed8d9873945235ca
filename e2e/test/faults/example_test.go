//go:build e2e

package faults_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/test/livetest"
)

func TestTheManualsOwnScenarioPasses(t *testing.T) {
	g := NewWithT(t)
	page, err := os.ReadFile("../../../docs/scenarios.md")
	g.Expect(err).NotTo(HaveOccurred())
	example := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindSubmatch(page)
	g.Expect(example).NotTo(BeNil())
	dir := filepath.Dir(livetest.File(t, "widget.yaml", string(example[1])))
	_, result, err := livetest.Pass(livetest.Binary(t), t.TempDir(), "--scenarios", dir)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(result.Report.OwnScenarios).To(BeTrue())
	g.Expect(result.Report.Results).To(ConsistOf(HaveField("Scenario", "widget")))
}
