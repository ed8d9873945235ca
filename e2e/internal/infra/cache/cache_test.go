package cache

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/progress"
)

// bench is a cache directory that several runs use, one recipe, and a count of its builds.
type bench struct {
	root   string
	builds atomic.Int32
}

func (b *bench) build(_ context.Context, out, _ string) error {
	b.builds.Add(1)
	return errors.Join(os.WriteFile(filepath.Join(out, "program"), []byte("content"), 0o755),
		os.Symlink("program", filepath.Join(out, "link")))
}

func (b *bench) run(ctx context.Context, build func(ctx context.Context, out, scratch string) error) (string, error) {
	store, err := Open(b.root, progress.New(nil))
	if err != nil {
		return "", err
	}
	return store.Get(ctx, Recipe{Key: "thing", Doing: "building the thing", Build: build})
}

func (b *bench) expectGoodEntry(t *testing.T) string {
	t.Helper()
	g := NewWithT(t)
	dir, err := b.run(t.Context(), b.build)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(os.ReadFile(filepath.Join(dir, "link"))).To(BeEquivalentTo("content"))
	g.Expect(os.ReadDir(dir)).To(HaveLen(2))
	g.Expect(filepath.Glob(filepath.Join(b.root, "entries", "*.partial"))).To(BeEmpty())
	return dir
}

func TestRunsAtOnceBuildOnce(t *testing.T) {
	g := NewWithT(t)
	b := &bench{root: t.TempDir()}
	errs := make([]error, 8)
	var runs sync.WaitGroup
	for i := range errs {
		runs.Go(func() { _, errs[i] = b.run(t.Context(), b.build) })
	}
	runs.Wait()
	g.Expect(errors.Join(errs...)).To(Succeed())
	b.expectGoodEntry(t)
	g.Expect(b.builds.Load()).To(BeEquivalentTo(1))
}

func TestDamagedEntryIsRebuilt(t *testing.T) {
	for name, damage := range map[string]func(program string) error{
		"one byte changed": func(program string) error { return os.WriteFile(program, []byte("contenT"), 0o755) },
		"truncated":        func(program string) error { return os.Truncate(program, 3) },
		"file deleted":     os.Remove,
		"mode changed":     func(program string) error { return os.Chmod(program, 0o644) },
		"file added":       func(program string) error { return os.WriteFile(program+"2", nil, 0o644) },
		"link redirected": func(program string) error {
			link := filepath.Join(program, "..", "link")
			return errors.Join(os.Remove(link), os.Symlink("elsewhere", link))
		},
		"seal emptied": func(program string) error {
			return os.Truncate(filepath.Join(program, "..", "..", sealFile), 0)
		},
		"content deleted": func(program string) error { return os.RemoveAll(filepath.Dir(program)) },
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			b := &bench{root: t.TempDir()}
			g.Expect(damage(filepath.Join(b.expectGoodEntry(t), "program"))).To(Succeed())
			b.expectGoodEntry(t)
			g.Expect(b.builds.Load()).To(BeEquivalentTo(2))
		})
	}
}

func TestFailedBuildLeavesNothing(t *testing.T) {
	for name, fault := range map[string]error{"full disk": syscall.ENOSPC, "interruption": context.Canceled} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			b := &bench{root: t.TempDir()}
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			_, err := b.run(ctx, func(_ context.Context, out, _ string) error {
				g.Expect(os.WriteFile(filepath.Join(out, "half"), []byte("cont"), 0o644)).To(Succeed())
				if errors.Is(fault, context.Canceled) {
					interrupt()
					return errors.New("signal: killed")
				}
				return fault
			})
			g.Expect(err).To(And(MatchError(fault), MatchError(ContainSubstring("building the thing"))))
			g.Expect(filepath.Glob(filepath.Join(b.root, "entries", "*", "*"))).To(BeEmpty())
			b.expectGoodEntry(t)
		})
	}
}

func TestLeftoversOfAKilledBuildAreRemoved(t *testing.T) {
	b := &bench{root: t.TempDir()}
	NewWithT(t).Expect(os.MkdirAll(filepath.Join(b.root, "entries", "thing.partial", "1", "entry", contentDir, "half"),
		0o755)).To(Succeed())
	b.expectGoodEntry(t)
}

func TestOnlyAbandonedBuildsAreCleanedUp(t *testing.T) {
	g := NewWithT(t)
	b := &bench{root: t.TempDir()}
	abandoned := filepath.Join(b.root, "entries", "other.partial")
	g.Expect(os.MkdirAll(abandoned, 0o755)).To(Succeed())
	_, err := b.run(t.Context(), func(ctx context.Context, out, scratch string) error {
		return errors.Join(RemoveAbandoned(b.root), b.build(ctx, out, scratch))
	})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(abandoned).NotTo(BeADirectory())
}

func TestWaitingForAnotherRunCanBeCancelled(t *testing.T) {
	g := NewWithT(t)
	b := &bench{root: t.TempDir()}
	_, err := b.run(t.Context(), func(ctx context.Context, out, scratch string) error {
		impatient, cancel := context.WithCancel(ctx)
		cancel()
		_, err := b.run(impatient, b.build)
		g.Expect(err).To(MatchError(context.Canceled))
		return b.build(ctx, out, scratch)
	})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(b.builds.Load()).To(BeEquivalentTo(1))
}

func TestKeyKeepsInputsApart(t *testing.T) {
	NewWithT(t).Expect(Key("x", "ab", "c")).NotTo(Equal(Key("x", "a", "bc")))
}
