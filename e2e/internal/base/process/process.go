// Package process runs other programs so that none outlives its context.
package process

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const (
	// orphanedPipeGrace bounds the wait for a daemon that inherited a command's output.
	orphanedPipeGrace = 2 * time.Second
	quotedErrorBytes  = 2000
)

// Command is exec.CommandContext, except that cancelling ctx also kills the program's own children.
func Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.SysProcAttr = ownProcessGroup()
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = orphanedPipeGrace
	return cmd
}

// Self prepares another process of this program, in a role that the entrypoint package knows.
func Self(role string, env ...string) *exec.Cmd {
	self, err := os.Executable()
	cmd := Command(context.Background(), self, role)
	cmd.Env, cmd.Err = append(os.Environ(), env...), cmp.Or(err, cmd.Err)
	return cmd
}

// Output runs cmd and returns its standard output.
func Output(cmd *exec.Cmd) ([]byte, error) {
	var stdout bytes.Buffer
	err := Stream(cmd, &stdout)
	return stdout.Bytes(), err
}

// Stream runs cmd and copies its standard output to out. An error quotes the end of its standard error
// but not its arguments, which may hold secrets.
//
// The program gets pipes, never open files. A confined one, such as Docker from a snap, may not use a file under
// ~/.cache or /tmp even if it inherits it.
func Stream(cmd *exec.Cmd, out io.Writer) error {
	if file, isFile := cmd.Stdin.(*os.File); isFile {
		cmd.Stdin = struct{ io.Reader }{file}
	}
	var stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = struct{ io.Writer }{out}, &stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w: %s", filepath.Base(cmd.Path), err, Tail(stderr.Bytes()))
	}
	return nil
}

// Run is Output for a command whose output is of no use.
func Run(cmd *exec.Cmd) error {
	_, err := Output(cmd)
	return err
}

// Text is Output, trimmed.
func Text(cmd *exec.Cmd) (string, error) {
	out, err := Output(cmd)
	return strings.TrimSpace(string(out)), err
}

// Quote makes text one literal word of a POSIX shell.
func Quote(text string) string {
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// Tail returns as much of the end of a program's output as an error should quote.
func Tail(output []byte) []byte {
	return bytes.TrimSpace(output[max(0, len(output)-quotedErrorBytes):])
}

// WriteScript writes an executable shell script.
func WriteScript(path, script string) error {
	// A child forked meanwhile would inherit the open file, and running the script would fail with "text file busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o700)
}
