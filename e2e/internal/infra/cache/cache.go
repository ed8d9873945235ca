// Package cache keeps what is slow to build or download, under a key made of its inputs.
// An entry appears whole or not at all, is checked by every run that uses it, and is built by one process at a time.
// It stays while a run holds it, and after that for as long as it is needed.
package cache

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"argohealth/e2e/internal/base/progress"
)

const (
	entriesDir     = "entries"
	lockSuffix     = ".lock"
	attemptsSuffix = ".partial"

	lockRetry = 100 * time.Millisecond
)

// Cache is one run's view of a directory of entries.
type Cache struct {
	dir string
	log *progress.Log

	mu sync.Mutex
	// found spares this run from checking, or waiting for, the same entry twice.
	found map[string]func() (string, error)
	held  []*flock.Flock
}

// Recipe says how to make an entry.
type Recipe struct {
	// Key comes from Key, and covers everything that decides what Build writes.
	Key string
	// Doing is shown while Build runs, as in "building etcd".
	Doing string
	// Quiet keeps Doing for errors alone. It is for a recipe that spends its time in other recipes.
	Quiet bool
	// Build fills out. It may use scratch, which is then deleted.
	Build func(ctx context.Context, out, scratch string) error
}

// Root is the directory that holds everything that argohealth stores on this machine.
func Root() (string, error) {
	if dir := os.Getenv("ARGOHEALTH_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w: set ARGOHEALTH_CACHE to a directory for images and clusters", err)
	}
	return filepath.Join(dir, "argohealth"), nil
}

// Open returns the cache under root.
func Open(root string, log *progress.Log) (*Cache, error) {
	dir := filepath.Join(root, entriesDir)
	// Private, because unpacked images hold set-uid programs.
	return &Cache{dir: dir, log: log, found: map[string]func() (string, error){}}, os.MkdirAll(dir, 0o700)
}

// Log is where a recipe says what else the user should know.
func (c *Cache) Log() *progress.Log { return c.log }

var keyPattern = regexp.MustCompile(`-[0-9a-f]{16}$`)

// Key returns name followed by a hash of the inputs.
func Key(name string, inputs ...string) string {
	return fmt.Sprintf("%s-%.8x", name, sha256.Sum256(fmt.Appendf(nil, "%q", inputs)))
}

// Get returns the directory that the recipe builds, and builds it if it is absent or damaged.
func (c *Cache) Get(ctx context.Context, recipe Recipe) (string, error) {
	noteNeed(ctx, recipe.Key)
	c.mu.Lock()
	find, asked := c.found[recipe.Key]
	if !asked {
		find = sync.OnceValues(func() (string, error) { return c.find(ctx, recipe) })
		c.found[recipe.Key] = find
	}
	c.mu.Unlock()
	return find()
}

func (c *Cache) find(ctx context.Context, recipe Recipe) (string, error) {
	entry := filepath.Join(c.dir, recipe.Key)
	if err := c.hold(ctx, entry); err != nil {
		return "", err
	}
	defer markUsed(entry)
	if isIntact(entry) {
		return filepath.Join(entry, contentDir), nil
	}
	lock := flock.New(entry + lockSuffix)
	defer func() { _ = lock.Close() }()
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = c.log.Step("waiting while another run is "+recipe.Doing, func() error {
			_, err := lock.TryLockContext(ctx, lockRetry)
			return err
		})
	}
	if err == nil && !isIntact(entry) {
		log := c.log
		if recipe.Quiet {
			log = progress.New(nil)
		}
		err = log.Step(recipe.Doing, func() error { return c.build(ctx, recipe, entry) })
	}
	if first, nested := errors.AsType[recipeError](err); nested {
		return "", first
	}
	if err != nil {
		return "", recipeError{err}
	}
	return filepath.Join(entry, contentDir), nil
}

// recipeError names the recipe that failed first. Those that needed it, or were cancelled because of it, add nothing.
type recipeError struct{ error }

func (e recipeError) Unwrap() error { return e.error }

// RemoveAbandoned deletes what killed builds left under root.
func RemoveAbandoned(root string) error {
	dir := filepath.Join(root, entriesDir)
	abandoned, err := fs.Glob(os.DirFS(dir), "*"+attemptsSuffix)
	for _, attempts := range abandoned {
		lock := flock.New(filepath.Join(dir, strings.TrimSuffix(attempts, attemptsSuffix)+lockSuffix))
		idle, lockErr := lock.TryLock()
		if idle {
			lockErr = os.RemoveAll(filepath.Join(dir, attempts))
		}
		err = errors.Join(err, lockErr, lock.Close())
	}
	return err
}

func (c *Cache) build(ctx context.Context, recipe Recipe, entry string) error {
	if _, err := os.Stat(entry); err == nil {
		c.log.Printf("  the cache entry %s is damaged and will be replaced", entry)
	}
	if err := os.RemoveAll(entry); err != nil {
		return err
	}
	// Each attempt has a directory of its own, because the children of a killed build may still be writing to theirs.
	attempts := entry + attemptsSuffix
	_ = os.RemoveAll(attempts)
	defer func() { _ = os.RemoveAll(attempts) }()
	attempt := filepath.Join(attempts, fmt.Sprint(time.Now().UnixNano()))
	staged, scratch := filepath.Join(attempt, "entry"), filepath.Join(attempt, "scratch")
	for _, dir := range []string{filepath.Join(staged, contentDir), scratch} {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
	}
	ctx, inputs := TrackNeeds(ctx)
	if err := recipe.Build(ctx, filepath.Join(staged, contentDir), scratch); err != nil {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return err
	}
	if err := errors.Join(inputs.write(filepath.Join(staged, inputsFile)), seal(staged)); err != nil {
		return err
	}
	return os.Rename(staged, entry)
}
