package images

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/base/exit"
)

func TestAModuleOfAnotherVersionIsNotBuiltAsTheRelease(t *testing.T) {
	g, module := NewWithT(t), t.TempDir()
	g.Expect(os.WriteFile(filepath.Join(module, "VERSION"), []byte("3.0.0-rc1\n"), 0o600)).To(Succeed())
	g.Expect(checkModuleIsRelease("v3.0.0-rc1", module)).To(Succeed())
	g.Expect(compileArgo(t.Context(), "v3.0.0", module, "", "")).Error().
		To(MatchError(ContainSubstring("its Go module holds v3.0.0-rc1")))
}

func TestBuildable(t *testing.T) {
	const (
		unpublished = "module m\nrequire a.test/gitops-engine v0.7.1\nreplace a.test/gitops-engine => " +
			"./gitops-engine\nreplace a.test/b => a.test/b v1.0.0\n"
		tagged = "module m\nrequire a.test/gitops-engine/v3 v3.6.7\nreplace a.test/gitops-engine/v3 => " +
			"./gitops-engine\n"
		separate = "module m\nrequire a.test/gitops-engine v0.7.1\n"
	)
	g := NewWithT(t)
	for _, test := range []struct{ version, goMod, engine, holds string }{
		{"v3.5.2", unpublished, engineOfV353 + " (that of v3.5.3)", "a.test/b => a.test/b v1.0.0"},
		{"v3.5.3", unpublished, engineOfV353, "=> a.test/gitops-engine " + engineOfV353},
		{"v3.6.7", tagged, "v3.6.7", "a.test/gitops-engine/v3 v3.6.7"},
		{"v3.2.11", separate, "v0.7.1", "a.test/gitops-engine v0.7.1"},
	} {
		goMod, engine, err := buildableModule(test.version, []byte(test.goMod))
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(engine).To(Equal(test.engine))
		g.Expect(string(goMod)).To(And(ContainSubstring(test.holds),
			ContainSubstring(argoversion.Module+" "+test.version), Not(ContainSubstring("./"))))
	}
	for _, version := range []string{"v3.5.13", "v3.4.7"} {
		_, _, err := buildableModule(version, []byte(unpublished))
		g.Expect(err).To(MatchError(And(ContainSubstring(version+" faithfully"), ContainSubstring("IMAGES=published"))))
		g.Expect(exit.CodeOf(err)).To(Equal(exit.Environment))
	}
}
