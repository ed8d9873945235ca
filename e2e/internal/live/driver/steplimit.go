package driver

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"
)

// StepLimit ends a step once no scenario has finished one for a while.
//
// The scenarios share a node, so on a slow or busy machine a step mostly waits behind the others' work. A limit on
// each step by itself would fail a run that is still advancing. The steps are finite, so every wait still ends.
type StepLimit struct {
	limit      time.Duration
	advancedAt atomic.Pointer[time.Time]
}

// NewStepLimit returns one for all the scenarios of a run.
func NewStepLimit(limit time.Duration) *StepLimit {
	l := &StepLimit{limit: limit}
	l.advance()
	return l
}

func (l *StepLimit) advance() { l.advancedAt.Store(new(time.Now())) }

// bound returns a context that lasts for the limit, counted from now or from the latest advance after now.
func (l *StepLimit) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		began := time.Now()
		for left := l.limit; left > 0; left = l.limit - time.Since(*l.advancedAt.Load()) {
			select {
			case <-time.After(left):
			case <-ctx.Done():
				return
			}
		}
		cancel(fmt.Errorf("gave up after %s", time.Since(began).Round(time.Second)))
	}()
	return ctx, func() { cancel(nil) }
}
