// Package engine runs a cluster's node on Docker, on Podman, or on a private Podman that it sets up itself.
package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/infra/images"
	"argohealth/e2e/internal/infra/toolchain"
)

// Type is a container engine.
type Type string

// The engines, in order of preference.
const (
	Docker        Type = "docker"
	PrivatePodman Type = "private podman"
	Podman        Type = "podman"
)

// Machine is what the choice of engine depends on.
type Machine struct {
	RootOnDebian bool
	// Ask returns the processor of an engine that works, as GOARCH names it.
	Ask func(Type) (architecture string, err error)
}

// ThisMachine asks local engines only, never a registry.
func ThisMachine(ctx context.Context) Machine {
	return Machine{RootOnDebian: toolchain.IsRootOnDebian(), Ask: func(engine Type) (string, error) {
		return probe(ctx, engine, probeTimeout)
	}}
}

// Choose returns the engine and the origin of images for a requested origin, which may be empty.
func (m Machine) Choose(origin string) (Type, string, error) {
	switch {
	case origin != "" && origin != images.Published && origin != images.Source:
		return "", "", exit.BadInputf("images are %q or %q, not %q", images.Published, images.Source, origin)
	case origin == images.Source && !m.RootOnDebian:
		return "", "", errors.New("images from source can be built only as root on Debian or a derivative: " +
			"run there, or use IMAGES=published with Docker or Podman")
	case origin == images.Source:
		return PrivatePodman, origin, nil
	}
	architecture, dockerErr := m.Ask(Docker)
	switch {
	case dockerErr == nil:
		return Docker, images.Published, sameProcessor(Docker, architecture)
	case m.RootOnDebian && isAbsent(dockerErr):
		return PrivatePodman, cmp.Or(origin, images.Source), nil
	case m.RootOnDebian:
		return "", "", fmt.Errorf("%w\nTo do without Docker, IMAGES=source builds every image, in some ten minutes",
			dockerErr)
	}
	architecture, podmanErr := m.Ask(Podman)
	if podmanErr == nil {
		return Podman, images.Published, sameProcessor(Podman, architecture)
	}
	return "", "", noEngine(dockerErr, podmanErr)
}

// noEngine suggests an installation only to someone who has neither engine.
func noEngine(causes ...error) error {
	var installed error
	for _, cause := range causes {
		if !errors.Is(cause, errNotInstalled) {
			installed = errors.Join(installed, cause)
		}
	}
	return cmp.Or(installed, errors.New("there is no container engine: install Docker or Podman, "+
		"or run as root on Debian or a derivative, where argohealth sets up a Podman of its own"))
}

func sameProcessor(engine Type, architecture string) error {
	if architecture == runtime.GOARCH {
		return nil
	}
	return fmt.Errorf("%s runs on %s, and this argohealth is for %s: use the archive for %[2]s",
		engine, architecture, runtime.GOARCH)
}
