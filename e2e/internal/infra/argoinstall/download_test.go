package argoinstall

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/cache"
)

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
		return installManifest(t.Context(), store, version)
	}

	g.Expect(fetch("v3.4.99")).Error().To(MatchError(ContainSubstring("404")))
	g.Expect(fetch("v3.4.7")).Error().To(MatchError(ContainSubstring("does not install Argo CD v3.4.7")))
	answer = "image: quay.io/argoproj/argocd:v3.4.7"
	g.Expect(fetch("v3.4.7")).To(BeEquivalentTo(answer))
	server.Close()
	g.Expect(fetch("v3.4.7")).To(BeEquivalentTo(answer))
}
