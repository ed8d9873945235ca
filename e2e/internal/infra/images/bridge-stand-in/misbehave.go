package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"time"
)

const mebibyte = 1 << 20

// runOutOfMemory works until SIGTERM, and then has the kernel kill a child before itself. The runtime
// drops an OOM event that it reads after the container's exit, and then gives the reason as Error.
func runOutOfMemory() error {
	if err := work(defaultAddress); err != nil {
		return err
	}
	log.Print(exec.Command("/proc/self/exe", "eat-memory").Run())
	time.Sleep(3 * time.Second)
	return eatMemory()
}

// eatMemory is bounded, so that a memory limit that does not work cannot take the node down.
func eatMemory() error {
	var eaten [][]byte
	for range 256 {
		eaten = append(eaten, bytes.Repeat([]byte{1}, mebibyte))
	}
	return fmt.Errorf("still alive after taking %d MiB", len(eaten))
}

// fillDisk outgrows a small volume at /scratch and then works until it is evicted.
func fillDisk(args []string) error {
	if err := os.WriteFile("/scratch/ballast", bytes.Repeat([]byte{1}, 4*mebibyte), 0o600); err != nil {
		return err
	}
	return runWorker(append([]string{"-exit-code=1"}, args...))
}
