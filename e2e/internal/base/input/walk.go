package input

import (
	"os"
	"path/filepath"
	"strings"
)

// FilesUnder returns every file in or under a folder, in order. It follows links, and enters each folder once.
// A link to nowhere is an error, since it may have been meant for a folder.
func FilesUnder(root string) ([]string, error) {
	var files []string
	entered := map[string]bool{}
	var walk func(dir string) error
	walk = func(dir string) error {
		target, err := filepath.EvalSymlinks(dir)
		if err == nil {
			target, err = filepath.Abs(target)
		}
		if err != nil {
			return unreadable(dir, err)
		}
		if entered[target] {
			return nil
		}
		entered[target] = true
		entries, err := os.ReadDir(dir)
		if err != nil {
			return unreadable(dir, err)
		}
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			info, err := os.Stat(path)
			switch {
			case err != nil && strings.HasPrefix(entry.Name(), ".#"): // an editor's lock
			case err != nil:
				return unreadable(path, err)
			case !info.IsDir():
				files = append(files, path)
			default:
				if err := walk(path); err != nil {
					return err
				}
			}
		}
		return nil
	}
	err := walk(root)
	return files, err
}
