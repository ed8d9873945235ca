package main

import (
	"context"
	"crypto/tls"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

// runUncooperative is a worker that does nothing for a test. It serves HTTPS only, and at SIGTERM it closes its idle
// connections and exits, without ever failing a probe.
func runUncooperative() error {
	terminated, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	certificate, err := selfSignedCertificate()
	if err != nil {
		return err
	}
	server := &http.Server{
		Addr: defaultAddress, Handler: http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}),
		ReadHeaderTimeout: time.Minute,
		TLSConfig:         &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12},
	}
	stopped := make(chan error, 1)
	go func() { stopped <- server.ListenAndServeTLS("", "") }()
	select {
	case err := <-stopped:
		return err
	case <-terminated.Done():
		return server.Shutdown(context.Background())
	}
}

// wrap runs a command as its child and passes SIGTERM on, as an image's init program does.
func wrap(args []string) error {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM)
	child := exec.Command("/proc/self/exe", args...)
	if err := child.Start(); err != nil {
		return err
	}
	go func() { _ = child.Process.Signal(<-signals) }()
	return child.Wait()
}
