package cache

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
)

const (
	// inputsFile lists the entries that an entry was built from. It lies beside the content, so it breaks no seal.
	inputsFile = "inputs"
	// useSuffix names a lock that every user of an entry shares, and that its removal needs alone.
	useSuffix = ".use"
	// needsSuffix names the list of entries that the latest boot of one set-up asked for.
	needsSuffix = ".needs"
)

// Needs collects the keys of the entries that some work asks for.
type Needs struct {
	mu   sync.Mutex
	keys []string
}

type needsKey struct{}

// TrackNeeds returns a context under which each Get is noted. What a recipe asks for in turn is noted in its entry.
func TrackNeeds(ctx context.Context) (context.Context, *Needs) {
	needs := &Needs{}
	return context.WithValue(ctx, needsKey{}, needs), needs
}

func noteNeed(ctx context.Context, key string) {
	if needs, tracked := ctx.Value(needsKey{}).(*Needs); tracked {
		needs.mu.Lock()
		defer needs.mu.Unlock()
		needs.keys = append(needs.keys, key)
	}
}

// Remember keeps these entries, and those they were built from, for the next boot of a set-up such as one version of
// Argo CD. They take the place of what that set-up needed before, and of nothing that another needs.
func (n *Needs) Remember(root, setUp string) error {
	return n.write(filepath.Join(root, entriesDir, setUp+needsSuffix))
}

func (n *Needs) write(path string) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	slices.Sort(n.keys)
	return renameio.WriteFile(path, []byte(strings.Join(slices.Compact(n.keys), "\n")), 0o644)
}

func readKeys(path string) ([]string, error) {
	list, err := os.ReadFile(path)
	return strings.Fields(string(list)), err
}

// hold keeps an entry from being removed until Close, whether or not it exists yet.
func (c *Cache) hold(ctx context.Context, entry string) error {
	use := flock.New(entry + useSuffix)
	if _, err := use.TryRLockContext(ctx, lockRetry); err != nil {
		// A cache that cannot be written to is still of use.
		return context.Cause(ctx)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held = append(c.held, use)
	return nil
}

// Close gives up the entries that Get has returned. The end of the process does too.
func (c *Cache) Close() (err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, use := range c.held {
		err = errors.Join(err, use.Close())
	}
	c.held = nil
	clear(c.found)
	return err
}

func markUsed(entry string) {
	_ = os.Chtimes(filepath.Join(entry, sealFile), time.Now(), time.Now())
}

// lastUse also sees, to within a day, the use by a version of argohealth that marks none: every version reads the seal.
func lastUse(entry string) time.Time {
	seal, err := os.Stat(filepath.Join(entry, sealFile))
	if errors.Is(err, fs.ErrNotExist) {
		return time.Time{}
	}
	if err != nil {
		return time.Now()
	}
	if read := accessTime(seal); read.After(seal.ModTime()) {
		return read
	}
	return seal.ModTime()
}
