//go:build e2e

package livetest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"

	"argohealth/e2e/internal/infra/cache"
)

// Binary compiles argohealth for one test.
func Binary(t *testing.T) string {
	t.Helper()
	binary, err := Build(t.Context(), t.TempDir())
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	return binary
}

// OwnCache gives the test's runs a cache in which `argohealth clean` finds none of the user's clusters.
// It shares the user's images.
func OwnCache(t *testing.T) {
	t.Helper()
	g, own := gomega.NewWithT(t), t.TempDir()
	root, err := cache.Root()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	entries := filepath.Join(root, "entries")
	g.Expect(os.MkdirAll(entries, 0o700)).To(gomega.Succeed())
	g.Expect(os.Symlink(entries, filepath.Join(own, "entries"))).To(gomega.Succeed())
	t.Setenv("ARGOHEALTH_CACHE", own)
}

// File writes a file that lasts as long as the test, and returns its path.
func File(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	gomega.NewWithT(t).Expect(os.WriteFile(path, []byte(content), 0o600)).To(gomega.Succeed())
	return path
}

// Begin starts a run that does not outlive the test.
func Begin(t *testing.T, binary string, flags ...string) *Run {
	t.Helper()
	run, err := Start(binary, t.TempDir(), flags...)
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	t.Cleanup(func() {
		if run.ProcessState == nil {
			_ = run.Process.Signal(os.Interrupt)
			_, _ = run.Finish()
		}
	})
	return run
}

// End waits for a run, which must leave a report and nothing else.
func End(t *testing.T, run *Run) Result {
	t.Helper()
	g := gomega.NewWithT(t)
	result, err := run.Finish()
	g.Expect(err).NotTo(gomega.HaveOccurred(), result.Output)
	if cluster := run.Cluster(); cluster != "" {
		g.Expect(cluster.Leftovers()).To(gomega.BeEmpty(), result.Output)
	}
	return result
}
