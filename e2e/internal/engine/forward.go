package engine

import (
	"context"
	"errors"
	"io"
	"net"
)

// sandboxAPIAddress is where a private Podman publishes the API server, on its own loopback.
const sandboxAPIAddress = "127.0.0.1:6443"

// forwardIntoSandbox relays a port on this process's loopback to the API server in the sandbox.
func (e Engine) forwardIntoSandbox() (address string, stop func(), err error) {
	pid, err := e.holderPID()
	if err != nil {
		return "", nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		for {
			client, err := listener.Accept()
			if errors.Is(err, net.ErrClosed) {
				return
			}
			if err == nil {
				go e.relay(ctx, client, pid)
			}
		}
	}()
	return listener.Addr().String(), func() { cancel(); _ = listener.Close() }, nil
}

func (e Engine) relay(ctx context.Context, client net.Conn, holderPID int) {
	defer func() { _ = client.Close() }()
	server, err := dialInNamespace(ctx, holderPID, e.Claim.Name, sandboxAPIAddress)
	if err != nil {
		return
	}
	defer func() { _ = server.Close() }()
	ctx, done := context.WithCancel(ctx)
	defer done()
	go func() { _, _ = io.Copy(server, client); done() }()
	go func() { _, _ = io.Copy(client, server); done() }()
	<-ctx.Done()
}
