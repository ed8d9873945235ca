package argoinstall

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/cache"
)

func releaseArchive(g *WithT, files map[string]string) []byte {
	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressed)
	for name, text := range files {
		g.Expect(archive.WriteHeader(&tar.Header{Name: "argo-cd-3.4.7/" + name, Size: int64(len(text))})).To(Succeed())
		g.Expect(archive.Write([]byte(text))).To(Equal(len(text)))
	}
	g.Expect(archive.Close()).To(Succeed())
	g.Expect(compressed.Close()).To(Succeed())
	return packed.Bytes()
}

func TestHealthScriptsNeedNoGoAndOnlyAWholeReleaseIsCached(t *testing.T) {
	g := NewWithT(t)
	t.Setenv("PATH", t.TempDir())
	var answer []byte
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/v3.4.7.tar.gz" {
			http.NotFound(w, r)
			return
		}
		_, _ = w.Write(answer)
	}))
	defer server.Close()
	defer func(original string) { repositoryArchives = original }(repositoryArchives)
	repositoryArchives = server.URL
	root := t.TempDir()
	fetch := func(version string) (fs.FS, error) {
		store, err := cache.Open(root, progress.New(nil))
		g.Expect(err).NotTo(HaveOccurred())
		return HealthScripts(t.Context(), store, version)
	}

	_, err := fetch("v3.4.99")
	g.Expect(err).To(MatchError(ContainSubstring("no such release")))
	g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput))

	const script = "resource_customizations/_.example.com/_/health.lua"
	whole := releaseArchive(g, map[string]string{
		"VERSION": "3.4.7\n", script: "return {}", "docs/health.lua": "an example",
		"resource_customizations/_.example.com/_/health_test.yaml": "tests: []",
	})
	for cause, wrong := range map[string][]byte{
		"not an archive":      []byte("<html>Please sign in</html>"),
		"unexpected EOF":      whole[:len(whole)-4],
		"not that of Argo CD": releaseArchive(g, map[string]string{"VERSION": "3.4.6\n", script: "return {}"}),
		"has no health.lua":   releaseArchive(g, map[string]string{"VERSION": "3.4.7\n"}),
		"within the archive":  releaseArchive(g, map[string]string{"resource_customizations/../health.lua": ""}),
	} {
		answer = wrong
		_, err := fetch("v3.4.7")
		g.Expect(err).To(MatchError(ContainSubstring(cause)))
		g.Expect(exit.CodeOf(err)).To(Equal(exit.Environment), cause)
	}

	answer = whole
	for range 2 {
		scripts, err := fetch("v3.4.7")
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(fs.Glob(scripts, "*/*/*")).To(HaveExactElements("_.example.com/_/health.lua"))
		g.Expect(fs.ReadFile(scripts, "_.example.com/_/health.lua")).To(BeEquivalentTo("return {}"))
		server.Close()
	}
}
