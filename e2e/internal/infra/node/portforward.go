package node

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"
)

// PortForward forwards a free loopback port to the Pod, through the API server, until ctx ends, and returns its
// address.
func (n *Node) PortForward(ctx context.Context, pod *corev1.Pod, port int32) (string, error) {
	transport, upgrader, err := spdy.RoundTripperFor(n.config)
	if err != nil {
		return "", err
	}
	server, err := url.Parse(n.config.Host)
	if err != nil {
		return "", err
	}
	target := server.JoinPath("/api/v1/namespaces", pod.Namespace, "pods", pod.Name, "portforward")
	dialer := spdy.NewDialer(upgrader, &http.Client{Transport: transport}, http.MethodPost, target)
	listening := make(chan struct{})
	forwarder, err := portforward.NewOnAddresses(dialer, []string{"127.0.0.1"}, []string{fmt.Sprintf(":%d", port)},
		ctx.Done(), listening, io.Discard, io.Discard)
	if err != nil {
		return "", err
	}
	ended := make(chan error, 1)
	go func() { ended <- forwarder.ForwardPorts() }()
	select {
	case <-listening:
	case err := <-ended:
		if err != nil {
			return "", fmt.Errorf("forwarding a port to %s: %w", pod.Name, err)
		}
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
	ports, err := forwarder.GetPorts()
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("127.0.0.1:%d", ports[0].Local), nil
}
