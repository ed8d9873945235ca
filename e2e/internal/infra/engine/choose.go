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

// Choice is where a node runs, and on what.
type Choice struct {
	Engine Type
	// Origin is that of the images.
	Origin string
	// Architecture is the engine's, which under emulation or for a remote daemon is not this program's.
	Architecture string
}

// Choose finds the engine for a requested origin of images, which may be empty.
func (m Machine) Choose(origin string) (Choice, error) {
	private := Choice{PrivatePodman, cmp.Or(origin, images.Source), runtime.GOARCH}
	switch {
	case origin != "" && origin != images.Published && origin != images.Source:
		return Choice{}, exit.BadInputf("images are %q or %q, not %q", images.Published, images.Source, origin)
	case origin == images.Source && !m.RootOnDebian:
		return Choice{}, errors.New("images from source can be built only as root on Debian or a derivative: " +
			"run there, or use IMAGES=published with Docker or Podman")
	case origin == images.Source:
		return private, nil
	}
	architecture, dockerErr := m.Ask(Docker)
	switch {
	case dockerErr == nil:
		return Choice{Docker, images.Published, architecture}, nil
	case m.RootOnDebian && isAbsent(dockerErr):
		return private, nil
	case m.RootOnDebian:
		return Choice{}, fmt.Errorf("%w\nTo do without Docker, IMAGES=source builds every image, in some ten minutes",
			dockerErr)
	}
	architecture, podmanErr := m.Ask(Podman)
	if podmanErr == nil {
		return Choice{Podman, images.Published, architecture}, nil
	}
	return Choice{}, noEngine(dockerErr, podmanErr)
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
