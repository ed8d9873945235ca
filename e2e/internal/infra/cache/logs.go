package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	logsDir = "boot-logs"
	// logsKept is enough for every version of a matrix.
	logsKept = 10
)

// NewLogDir makes a private directory for the logs of a cluster that did not boot. Only the latest few are kept.
func NewLogDir(root, cluster string) (string, error) {
	parent := filepath.Join(root, logsDir)
	earlier, _ := os.ReadDir(parent)
	written := func(dir fs.DirEntry) time.Time {
		info, err := dir.Info()
		if err != nil {
			return time.Time{}
		}
		return info.ModTime()
	}
	slices.SortFunc(earlier, func(a, b fs.DirEntry) int { return written(b).Compare(written(a)) })
	for _, old := range earlier[min(len(earlier), logsKept-1):] {
		_ = os.RemoveAll(filepath.Join(parent, old.Name()))
	}
	dir := filepath.Join(parent, cluster)
	return dir, os.MkdirAll(dir, 0o700)
}

// RemoveLogs deletes the logs of every failed boot.
func RemoveLogs(root string) error { return os.RemoveAll(filepath.Join(root, logsDir)) }
