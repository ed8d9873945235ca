package main

import (
	"net"
	"net/http"
	"os"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"
)

func TestAWorkerDrainsUntilItsLastSessionCloses(t *testing.T) {
	g := NewWithT(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	g.Expect(err).NotTo(HaveOccurred())
	signals, ended := make(chan os.Signal), make(chan error, 1)
	go func() { ended <- serveUntilDrained(listener, signals) }()
	session := &http.Client{Transport: &http.Transport{}}
	status := func(path string) (int, error) {
		response, err := session.Get("http://" + listener.Addr().String() + path)
		if err != nil {
			return 0, err
		}
		return response.StatusCode, response.Body.Close()
	}
	g.Expect(status("/readyz")).To(Equal(http.StatusOK))

	signals <- syscall.SIGTERM
	g.Eventually(status, "30s").WithArguments("/readyz").Should(Equal(http.StatusServiceUnavailable))
	g.Expect(status("/livez")).To(Equal(http.StatusOK))

	signals <- syscall.SIGUSR1
	g.Eventually(status, "30s").WithArguments("/livez").Should(Equal(http.StatusServiceUnavailable))
	g.Expect(ended).NotTo(Receive())

	session.CloseIdleConnections()
	g.Eventually(ended, "30s").Should(Receive(Succeed()))
}
