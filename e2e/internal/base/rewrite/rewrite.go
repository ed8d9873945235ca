// Package rewrite changes a user's file so that nothing is lost: not what else the file has, not another writer's
// change, and not the old content if the new cannot be stored.
package rewrite

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sys/unix"

	"argohealth/e2e/internal/base/exit"
)

const (
	// attempts bounds the work on a file that something else never stops writing.
	attempts = 5
	lockWait = time.Minute
)

var errOtherWriter = errors.New("another program is writing to it; try again when that has finished")

// File replaces the content of the file at path with what change makes of it, atomically and under a lock.
//
// If a program that takes no lock writes meanwhile, change is called again on what that wrote, so only its last call
// counts. It must not call File itself. Its error is returned as it is.
//
// Symbolic links are followed. The mode, owner, group, ACL and extended attributes stay. A file that cannot keep
// them, has other hard links or is read-only is refused, unless change leaves its bytes as they are.
func File(path string, change func(current []byte) ([]byte, error)) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return unchanged(path, err)
	}
	folder, err := lock(filepath.Dir(target))
	if err != nil {
		return unchanged(path, err)
	}
	defer folder.Close()
	for attempt := 1; ; attempt++ {
		old, err := read(target)
		if err != nil {
			return unchanged(path, err)
		}
		content, err := change(bytes.Clone(old.content))
		if err != nil || bytes.Equal(content, old.content) {
			return err
		}
		switch err := replace(target, old, content); {
		case err == nil:
			return nil
		case !errors.Is(err, errOtherWriter) || attempt == attempts:
			return unchanged(path, err)
		}
	}
}

// lock locks the folder, which outlives each version of the file and needs no lock file.
func lock(dir string) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	folder := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	switch _, err := folder.TryLockContext(ctx, 5*time.Millisecond); {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("another program has held the lock on its folder for %.0f s", lockWait.Seconds())
	case err != nil:
		return nil, fmt.Errorf("locking its folder: %w", err)
	}
	return folder, nil
}

func replace(path string, old version, content []byte) error {
	if old.links > 1 {
		return fmt.Errorf("it has %d hard links, and all but this one would keep the old content", old.links)
	}
	// A rename needs no right to the file, but whoever withheld that right meant it.
	if err := unix.Access(path, unix.W_OK); err != nil {
		return fmt.Errorf("it is not writable: %w", err)
	}
	next, err := newDraft(filepath.Dir(path), old.metadata, content)
	if err != nil {
		return err
	}
	defer next.discard()
	if !old.isAt(path) {
		return errOtherWriter
	}
	return next.replace(path, old)
}

// unchanged blames the input, unless the disk is at fault.
func unchanged(path string, cause error) error {
	err := fmt.Errorf("%s is unchanged: %w", path, cause)
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EIO) {
		return err
	}
	return exit.BadInputf("%w", err)
}
