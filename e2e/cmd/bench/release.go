//go:build e2e

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/model/report"
)

// checkout is a clone of one commit, with a cache of images of its own: each commit's recipes would evict another's.
type checkout struct{ commit, dir string }

func (c checkout) source() string { return filepath.Join(c.dir, "source") }

func (c checkout) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	command := process.Command(ctx, program, args...)
	// A run must have removed its cluster before the cache that holds it is deleted.
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGINT) }
	command.WaitDelay = time.Minute
	command.Dir = c.source()
	// Each commit's Makefile chooses its own build flags.
	command.Env = append(os.Environ(), "GOFLAGS=", "ARGOHEALTH_CACHE="+filepath.Join(c.dir, "cache"))
	return command
}

func (c checkout) clone(ctx context.Context) error {
	if _, err := os.Stat(c.source()); err == nil {
		return nil
	}
	return process.Run(process.Command(ctx, "sh", "-euc",
		`git clone --quiet --no-checkout . "$1"; git -C "$1" checkout --quiet "$(git rev-parse "$2")"`,
		"sh", c.source(), c.commit))
}

func (c checkout) binary(ctx context.Context) (string, error) {
	binary := filepath.Join(c.source(), "bin", "argohealth")
	if _, err := os.Stat(binary); err == nil {
		return binary, nil
	}
	if err := c.clone(ctx); err != nil {
		return "", err
	}
	return binary, process.Run(c.command(ctx, "make", "build"))
}

// firstRun times `make e2e` with no modules, build cache or images. The host keeps the Debian packages that it has.
func (c checkout) firstRun(ctx context.Context) (elapsed time.Duration, err error) {
	if err := errors.Join(os.RemoveAll(c.dir), c.clone(ctx)); err != nil {
		return 0, err
	}
	command, goCaches := c.command(ctx, "make", "e2e"), filepath.Join(c.dir, "go")
	command.Env = append(command.Env, "GOCACHE="+filepath.Join(goCaches, "build"),
		"GOMODCACHE="+filepath.Join(goCaches, "modules"))
	defer func() {
		clean := c.command(context.WithoutCancel(ctx), "go", "clean", "-cache", "-modcache")
		clean.Env = command.Env
		err = errors.Join(err, process.Run(clean))
	}()
	return timed(command, allPassed)
}

const allPassed = " passed, 0 failed, 0 skipped"

func (c checkout) fullProfile(ctx context.Context) (time.Duration, error) {
	binary, err := c.binary(ctx)
	if err != nil {
		return 0, err
	}
	return timed(c.command(ctx, binary, "run", "--out", "out"), allPassed)
}

// releasedScenarios runs those of today's scenarios that the release has too.
func (b *bench) releasedScenarios(ctx context.Context) (time.Duration, error) {
	path := filepath.Join(b.release.source(), "out", "report.json")
	if _, err := os.Stat(path); err != nil {
		if _, err := b.release.fullProfile(ctx); err != nil {
			return 0, err
		}
	}
	released, err := report.Read(path)
	if err != nil {
		return 0, err
	}
	var names []string
	for _, result := range released.Results {
		names = append(names, regexp.QuoteMeta(result.Scenario))
	}
	return timed(process.Command(ctx, b.binary, "run", "--out", filepath.Join(b.dir, "out"),
		"--focus", "^("+strings.Join(names, "|")+")$"), fmt.Sprint(len(names), allPassed))
}
