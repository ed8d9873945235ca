package input

import (
	"cmp"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// FilesUnder returns every file in or under a path, in order. A link to nowhere is an error, since it may have been
// meant for a folder.
func FilesUnder(root string) (files []string, err error) {
	for path, err := range Walk(root) {
		if err != nil {
			return nil, err
		}
		files = append(files, path)
	}
	return files, nil
}

// Walk yields every file in or under a path, in order, and an error for each entry that cannot be read. It follows
// links, enters each folder once, and enters none of those named in skipped.
func Walk(root string, skipped ...string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		entered := map[string]bool{}
		var walk func(path string) bool
		walk = func(path string) bool {
			info, err := os.Stat(path)
			switch {
			case err != nil && strings.HasPrefix(filepath.Base(path), ".#"): // an editor's lock
				return true
			case err != nil:
				return yield(path, unreadable(path, err))
			case !info.IsDir():
				return yield(path, nil)
			}
			target := RealPath(path)
			if entered[target] || path != root && slices.Contains(skipped, info.Name()) {
				return true
			}
			entered[target] = true
			entries, err := os.ReadDir(path)
			if err != nil {
				return yield(path, unreadable(path, err))
			}
			return !slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
				return !walk(filepath.Join(path, e.Name()))
			})
		}
		walk(root)
	}
}

// RealPath is the same for every name of a file, as far as that can be found out.
func RealPath(path string) string {
	target, _ := filepath.EvalSymlinks(path)
	absolute, _ := filepath.Abs(cmp.Or(target, path))
	return cmp.Or(absolute, path)
}
