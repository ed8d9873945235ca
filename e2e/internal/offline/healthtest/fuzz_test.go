package healthtest

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
)

// FuzzTestFile requires that a file is refused, or else has cases that each know their line.
func FuzzTestFile(f *testing.F) {
	f.Add("tests:\n- inputPath: a.yaml\n  healthStatus: {status: Healthy, message: m}\n- inputPath: b.yaml\n")
	f.Add("tests: [&first {inputPath: a.yaml}, *first, {<<: *first}]\n")
	f.Add("---\n# no document yet\n---\ntests: [{inputPath: a.yaml}]\n")
	f.Add("Tests: [{inputPath: a.yaml}]\n")
	f.Add("tests: [{inputPath: a.yaml}, {inputPath: b.yaml}]\nteſts: [{inputPath: c.yaml}]\n")
	path := filepath.Join(f.TempDir(), testFileName)
	f.Fuzz(func(t *testing.T, text string) {
		g := NewWithT(t)
		g.Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
		tests, err := readTests(path)
		if err != nil {
			g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput))
			g.Expect(err).To(MatchError(HavePrefix(path)))
			return
		}
		g.Expect(tests).NotTo(BeEmpty())
		for _, test := range tests {
			g.Expect(test.line).To(BeNumerically(">", 0))
		}
	})
}
