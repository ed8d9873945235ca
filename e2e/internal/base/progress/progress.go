// Package progress tells a waiting user what the set-up is doing.
package progress

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"argohealth/e2e/internal/base/timeout"
)

const (
	heartbeat = 30 * time.Second
	// Patience is how long a user waits for the cluster before being told why.
	Patience = 5 * time.Second
)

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

// Step is one named piece of a set-up.
type Step struct {
	What string
	Do   func(context.Context) error
}

// stepTimeout is for a step that hangs, not for a slow machine.
const stepTimeout = 5 * time.Minute

// Run does the steps in order, as far as the first that fails or hangs.
func (l *Log) Run(ctx context.Context, steps []Step) error {
	limit := timeout.Scaled(stepTimeout)
	for _, step := range steps {
		ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("not done after %s", limit))
		err := l.Step(step.What, func() error { return WithCause(ctx, step.Do(ctx)) })
		if cancel(); err != nil {
			return err
		}
	}
	return nil
}

// WithCause explains the error of a program that was killed because ctx ended.
func WithCause(ctx context.Context, err error) error {
	if cause := context.Cause(ctx); err != nil && cause != nil && !errors.Is(err, cause) {
		return fmt.Errorf("%w: %w", cause, err)
	}
	return err
}

// Step announces work, shows signs of life while it lasts, and names it in its error.
func (l *Log) Step(what string, work func() error) error {
	l.Printf("  • %s", what)
	start := time.Now()
	stop := repeat(heartbeat, func() { l.Printf("  … %s (%.0f s so far)", what, time.Since(start).Seconds()) })
	err := work()
	stop()
	if err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	l.Printf("  ✓ %s (%.1f s)", what, time.Since(start).Seconds())
	return nil
}

// Repeat calls tell after each Patience, until stop is called.
func Repeat(tell func()) (stop func()) { return repeat(Patience, tell) }

func repeat(interval time.Duration, tell func()) (stop func()) {
	done := make(chan struct{})
	var telling sync.WaitGroup
	telling.Go(func() {
		for ticks := time.Tick(interval); ; {
			select {
			case <-done:
				return
			case <-ticks:
				tell()
			}
		}
	})
	return func() {
		close(done)
		telling.Wait()
	}
}
