package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/ownership"
)

func TestCleanRemovesKeptClustersButNoLiveOne(t *testing.T) {
	g := NewWithT(t)
	root := t.TempDir()
	t.Setenv("ARGOHEALTH_CACHE", root)
	kept, err := ownership.New(t.Context(), root)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(kept.Keep("print")).To(Succeed())
	live, err := ownership.New(t.Context(), root)
	g.Expect(err).NotTo(HaveOccurred())

	for _, want := range []string{"removed " + kept.Name + "\n", "no cluster to remove\n"} {
		var out strings.Builder
		g.Expect(Execute(t.Context(), []string{"clean"}, nil, &out, io.Discard)).To(Equal(exit.Conformant))
		g.Expect(out.String()).To(Equal(want + "freed 0.0 MB; " + root + " holds 0.0 MB\n"))
	}
	g.Expect(live.Dir).To(BeADirectory())
	g.Expect(live.Remove()).To(Succeed())
}

func TestCleanShowsAndFreesTheCache(t *testing.T) {
	g, root := NewWithT(t), t.TempDir()
	t.Setenv("ARGOHEALTH_CACHE", root)
	clean := func(flags ...string) string {
		var out strings.Builder
		g.Expect(Execute(t.Context(), append([]string{"clean"}, flags...), nil, &out, &out)).To(Equal(exit.Conformant))
		return out.String()
	}
	store, err := cache.Open(root, progress.New(nil))
	g.Expect(err).NotTo(HaveOccurred())
	add := func(name string, bytes int) string {
		dir, err := store.Get(t.Context(), cache.Recipe{
			Key: cache.Key(name), Build: func(_ context.Context, out, _ string) error {
				return os.WriteFile(filepath.Join(out, "image.tar"), make([]byte, bytes), 0o600)
			},
		})
		g.Expect(err).NotTo(HaveOccurred())
		return filepath.Dir(dir)
	}
	current, old, then := add("current", 2e5), add("old", 1e5), time.Date(2020, 1, 2, 12, 0, 0, 0, time.Local)
	g.Expect(store.Close()).To(Succeed())
	g.Expect(os.Chtimes(filepath.Join(old, "seal"), then, then)).To(Succeed())

	g.Expect(clean("--dry-run", "--all")).To(And(MatchRegexp(`current-\S+ +0.2 MB +\S+ +yes\n`),
		MatchRegexp(`old-\S+ +0.1 MB +2020-01-02 +no\n`), ContainSubstring("0.3 MB, of which 0.1 MB is not needed")))
	g.Expect(clean()).To(ContainSubstring("freed 0.1 MB; " + root + " holds 0.2 MB, which `argohealth clean --all`"))
	g.Expect(old).NotTo(BeADirectory())

	live, err := ownership.New(t.Context(), root)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(clean("--all")).To(ContainSubstring("holds 0.2 MB, which a run in progress may be using"))
	g.Expect(live.Keep("print")).To(Succeed())
	g.Expect(clean("--all")).To(ContainSubstring("freed 0.2 MB"))
	g.Expect(current).NotTo(BeADirectory())
}
