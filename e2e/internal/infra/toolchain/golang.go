// Package toolchain uses the host's go and apt to fetch and build what the images are made of.
package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"argohealth/e2e/internal/base/process"
)

// buildFlags are the Makefile's, so that Go compiles once the libraries that Argo CD and the suite share.
const buildFlags = "-trimpath -gcflags=all=-dwarf=false"

func goCommand(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := process.Command(ctx, "go", args...)
	cmd.Dir = dir
	// A newer Argo CD may ask for a newer Go than the installed one.
	cmd.Env = append(os.Environ(), "GOTOOLCHAIN=auto", "GOWORK=off", "GOFLAGS=-buildvcs=false "+buildFlags,
		"CGO_ENABLED=0", "GOOS=linux", "GOARCH="+runtime.GOARCH, "GOTMPDIR="+dir)
	return cmd
}

// GoModuleDir downloads a module and returns its read-only directory.
func GoModuleDir(ctx context.Context, path, version, scratch string) (string, error) {
	out, err := process.Output(goCommand(ctx, scratch, "mod", "download", "-json", path+"@"+version))
	var module struct{ Dir, Error string }
	if decodeErr := json.Unmarshal(out, &module); err == nil {
		err = decodeErr
	}
	if module.Error != "" {
		err = errors.New(module.Error)
	}
	if err != nil {
		return "", fmt.Errorf("downloading the Go module %s@%s: %w", path, version, err)
	}
	return module.Dir, nil
}

// GoBuild builds mainPackage within the module in dir, whose go.mod and go.sum it completes.
func GoBuild(ctx context.Context, dir, mainPackage, linkerFlags, program string) error {
	return process.Run(goCommand(ctx, dir, "build", "-mod=mod", "-ldflags=-s -w "+linkerFlags, "-o", program,
		mainPackage))
}

// GoBuildFor builds the module in dir, which has no dependencies, for any processor.
func GoBuildFor(ctx context.Context, architecture, dir, program string) error {
	build := goCommand(ctx, dir, "build", "-ldflags=-s -w", "-o", program, ".")
	build.Env = append(build.Env, "GOARCH="+architecture)
	return process.Run(build)
}

// GoBuildWithSeccomp is GoBuild for a program that calls libseccomp. It is static, so it runs on any C library.
func GoBuildWithSeccomp(ctx context.Context, dir, mainPackage, linkerFlags, program string) error {
	build := goCommand(ctx, dir, "build", "-mod=mod", "-tags=seccomp,netgo,osusergo",
		"-ldflags=-s -w -linkmode=external -extldflags=-static "+linkerFlags, "-o", program, mainPackage)
	build.Env = append(build.Env, "CGO_ENABLED=1")
	return process.Run(build)
}
