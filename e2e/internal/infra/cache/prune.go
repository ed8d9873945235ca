package cache

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	day = 24 * time.Hour
	// recentUse keeps an entry, and its inputs, whoever used it: another checkout has other recipes.
	recentUse = 7 * day
	// setUpLife is how long a set-up that is not booted again keeps its entries.
	setUpLife = 90 * day
)

// Entry is what the cache knows of one entry.
type Entry struct {
	Key      string
	LastUsed time.Time
	// Needed is false once no set-up, no recent use and no cluster speaks for it.
	Needed bool

	dir string
	// mounted is true if a cluster may be reading it in place.
	mounted bool
}

// Entries lists the cache. oldestCluster is when the oldest cluster that still exists began, or zero if there is none.
func Entries(root string, oldestCluster time.Time) ([]Entry, error) {
	dir := filepath.Join(root, entriesDir)
	files, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var entries []Entry
	var wanted []string
	inputs := map[string][]string{}
	for _, file := range files {
		path := filepath.Join(dir, file.Name())
		if info, statErr := file.Info(); statErr == nil && strings.HasSuffix(path, needsSuffix) &&
			time.Since(info.ModTime()) < setUpLife {
			keys, readErr := readKeys(path)
			wanted, err = append(wanted, keys...), errors.Join(err, readErr)
		}
		if !file.IsDir() || !keyPattern.MatchString(file.Name()) {
			continue
		}
		entry, life := Entry{Key: file.Name(), LastUsed: lastUse(path), dir: path}, recentUse
		var unknown error
		if inputs[entry.Key], unknown = readKeys(filepath.Join(path, inputsFile)); unknown != nil {
			// Whatever built it did not say which set-up it is for.
			life = setUpLife
		}
		// A cluster uses entries only from its beginning on, and lastUse may be a day behind.
		entry.mounted = !oldestCluster.IsZero() && entry.LastUsed.After(oldestCluster.Add(-2*day))
		if entries = append(entries, entry); entry.mounted || time.Since(entry.LastUsed) < life {
			wanted = append(wanted, entry.Key)
		}
	}
	if err != nil {
		return nil, err
	}
	needed := withInputs(wanted, inputs)
	for i := range entries {
		entries[i].Needed = needed[entries[i].Key]
	}
	return entries, nil
}

func withInputs(keys []string, inputs map[string][]string) map[string]bool {
	found := map[string]bool{}
	for ; len(keys) > 0; keys = keys[1:] {
		if !found[keys[0]] {
			found[keys[0]] = true
			keys = append(keys, inputs[keys[0]]...)
		}
	}
	return found
}

// Size is a number of bytes.
type Size int64

func (s Size) String() string {
	if s < 1e9 {
		return fmt.Sprintf("%.1f MB", float64(s)/1e6)
	}
	return fmt.Sprintf("%.1f GB", float64(s)/1e9)
}

// Size adds up the entry's files.
func (e Entry) Size() (total Size) {
	_ = filepath.WalkDir(e.dir, func(_ string, file fs.DirEntry, err error) error {
		if err == nil && file.Type().IsRegular() {
			if info, err := file.Info(); err == nil {
				total += Size(info.Size())
			}
		}
		return nil
	})
	return total
}

// Free removes the entries that are not needed, or all, as far as they are idle. It also returns those that stay.
func Free(entries []Entry, all bool) (freed Size, stay []Entry, err error) {
	for _, entry := range entries {
		if all || !entry.Needed {
			size := entry.Size()
			removed, removeErr := entry.remove()
			if err = errors.Join(err, removeErr); removed {
				freed += size
				continue
			}
		}
		stay = append(stay, entry)
	}
	return freed, stay, err
}

// remove deletes the entry and reports whether it did. It leaves one that a run or a cluster may be using, or that has
// been used since it was listed.
func (e Entry) remove() (removed bool, err error) {
	if e.mounted {
		return false, nil
	}
	for _, suffix := range []string{useSuffix, lockSuffix} {
		lock := flock.New(e.dir + suffix)
		defer lock.Close()
		if idle, err := lock.TryLock(); !idle {
			return false, err
		}
	}
	if !lastUse(e.dir).Equal(e.LastUsed) {
		return false, nil
	}
	// It vanishes at once, and a removal that is killed leaves only what RemoveAbandoned knows.
	attempts := e.dir + attemptsSuffix
	if err := os.RemoveAll(attempts); err != nil {
		return false, err
	}
	if err := os.Rename(e.dir, attempts); errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return true, os.RemoveAll(attempts)
}
