// Package progress tells a waiting user what the set-up is doing.
package progress

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const heartbeat = 30 * time.Second

// Log writes whole lines from any goroutine.
type Log struct {
	mu  sync.Mutex
	out io.Writer
}

// New returns a Log on out, which may be nil.
func New(out io.Writer) *Log {
	if out == nil {
		out = io.Discard
	}
	return &Log{out: out}
}

// Printf writes one line.
func (l *Log) Printf(format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, _ = fmt.Fprintf(l.out, format+"\n", args...)
}

// Step announces work, shows signs of life while it lasts, and names it in its error.
func (l *Log) Step(what string, work func() error) error {
	l.Printf("  • %s", what)
	start := time.Now()
	done := make(chan struct{})
	var beating sync.WaitGroup
	beating.Go(func() {
		for beats := time.Tick(heartbeat); ; {
			select {
			case <-done:
				return
			case <-beats:
				l.Printf("  … %s (%.0f s so far)", what, time.Since(start).Seconds())
			}
		}
	})
	err := work()
	close(done)
	beating.Wait()
	if err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	l.Printf("  ✓ %s (%.1f s)", what, time.Since(start).Seconds())
	return nil
}
