package cache

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/progress"
)

type history struct {
	*WithT
	t    *testing.T
	root string
}

func newHistory(t *testing.T) history { return history{NewWithT(t), t, t.TempDir()} }

func (h history) open() *Cache {
	store, err := Open(h.root, progress.New(nil))
	h.Expect(err).NotTo(HaveOccurred())
	h.t.Cleanup(func() { _ = store.Close() })
	return store
}

// chain is the recipe of the first name, which is built from the second, and so on.
func chain(store *Cache, names ...string) Recipe {
	return Recipe{Key: Key(names[0]), Build: func(ctx context.Context, out, _ string) (err error) {
		if len(names) > 1 {
			_, err = store.Get(ctx, chain(store, names[1:]...))
		}
		return errors.Join(err, os.WriteFile(filepath.Join(out, "file"), []byte("content"), 0o644))
	}}
}

func (h history) boot(setUp string, names ...string) {
	store := h.open()
	ctx, needs := TrackNeeds(h.t.Context())
	h.Expect(store.Get(ctx, chain(store, names...))).Error().NotTo(HaveOccurred())
	h.Expect(errors.Join(needs.Remember(h.root, setUp), store.Close())).To(Succeed())
}

func (h history) path(name string, below ...string) string {
	return filepath.Join(h.root, entriesDir, Key(name), filepath.Join(below...))
}

func (h history) pass(duration time.Duration) {
	for _, pattern := range []string{"*" + needsSuffix, "*/" + sealFile} {
		files, err := filepath.Glob(filepath.Join(h.root, entriesDir, pattern))
		h.Expect(err).NotTo(HaveOccurred())
		for _, file := range files {
			info, err := os.Stat(file)
			h.Expect(err).NotTo(HaveOccurred())
			h.Expect(os.Chtimes(file, accessTime(info).Add(-duration), info.ModTime().Add(-duration))).To(Succeed())
		}
	}
}

// prune returns the names of what it removed.
func (h history) prune(oldestCluster time.Time, all bool) (names []string) {
	entries, err := Entries(h.root, oldestCluster)
	h.Expect(err).NotTo(HaveOccurred())
	_, stay, err := Free(entries, all)
	h.Expect(err).NotTo(HaveOccurred())
	for _, entry := range entries {
		if _, err := os.Stat(entry.dir); err != nil {
			names = append(names, entry.Key[:strings.LastIndex(entry.Key, "-")])
		}
	}
	h.Expect(stay).To(HaveLen(len(entries) - len(names)))
	return names
}

func (h history) unneeded() []string { return h.prune(time.Time{}, false) }

func TestWhatARecipeOutgrewGoesAndOtherVersionsStay(t *testing.T) {
	h := newHistory(t)
	h.boot("v3.5", "old-image", "old-layer", "debian")
	h.boot("v3.6", "other-image", "other-layer", "debian")
	h.boot("v3.5", "new-image", "new-layer", "debian")
	h.pass(recentUse - time.Hour)
	h.Expect(h.unneeded()).To(BeEmpty())
	h.pass(2 * time.Hour)
	h.Expect(h.unneeded()).To(ConsistOf("old-image", "old-layer"))

	h.pass(setUpLife - recentUse - day)
	h.boot("v3.5", "new-image")
	h.Expect(h.unneeded()).To(BeEmpty())
	h.pass(day)
	h.Expect(h.unneeded()).To(ConsistOf("other-image", "other-layer"))
}

func TestAnotherCheckoutKeepsWhatItUsedRecently(t *testing.T) {
	h := newHistory(t)
	h.boot("v3.5", "theirs", "their-layer")
	h.pass(30 * day)
	h.boot("v3.5", "theirs")
	h.boot("v3.5", "ours")
	h.Expect(h.unneeded()).To(BeEmpty())

	// A version that marks no use only reads the seal.
	h.pass(30 * day)
	h.Expect(os.Chtimes(h.path("theirs", sealFile), time.Now(), time.Time{})).To(Succeed())
	h.Expect(h.unneeded()).To(BeEmpty())
}

func TestAnEntryOfUnknownPurposeLastsAsLongAsASetUp(t *testing.T) {
	h := newHistory(t)
	h.boot("v3.5", "unknown")
	h.boot("v3.5", "ours")
	h.Expect(os.Remove(h.path("unknown", inputsFile))).To(Succeed())
	h.pass(setUpLife - day)
	h.Expect(h.unneeded()).To(BeEmpty())
	h.pass(2 * day)
	h.Expect(h.unneeded()).To(ContainElement("unknown"))
}

func TestNothingGoesThatARunOrAClusterMayBeUsing(t *testing.T) {
	h := newHistory(t)
	h.boot("a", "earlier")
	h.pass(30 * day)
	h.boot("a", "mounted")
	h.pass(200 * day)
	h.Expect(h.prune(time.Now().Add(-200*day), true)).To(ConsistOf("earlier"))

	store := h.open()
	h.Expect(store.Get(t.Context(), chain(store, "held", "input"))).Error().NotTo(HaveOccurred())
	h.Expect(h.prune(time.Time{}, true)).To(ConsistOf("mounted"))
	h.Expect(store.Close()).To(Succeed())

	h.pass(day)
	listed, err := Entries(h.root, time.Time{})
	h.Expect(listed, err).To(HaveLen(2))
	h.boot("a", "held")
	h.Expect(listed[0].remove()).To(BeFalse(), "it was used after the listing")
	h.Expect(listed[1].remove()).To(BeTrue())
}

func TestOnlyEntriesAreRemoved(t *testing.T) {
	h, elsewhere := newHistory(t), newHistory(t)
	elsewhere.boot("a", "linked")
	h.open()
	h.Expect(os.Symlink(elsewhere.path("linked"), h.path("linked"))).To(Succeed())
	h.Expect(os.Mkdir(filepath.Join(h.root, entriesDir, "holiday-photos"), 0o700)).To(Succeed())
	h.Expect(Entries(h.root, time.Time{})).To(BeEmpty())
}

func TestRunsFindTheirEntriesWholeWhileEverythingIsBeingRemoved(t *testing.T) {
	h := newHistory(t)
	errs := make([]error, 4)
	var runs sync.WaitGroup
	for i := range errs {
		store := h.open()
		runs.Go(func() {
			for range 15 {
				dir, err := store.Get(t.Context(), chain(store, "image", "layer"))
				entries, listErr := Entries(h.root, time.Time{})
				for _, entry := range entries {
					_, _ = entry.remove()
				}
				_, readErr := os.ReadFile(filepath.Join(dir, "file"))
				errs[i] = errors.Join(errs[i], err, listErr, readErr, store.Close())
				for _, entry := range entries {
					_, err := entry.remove()
					errs[i] = errors.Join(errs[i], err)
				}
			}
		})
	}
	runs.Wait()
	h.Expect(errors.Join(errs...)).To(Succeed())
}

func TestOnlyTheLatestLogsAreKept(t *testing.T) {
	g, root := NewWithT(t), t.TempDir()
	for i := range logsKept + 2 {
		dir, err := NewLogDir(root, string(rune('z'-i)))
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(os.Chtimes(dir, time.Time{}, time.Unix(int64(i+1), 0))).To(Succeed())
	}
	g.Expect(os.ReadDir(filepath.Join(root, logsDir))).
		To(And(HaveLen(logsKept), HaveEach(HaveField("Name()", Not(BeElementOf("y", "z"))))))
}
