package argocm_test

import (
	"io/fs"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/model/workload"
	"argohealth/manifests/workloads"
)

// FuzzWorkloadFile requires that a file is refused, or else gives a valid check that selects the file's workers.
func FuzzWorkloadFile(f *testing.F) {
	files, err := fs.Glob(workloads.Files, "*.yaml")
	NewWithT(f).Expect(err).NotTo(HaveOccurred())
	for _, file := range files {
		text, err := workloads.Files.ReadFile(file)
		NewWithT(f).Expect(err).NotTo(HaveOccurred())
		f.Add(text)
	}
	f.Add([]byte("{name: w, labels: [a, b.test/c=d]}"))
	f.Fuzz(func(t *testing.T, text []byte) {
		g := NewWithT(t)
		w, err := workload.Parse("w.yaml", text)
		if err != nil {
			g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput))
			g.Expect(err).To(MatchError(HavePrefix("w.yaml")))
			return
		}
		for _, chosen := range []workload.List{{w}, {w, workload.Default()}} {
			script := argocm.ShippedFor(chosen)
			g.Expect(input.CheckSyntax("", script)).To(Succeed())
			g.Expect(argocm.SameWorkers(argocm.WorkloadsOf(script), chosen)).To(BeTrue())
			g.Expect(argocm.IsShipped(script)).To(BeTrue())
		}
	})
}
