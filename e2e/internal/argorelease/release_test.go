package argorelease

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/cache"
	"argohealth/e2e/internal/exit"
	"argohealth/e2e/internal/progress"
)

func TestCheckVersion(t *testing.T) {
	g := NewWithT(t)
	for _, version := range []string{"v3.0.0", "v3.5.13", "v3.7.0-rc1"} {
		g.Expect(CheckVersion(version)).To(Succeed())
	}
	for _, version := range []string{"", "3.5.2", "v3.5", "v2.14.1", "v3.05.2", "latest", "v3.5.2\n", "v3.5.2/../x"} {
		g.Expect(exit.CodeOf(CheckVersion(version))).To(Equal(exit.BadInput), version)
	}
}

func TestBuildable(t *testing.T) {
	const (
		unpublished = "module m\nrequire a.test/gitops-engine v0.7.1\nreplace a.test/gitops-engine => ./gitops-engine\nreplace a.test/b => a.test/b v1.0.0\n"
		tagged      = "module m\nrequire a.test/gitops-engine/v3 v3.6.7\nreplace a.test/gitops-engine/v3 => ./gitops-engine\n"
		separate    = "module m\nrequire a.test/gitops-engine v0.7.1\n"
	)
	g := NewWithT(t)
	for _, test := range []struct{ version, goMod, engine, holds string }{
		{"v3.5.2", unpublished, engineOfV353 + " (that of v3.5.3)", "a.test/b => a.test/b v1.0.0"},
		{"v3.5.3", unpublished, engineOfV353, "=> a.test/gitops-engine " + engineOfV353},
		{"v3.6.7", tagged, "v3.6.7", "a.test/gitops-engine/v3 v3.6.7"},
		{"v3.2.11", separate, "v0.7.1", "a.test/gitops-engine v0.7.1"},
	} {
		goMod, engine, err := Buildable(test.version, []byte(test.goMod))
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(engine).To(Equal(test.engine))
		g.Expect(string(goMod)).To(And(ContainSubstring(test.holds), ContainSubstring(Module+" "+test.version), Not(ContainSubstring("./"))))
	}
	for _, version := range []string{"v3.5.13", "v3.4.7"} {
		_, _, err := Buildable(version, []byte(unpublished))
		g.Expect(err).To(MatchError(And(ContainSubstring(version+" faithfully"), ContainSubstring("IMAGES=published"))))
		g.Expect(exit.CodeOf(err)).To(Equal(exit.Environment))
	}
}

func TestInstallManifestNeedsNoGo(t *testing.T) {
	g := NewWithT(t)
	t.Setenv("PATH", t.TempDir())
	answer := "<html>Please sign in</html>"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/v3.4.7/manifests/install.yaml" {
			http.NotFound(w, r)
			return
		}
		_, _ = fmt.Fprint(w, answer)
	}))
	defer server.Close()
	defer func(original string) { repositoryFiles = original }(repositoryFiles)
	repositoryFiles = server.URL
	root := t.TempDir()
	fetch := func(version string) ([]byte, error) {
		store, err := cache.Open(root, progress.New(nil))
		g.Expect(err).NotTo(HaveOccurred())
		return InstallManifest(t.Context(), store, version)
	}

	g.Expect(fetch("v3.4.99")).Error().To(MatchError(ContainSubstring("404")))
	g.Expect(fetch("v3.4.7")).Error().To(MatchError(ContainSubstring("does not install Argo CD v3.4.7")))
	answer = "image: quay.io/argoproj/argocd:v3.4.7"
	g.Expect(fetch("v3.4.7")).To(BeEquivalentTo(answer))
	server.Close()
	g.Expect(fetch("v3.4.7")).To(BeEquivalentTo(answer))
}
