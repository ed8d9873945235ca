// Package engine runs a cluster's node on Docker, on Podman, or on a private Podman that it sets up itself.
package engine

import (
	"cmp"
	"context"
	"errors"
	"time"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/timeout"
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

const answerTimeout = 20 * time.Second

// Machine is what the choice of engine depends on.
type Machine struct {
	RootOnDebian bool
	Answers      func(Type) bool
}

// ThisMachine asks local engines only, never a registry.
func ThisMachine(ctx context.Context) Machine {
	return Machine{RootOnDebian: toolchain.IsRootOnDebian(), Answers: func(engine Type) bool {
		ctx, cancel := context.WithTimeout(ctx, timeout.Scaled(answerTimeout))
		defer cancel()
		// The template fails on Podman's imitation of the docker command.
		args := map[Type][]string{Docker: {"version", "--format", "{{.Server.MinAPIVersion}}"}, Podman: {"info"}}
		return process.Run(process.Command(ctx, string(engine), args[engine]...)) == nil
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
	case origin != images.Source && m.Answers(Docker):
		return Docker, images.Published, nil
	case m.RootOnDebian:
		return PrivatePodman, cmp.Or(origin, images.Source), nil
	case m.Answers(Podman):
		return Podman, images.Published, nil
	}
	return "", "", errors.New("no container engine answers: install and start Docker or Podman, " +
		"or run as root on Debian or a derivative, where argohealth sets up a Podman of its own")
}
