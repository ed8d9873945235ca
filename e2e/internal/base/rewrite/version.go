package rewrite

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"argohealth/e2e/internal/base/input"
)

// version is a file at one moment.
type version struct {
	metadata
	links   uint64
	content []byte
}

func read(path string) (version, error) {
	// Without O_NONBLOCK, opening a named pipe would wait for a writer.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return version{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return version{}, err
	}
	if !info.Mode().IsRegular() {
		return version{}, errors.New("it is not a regular file")
	}
	v := version{links: uint64(info.Sys().(*syscall.Stat_t).Nlink)} //nolint:unconvert // it is narrower on macOS
	if v.metadata, err = metadataOf(file); err != nil {
		return version{}, err
	}
	if v.content, err = io.ReadAll(io.LimitReader(file, input.MaxBytes+1)); err != nil {
		return version{}, err
	}
	if len(v.content) > input.MaxBytes {
		return version{}, fmt.Errorf("it is larger than the limit of %d MiB", input.MaxBytes>>20)
	}
	return v, nil
}

// isAt compares the content itself, since a quick edit can leave the size and the times as they were.
func (v version) isAt(path string) bool {
	now, err := read(path)
	return err == nil && now.links == v.links && now.difference(v.metadata) == "" && bytes.Equal(now.content, v.content)
}
