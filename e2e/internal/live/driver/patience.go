package driver

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"
)

// Patience ends a step once no scenario has finished one for a while.
//
// The scenarios share a node, so on a slow or busy machine a step mostly waits behind the others' work. A limit on
// each step by itself would fail a run that is still advancing. The steps are finite, so every wait still ends.
type Patience struct {
	limit      time.Duration
	advancedAt atomic.Pointer[time.Time]
}

// NewPatience returns one for all the scenarios of a run.
func NewPatience(limit time.Duration) *Patience {
	p := &Patience{limit: limit}
	p.advance()
	return p
}

func (p *Patience) advance() { p.advancedAt.Store(new(time.Now())) }

// bound returns a context that lasts for the limit, counted from now or from the latest advance after now.
func (p *Patience) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		began := time.Now()
		for left := p.limit; left > 0; left = p.limit - time.Since(*p.advancedAt.Load()) {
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
