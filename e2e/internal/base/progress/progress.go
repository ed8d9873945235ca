// Package progress tells a waiting user what the set-up is doing.
package progress

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"argohealth/e2e/internal/base/timeout"
)

const (
	// longestSilence is how long a log goes without a sign of life.
	longestSilence = time.Minute
	tick           = time.Second
	// patience is how long a user waits for the cluster before being told why.
	patience = 5 * time.Second
)

// Log writes whole lines from any goroutine. On a terminal, each step in progress has a live line below them.
type Log struct {
	out io.Writer
	// screen is nil unless out is a terminal.
	screen screenSize

	mu        sync.Mutex
	running   []*runningStep
	lastWrite time.Time
}

type runningStep struct {
	what  string
	began time.Time
}

// New returns a Log on out, which may be nil.
func New(out io.Writer) *Log {
	if out == nil {
		out = io.Discard
	}
	return &Log{out: out, screen: sizeOf(out)}
}

// Printf writes one line.
func (l *Log) Printf(format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.write(fmt.Sprintf(format+"\n", args...))
}

func (l *Log) write(lines string) {
	if l.screen != nil {
		lines = eraseBelow + lines + liveLines(l.running, l.screen)
	}
	l.lastWrite = time.Now()
	_, _ = io.WriteString(l.out, lines)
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
	step := l.begin(what)
	stop := repeat(tick, func() { l.showLife(step) })
	err := work()
	stop()
	l.end(step, err)
	if err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	return nil
}

func (l *Log) begin(what string) *runningStep {
	l.mu.Lock()
	defer l.mu.Unlock()
	step := &runningStep{what, time.Now()}
	if l.running = append(l.running, step); l.screen != nil {
		l.write("")
	} else {
		l.write("  • " + what + "\n")
	}
	return step
}

// showLife has the oldest step speak for all.
func (l *Log) showLife(step *runningStep) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case step != l.running[0]:
	case l.screen != nil:
		l.write("")
	case time.Since(l.lastWrite) >= longestSilence:
		var all []string
		for _, step := range l.running {
			all = append(all, fmt.Sprintf("%s (%s)", step.what, time.Since(step.began).Round(time.Second)))
		}
		l.write("  … still " + strings.Join(all, ", ") + "\n")
	}
}

func (l *Log) end(step *runningStep, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.running = slices.DeleteFunc(l.running, func(other *runningStep) bool { return other == step })
	mark := "✓"
	if err != nil {
		mark = "✗"
	}
	l.write(fmt.Sprintf("  %s %s (%.1f s)\n", mark, step.what, time.Since(step.began).Seconds()))
}

// Explain calls tell while a wait lasts, until stop is called: soon at first, and then once a minute. since returns
// when the present wait began.
func Explain(since func() time.Time, tell func()) (stop func()) {
	return repeat(patience, func() {
		waited := time.Since(since()).Truncate(patience)
		if waited == patience || waited == 3*patience || waited > 0 && waited%longestSilence == 0 {
			tell()
		}
	})
}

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
