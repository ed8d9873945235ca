package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"time"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/timeout"
)

const probeTimeout = 20 * time.Second

var (
	errNotInstalled = errors.New("is not installed")
	errNotRunning   = errors.New("is not running")
)

// isAbsent tells an engine that is not there from one that is there and does not work.
func isAbsent(err error) bool {
	return errors.Is(err, errNotInstalled) || errors.Is(err, errNotRunning)
}

// The first template fails on Podman's imitation of the docker command.
var platformQuery = map[Type][]string{
	Docker: {"version", "--format", "{{if .Server.MinAPIVersion}}{{end}}{{.Server.Os}}/{{.Server.Arch}}"},
	Podman: {"info", "--format", "{{.Host.OS}}/{{.Host.Arch}}"},
}

// probe returns the processor that an engine's containers run on, or says what is the matter with the engine.
func probe(ctx context.Context, engine Type, limit time.Duration) (string, error) {
	if _, err := exec.LookPath(string(engine)); err != nil {
		return "", fmt.Errorf("%s %w", engine, errNotInstalled)
	}
	limit = timeout.Scaled(limit)
	asking, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	platform, err := process.Text(process.Command(asking, string(engine), platformQuery[engine]...))
	system, architecture, _ := strings.Cut(platform, "/")
	switch {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case err == nil && system == "linux":
		return architecture, nil
	case err == nil:
		return "", fmt.Errorf("%s runs containers for %q, and the node needs Linux", engine, platform)
	case asking.Err() != nil:
		return "", fmt.Errorf("%s is installed but gave no answer in %s: let it finish starting, restart it, "+
			"or allow more time with %s", engine, limit, timeout.Variable)
	case engine == Docker:
		return "", explainDocker(asking, err)
	}
	return "", fmt.Errorf("%s is installed but does not work: %w", engine, err)
}

func explainDocker(ctx context.Context, failure error) error {
	version, _ := process.Text(process.Command(ctx, "docker", "--version"))
	if version != "" && !strings.HasPrefix(version, "Docker version") {
		return fmt.Errorf("Docker %w", errNotInstalled)
	}
	endpoint, _ := process.Text(process.Command(ctx, "docker", "context", "inspect",
		"--format", "{{.Endpoints.docker.Host}}"))
	if socket, local := strings.CutPrefix(endpoint, "unix://"); local {
		if _, err := os.Stat(socket); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("Docker is installed but %w, as there is no %s: start it", errNotRunning, socket)
		}
	}
	if strings.Contains(strings.ToLower(failure.Error()), "permission denied") {
		return fmt.Errorf("Docker refuses this user: %w\nJoin the group that owns its socket, usually `docker`, "+
			"and log in again", failure)
	}
	return fmt.Errorf("Docker is installed but does not work: %w", failure)
}
