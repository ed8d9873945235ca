package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"argohealth/e2e/internal/base/process"
)

// sandboxAPIAddress is where a private Podman publishes the API server, on its own loopback.
const sandboxAPIAddress = "127.0.0.1:6443"

// RelayRole is the argument with which this program calls ServeRelay.
const RelayRole = "--serve-relay"

// forwardIntoSandbox returns a port on the host's loopback that leads to the API server in the sandbox. The relay runs
// in the host's network but among the sandbox's processes, so it serves a kept cluster too, and ends with it.
func (e Engine) forwardIntoSandbox(ctx context.Context) (string, error) {
	record := filepath.Join(e.Claim.Dir, "api-address")
	if address, err := os.ReadFile(record); err == nil {
		return string(address), nil
	}
	pid, pidErr := e.holderPID()
	self, err := os.Executable()
	if err := errors.Join(pidErr, err); err != nil {
		return "", err
	}
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return "", err
	}
	defer listener.Close()
	socket, err := listener.File()
	if err != nil {
		return "", err
	}
	defer socket.Close()
	relay := process.Command(ctx, "nsenter", "--target", strconv.Itoa(pid), "--pid", "sh", "-c",
		`exec >/dev/null 2>&1; echo "$2 $3" | setsid "$0" "$1" &`, self, RelayRole, strconv.Itoa(pid), e.Claim.Name)
	relay.Dir, relay.ExtraFiles = "/", []*os.File{socket}
	if err := process.Run(relay); err != nil {
		return "", err
	}
	address := listener.Addr().String()
	return address, os.WriteFile(record, []byte(address), 0o600)
}

// ServeRelay reads the sandbox's PID and the cluster's name, and serves the listener that it has inherited.
func ServeRelay(in io.Reader, _ io.Writer) error {
	var holderPID int
	var cluster string
	if _, err := fmt.Fscan(in, &holderPID, &cluster); err != nil {
		return err
	}
	listener, err := net.FileListener(os.NewFile(3, "listener"))
	if err == nil {
		accept(listener, func(client net.Conn) { relay(client, holderPID, cluster) })
	}
	return err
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

func relay(client net.Conn, holderPID int, cluster string) {
	ctx, done := context.WithCancel(context.Background())
	defer done()
	defer func() { _ = client.Close() }()
	server, err := dialInNamespace(ctx, holderPID, cluster, sandboxAPIAddress)
	if err != nil {
		return
	}
	defer func() { _ = server.Close() }()
	go func() { _, _ = io.Copy(server, client); done() }()
	go func() { _, _ = io.Copy(client, server); done() }()
	<-ctx.Done()
}
