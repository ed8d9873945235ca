package driver

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"

	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/model/workload"
)

const sessionTimeout = 30 * time.Second

// session is a connection to a worker that has answered one request and stays open.
type session struct {
	connection net.Conn
	responses  *bufio.Reader
	stopTunnel context.CancelFunc
}

func (r *Run) openSession(ctx context.Context, s *subject) (err error) {
	if s.session != nil {
		return nil
	}
	if s.session, err = r.connect(ctx, s, workload.Request{}); err == nil {
		_, err = s.session.ask(http.MethodGet, "/livez", "keep-alive")
	}
	if err != nil {
		return fmt.Errorf("opening a session with %s: %w", s.object.GetName(), err)
	}
	return nil
}

func (r *Run) request(ctx context.Context, s *subject, request workload.Request) error {
	single, err := r.connect(ctx, s, request)
	if err != nil {
		return err
	}
	defer single.close()
	status, err := single.ask(cmp.Or(request.Method, http.MethodPost), request.Path, "close")
	if err == nil && status >= http.StatusBadRequest {
		err = fmt.Errorf("%s was answered with %d", request.Path, status)
	}
	return err
}

// connect reaches the main container as its readiness probe does, where the request does not say otherwise.
func (r *Run) connect(ctx context.Context, s *subject, request workload.Request) (_ *session, err error) {
	main := r.main(s)
	if probe := main.ReadinessProbe; probe != nil && probe.HTTPGet != nil {
		request.Scheme = cmp.Or(request.Scheme, string(probe.HTTPGet.Scheme))
	}
	if request.Port == 0 {
		if request.Port, err = httpPort(main); err != nil {
			return nil, err
		}
	}
	// The session outlives the step that opens it.
	tunnel, stopTunnel := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, stopTunnel)()
	var connection net.Conn
	address, err := r.env.Node.PortForward(tunnel, r.pod(s), request.Port)
	if err == nil {
		connection, err = new(net.Dialer).DialContext(ctx, "tcp", address)
	}
	if err != nil {
		stopTunnel()
		return nil, err
	}
	if request.Scheme == string(corev1.URISchemeHTTPS) {
		// The tunnel already leads to this very Pod, and the kubelet checks no certificate either.
		connection = tls.Client(connection, &tls.Config{InsecureSkipVerify: true})
	}
	return &session{connection, bufio.NewReader(connection), stopTunnel}, nil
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
	return 0, errors.New("its main container has no port for a session")
}

func (s *session) ask(method, path, connectionHeader string) (status int, err error) {
	if err := s.connection.SetDeadline(time.Now().Add(timeout.Scaled(sessionTimeout))); err != nil {
		return 0, err
	}
	const request = "%s %s HTTP/1.1\r\nHost: worker\r\nContent-Length: 0\r\nConnection: %s\r\n\r\n"
	if _, err := fmt.Fprintf(s.connection, request, method, path, connectionHeader); err != nil {
		return 0, err
	}
	response, err := http.ReadResponse(s.responses, nil)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	return response.StatusCode, err
}

// end has the worker hang up, because the runtime passes on a close from our side only after a second.
func (s *session) end() error {
	defer s.close()
	if _, err := s.ask(http.MethodGet, "/livez", "close"); err != nil {
		return fmt.Errorf("the worker dropped its session early: %w", err)
	}
	return nil
}

func (s *session) close() {
	_ = s.connection.Close()
	s.stopTunnel()
}
