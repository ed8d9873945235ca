package main

import (
	"flag"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

const defaultAddress = ":8080"

// worker counts every open connection as a session. The kubelet closes the
// connection of each probe, so probes never hold up a drain.
type worker struct {
	mu       sync.Mutex
	sessions int
	draining bool
	unready  bool
	wedged   bool
	drained  chan struct{}
}

func runWorker(args []string) error {
	flags := flag.NewFlagSet("worker", flag.ExitOnError)
	address := flags.String("listen", defaultAddress, "address for sessions and probes")
	exitCode := flags.Int("exit-code", 0, "exit status at the end of a drain")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if err := work(*address); err != nil {
		return err
	}
	os.Exit(*exitCode)
	return nil
}

func work(address string) error {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, syscall.SIGTERM, syscall.SIGUSR1)
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	return serveUntilDrained(listener, signals)
}

// serveUntilDrained starts a drain on SIGTERM and fails its liveness probe after SIGUSR1. After
// POST /drain it is unready, and stays until SIGTERM.
func serveUntilDrained(listener net.Listener, signals <-chan os.Signal) error {
	w := &worker{drained: make(chan struct{}, 1)}
	mux := http.NewServeMux()
	mux.Handle("/readyz", w.failsWhen(&w.unready))
	mux.HandleFunc("POST /drain", func(http.ResponseWriter, *http.Request) { w.update(func() { w.unready = true }) })
	mux.Handle("/livez", w.failsWhen(&w.wedged))
	server := &http.Server{Handler: mux, ConnState: w.countSession, ReadHeaderTimeout: time.Minute}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(listener) }()
	for {
		select {
		case received := <-signals:
			log.Print("received ", received)
			w.update(func() {
				w.draining = w.draining || received == syscall.SIGTERM
				w.unready = w.unready || w.draining
				w.wedged = w.wedged || received == syscall.SIGUSR1
			})
		case <-w.drained:
			return server.Close()
		case err := <-stopped:
			return err
		}
	}
}

func (w *worker) failsWhen(condition *bool) http.HandlerFunc {
	return func(response http.ResponseWriter, _ *http.Request) {
		w.mu.Lock()
		defer w.mu.Unlock()
		if *condition {
			response.WriteHeader(http.StatusServiceUnavailable)
		}
	}
}

func (w *worker) countSession(_ net.Conn, state http.ConnState) {
	if state == http.StateNew {
		w.update(func() { w.sessions++ })
	}
	if state == http.StateClosed {
		w.update(func() { w.sessions-- })
	}
}

func (w *worker) update(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
	if w.draining && w.sessions == 0 {
		select {
		case w.drained <- struct{}{}:
		default:
		}
	}
}
