package engine

import (
	"context"
	"errors"
	"net"
	"syscall"
)

// The private Podman is never chosen on macOS.

func newNamespaces() *syscall.SysProcAttr { return nil }

func dialInNamespace(context.Context, int, string, string) (net.Conn, error) {
	return nil, errors.ErrUnsupported
}
