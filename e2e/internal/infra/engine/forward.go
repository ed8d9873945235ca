package engine

import (
	"context"
	"errors"
	"io"
	"net"
	"time"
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
	go accept(listener, func(client net.Conn) { e.relay(ctx, client, pid) })
	return listener.Addr().String(), func() { cancel(); _ = listener.Close() }, nil
}

// accept serves connections until the listener is closed. It pauses after an error, because one such as a lack of file
// descriptors lasts, and nothing announces its end.
func accept(listener net.Listener, serve func(net.Conn)) {
	for {
		switch client, err := listener.Accept(); {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			time.Sleep(100 * time.Millisecond)
		default:
			go serve(client)
		}
	}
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
