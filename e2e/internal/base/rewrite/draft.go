package rewrite

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const draftPattern = ".argohealth-draft-*"

// draft is the next version of a file, complete on the disk under a temporary name.
type draft struct {
	path string
	version
}

// newDraft needs the lock on dir.
func newDraft(dir string, m metadata, content []byte) (draft, error) {
	removeDrafts(dir)
	file, err := os.CreateTemp(dir, draftPattern)
	if err != nil {
		return draft{}, fmt.Errorf("no new file can be made in its folder: %w", withoutPath(err))
	}
	d := draft{file.Name(), version{metadata: m, links: 1, content: content}}
	if _, err = file.Write(content); err == nil {
		err = m.giveTo(file)
	}
	if err == nil {
		// Some file systems say only here that they are full.
		err = file.Sync()
	}
	if err = errors.Join(withoutPath(err), withoutPath(file.Close())); err != nil {
		d.discard()
		return draft{}, err
	}
	return d, nil
}

// removeDrafts clears up after a process that was killed. Under the lock, no draft is in use.
func removeDrafts(dir string) {
	names, _ := fs.Glob(os.DirFS(dir), draftPattern)
	for _, name := range names {
		os.Remove(filepath.Join(dir, name))
	}
}

func (d draft) discard() { os.Remove(d.path) }

// replace puts the draft at path if old is still there. A rename would destroy whatever was written since the last
// look, so the two files change places, and change back if the one that comes out is not old.
func (d draft) replace(path string, old version) error {
	err := exchange(d.path, path)
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) {
		err = syscall.Rename(d.path, path)
	} else if err == nil && (isOpenForWriting(d.path) || !old.isAt(d.path)) {
		return d.withdraw(path)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errOtherWriter
	case errors.Is(err, syscall.EBUSY):
		return errors.New("it is a mount point, which cannot be replaced; mount its folder instead")
	}
	return err
}

// withdraw undoes the exchange. If both files have been written to by then, both are kept.
func (d draft) withdraw(path string) error {
	if exchange(d.path, path) == nil && !isOpenForWriting(d.path) && d.isAt(d.path) {
		return errOtherWriter
	}
	kept := path + ".conflict" + d.path[strings.LastIndex(d.path, "-"):]
	if err := os.Rename(d.path, kept); err != nil {
		return err
	}
	return fmt.Errorf("another program wrote to it twice while it was being replaced; compare it with %s", kept)
}

// withoutPath drops the draft's name, which means nothing to the user.
func withoutPath(err error) error {
	if pathErr, ok := err.(*fs.PathError); ok { //nolint:errorlint // a wrapped one has a cause that must stay
		return pathErr.Err
	}
	return err
}
