package main

import (
	"bytes"
	"fmt"
	"os"
)

const mebibyte = 1 << 20

// eatMemory works until SIGTERM first: the runtime can miss the OOM event of a container that has only just started.
// It is bounded, so that a memory limit that does not work cannot take the node down.
func eatMemory() error {
	if err := work(defaultAddress); err != nil {
		return err
	}
	var eaten [][]byte
	for range 256 {
		eaten = append(eaten, bytes.Repeat([]byte{1}, mebibyte))
	}
	return fmt.Errorf("still alive after taking %d MiB", len(eaten))
}

// fillDisk outgrows a small volume at /scratch and then works until it is evicted.
func fillDisk() error {
	if err := os.WriteFile("/scratch/ballast", bytes.Repeat([]byte{1}, 4*mebibyte), 0o600); err != nil {
		return err
	}
	return runWorker([]string{"-exit-code=1"})
}
