package driver

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
)

const sessionTimeout = 30 * time.Second

// session is a connection to a worker that has answered one request and stays open.
type session struct {
	connection net.Conn
	responses  *bufio.Reader
	stopTunnel context.CancelFunc
}

func (r *Run) openSession(ctx context.Context, s *subject) error {
	if s.session != nil {
		return nil
	}
	pod := r.pod(s)
	port, err := httpPort(pod.Spec.Containers[0])
	if err != nil {
		return fmt.Errorf("%s: %w", pod.Name, err)
	}
	// The session outlives the step that opens it.
	tunnel, stopTunnel := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, stopTunnel)()
	var connection net.Conn
	address, err := r.env.Node.PortForward(tunnel, pod, port)
	if err == nil {
		connection, err = new(net.Dialer).DialContext(ctx, "tcp", address)
	}
	if err != nil {
		stopTunnel()
		return err
	}
	s.session = &session{connection, bufio.NewReader(connection), stopTunnel}
	if err := s.session.ask("keep-alive"); err != nil {
		return fmt.Errorf("opening a session with %s: %w", pod.Name, err)
	}
	return nil
}

// httpPort is the port of the readiness probe, or else the container's first.
func httpPort(container corev1.Container) (int32, error) {
	name := ""
	if probe := container.ReadinessProbe; probe != nil && probe.HTTPGet != nil {
		if probe.HTTPGet.Port.IntVal != 0 {
			return probe.HTTPGet.Port.IntVal, nil
		}
		name = probe.HTTPGet.Port.StrVal
	}
	for _, port := range container.Ports {
		if name == "" || port.Name == name {
			return port.ContainerPort, nil
		}
	}
	return 0, errors.New("its first container has no port for a session")
}

func (s *session) ask(connectionHeader string) error {
	if err := s.connection.SetDeadline(time.Now().Add(sessionTimeout)); err != nil {
		return err
	}
	const request = "GET /livez HTTP/1.1\r\nHost: worker\r\nConnection: %s\r\n\r\n"
	if _, err := fmt.Fprintf(s.connection, request, connectionHeader); err != nil {
		return err
	}
	response, err := http.ReadResponse(s.responses, nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	return err
}

// end has the worker hang up, because the runtime passes on a close from our side only after a second.
func (s *session) end() error {
	defer s.close()
	if err := s.ask("close"); err != nil {
		return fmt.Errorf("the worker dropped its session early: %w", err)
	}
	return nil
}

func (s *session) close() {
	_ = s.connection.Close()
	s.stopTunnel()
}
