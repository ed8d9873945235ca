package main

import (
	"context"
	"crypto/tls"
	"net/http"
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
