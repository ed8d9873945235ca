// Package ownership makes sure that every cluster has an owner, and goes when its owner does.
//
// A cluster has a directory. Whoever holds the lock in it owns the cluster; a script in it stops the cluster.
// So the owner, its watchdog and any later run can all remove a cluster in the same way, and none can remove another's.
package ownership

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/timeout"
)

const (
	registerDir = "clusters"
	namePrefix  = "argohealth-"
	lockFile    = "lock"
	stopFile    = "stop.sh"
	keptFile    = "kept"

	stopTimeout = 2 * time.Minute
	lockRetry   = 10 * time.Millisecond
)

// The script goes last, so that a removal that is itself interrupted can be repeated.
const removal = `if [ -e "$1/` + stopFile + `" ]; then sh "$1/` + stopFile + `" && rm -f "$1/` + stopFile +
	`" || exit; fi; rm -rf "$1"`

// Claim is the ownership of one cluster.
type Claim struct {
	// Name is unique among all clusters.
	Name string
	// Dir is private, and goes with the cluster.
	Dir string

	lock     *flock.Flock
	watchdog *exec.Cmd
	lifeline io.WriteCloser
}

// New claims a name for a cluster that does not exist yet.
func New(ctx context.Context, root string) (*Claim, error) {
	var claim *Claim
	err := withRegister(ctx, root, func(register string) (err error) {
		dir := filepath.Join(register, namePrefix+strings.ToLower(rand.Text()[:10]))
		if err = os.Mkdir(dir, 0o700); err == nil {
			claim, err = tryClaim(dir)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := claim.watch(); err != nil {
		return nil, errors.Join(err, claim.Remove())
	}
	return claim, nil
}

// Adopt claims a kept cluster that has this fingerprint and no owner. It returns nil if there is none.
func Adopt(ctx context.Context, root, fingerprint string) (*Claim, error) {
	adopted := false
	claims, err := claimUnowned(ctx, root, func(dir string) bool {
		kept, err := os.ReadFile(filepath.Join(dir, keptFile))
		matches := !adopted && err == nil && string(kept) == fingerprint
		adopted = adopted || matches
		return matches
	})
	if len(claims) == 0 {
		return nil, err
	}
	claim := claims[0]
	if err := errors.Join(os.Remove(filepath.Join(claim.Dir, keptFile)), claim.watch()); err != nil {
		return nil, errors.Join(err, claim.Remove())
	}
	return claim, nil
}

// Kept counts the clusters that are kept and not in use.
func Kept(root string) int {
	markers, _ := fs.Glob(os.DirFS(root), registerDir+"/"+namePrefix+"*/"+keptFile)
	return len(markers)
}

// Oldest returns when the oldest cluster under root began, kept or in use, or zero if there is none.
func Oldest(root string) (began time.Time) {
	register := os.DirFS(filepath.Join(root, registerDir))
	dirs, _ := fs.Glob(register, namePrefix+"*")
	// The directory changes later, but the script is written once, as the cluster starts.
	scripts, _ := fs.Glob(register, namePrefix+"*/"+stopFile)
	for _, path := range append(dirs, scripts...) {
		if info, err := fs.Stat(register, path); err == nil && (began.IsZero() || info.ModTime().Before(began)) {
			began = info.ModTime()
		}
	}
	return began
}

// RemoveAbandoned removes the clusters whose owners died, and returns their names.
func RemoveAbandoned(ctx context.Context, root string) ([]string, error) {
	return removeUnowned(ctx, root, func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, keptFile))
		return errors.Is(err, fs.ErrNotExist)
	})
}

// RemoveUnused removes abandoned and kept clusters, but none that a live run owns, and returns their names.
func RemoveUnused(ctx context.Context, root string) ([]string, error) {
	return removeUnowned(ctx, root, func(string) bool { return true })
}

func removeUnowned(ctx context.Context, root string, wanted func(dir string) bool) (removed []string, err error) {
	claims, err := claimUnowned(ctx, root, wanted)
	for _, claim := range claims {
		if removeErr := claim.Remove(); removeErr != nil {
			err = errors.Join(err, removeErr)
		} else {
			removed = append(removed, claim.Name)
		}
	}
	return removed, err
}

func claimUnowned(ctx context.Context, root string, wanted func(dir string) bool) (claims []*Claim, err error) {
	err = withRegister(ctx, root, func(register string) error {
		dirs, err := os.ReadDir(register)
		for _, dir := range dirs {
			if !strings.HasPrefix(dir.Name(), namePrefix) {
				continue
			}
			claim, claimErr := tryClaim(filepath.Join(register, dir.Name()))
			switch {
			case errors.Is(claimErr, errOwned), errors.Is(claimErr, fs.ErrNotExist):
			case claimErr != nil:
				err = errors.Join(err, claimErr)
			case wanted(claim.Dir):
				claims = append(claims, claim)
			default:
				err = errors.Join(err, claim.lock.Close())
			}
		}
		return err
	})
	return claims, err
}

// withRegister keeps others from finding a directory between its creation and its locking.
func withRegister(ctx context.Context, root string, use func(register string) error) error {
	register := filepath.Join(root, registerDir)
	if err := os.MkdirAll(register, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(register, lockFile))
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return err
	}
	return errors.Join(use(register), lock.Close())
}

var errOwned = errors.New("the cluster has an owner")

// tryClaim locks the directory itself: a lock file could be deleted, and made anew, in the middle of a removal.
func tryClaim(dir string) (*Claim, error) {
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, errOwned
	}
	return &Claim{Name: filepath.Base(dir), Dir: dir, lock: lock}, nil
}

// watch starts a process that removes the cluster if this one ends without a word, as in a panic or a SIGKILL.
func (c *Claim) watch() error {
	watchdog := exec.Command("sh", "-c", "read -r _ && exit; "+removal, "argohealth-watchdog", c.Dir)
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	lifeline, err := watchdog.StdinPipe()
	if err != nil {
		return err
	}
	if err := watchdog.Start(); err != nil {
		return err
	}
	c.watchdog, c.lifeline = watchdog, lifeline
	return nil
}

func (c *Claim) release() error {
	if c.watchdog != nil {
		_, _ = io.WriteString(c.lifeline, "\n")
		_ = c.watchdog.Wait()
	}
	return c.lock.Close()
}

// StopWith records the shell script that ends all of the cluster that is not in Dir. It must be safe to repeat.
func (c *Claim) StopWith(script string) error {
	return renameio.WriteFile(filepath.Join(c.Dir, stopFile), []byte(script), 0o600)
}

// Stop ends the cluster and leaves Dir.
func (c *Claim) Stop() error {
	return c.shell(`sh "$1/` + stopFile + `"`)
}

// Remove ends the cluster and the claim.
func (c *Claim) Remove() error {
	return errors.Join(c.shell(removal), c.release())
}

// Keep ends the claim and leaves the cluster to a later Adopt with the same fingerprint.
func (c *Claim) Keep(fingerprint string) error {
	if err := renameio.WriteFile(filepath.Join(c.Dir, keptFile), []byte(fingerprint), 0o600); err != nil {
		return errors.Join(err, c.Remove())
	}
	return c.release()
}

func (c *Claim) shell(script string) error {
	ctx, cancel := context.WithTimeout(context.Background(), timeout.Scaled(stopTimeout))
	defer cancel()
	if err := process.Run(process.Command(ctx, "sh", "-c", script, "sh", c.Dir)); err != nil {
		return fmt.Errorf("removing the cluster %s: %w", c.Name, err)
	}
	return nil
}
