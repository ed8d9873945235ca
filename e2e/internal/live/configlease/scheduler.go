package configlease

import (
	"context"
	"slices"
	"sync"
	"time"

	"argohealth/e2e/internal/model/timeline"
)

// Lease is the right to rely on one configuration until Release.
type Lease struct {
	Config Config
	Epoch  timeline.Epoch
	// Lifetime ends before the configuration changes.
	Lifetime context.Context
}

// Scheduler runs scenarios in groups: all that need the present configuration
// at once, and the next group when the last of them has let go.
type Scheduler struct {
	lifetime context.Context
	abort    context.CancelCauseFunc
	apply    func(context.Context, Config) error
	baseline string

	mu       sync.Mutex
	current  *Lease // nil while the configuration changes
	endEpoch context.CancelFunc
	epochs   int
	holders  int
	waiting  []request
}

type request struct {
	config  Config
	key     string
	granted chan Lease
}

// NewScheduler starts from baseline, which must be live. apply makes another
// configuration live; if it fails, nothing can be judged and abort is called.
func NewScheduler(lifetime context.Context, abort context.CancelCauseFunc, baseline Config, apply func(
	context.Context, Config,
) error) *Scheduler {
	s := &Scheduler{lifetime: lifetime, abort: abort, apply: apply, baseline: baseline.key()}
	s.begin(baseline)
	return s
}

// Acquire waits for a configuration to be live.
func (s *Scheduler) Acquire(config Config) (Lease, error) { return s.enqueue(config, 0) }

// Exchange gives up a lease for one on another configuration. After an error the caller holds none.
func (s *Scheduler) Exchange(config Config) (Lease, error) { return s.enqueue(config, 1) }

// Release gives up a lease.
func (s *Scheduler) Release() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.holders--
	s.advance()
}

func (s *Scheduler) enqueue(config Config, released int) (Lease, error) {
	r := request{config, config.key(), make(chan Lease, 1)}
	s.mu.Lock()
	s.holders -= released
	s.waiting = append(s.waiting, r)
	s.advance()
	s.mu.Unlock()
	select {
	case lease := <-r.granted:
		return lease, nil
	case <-s.lifetime.Done():
		return Lease{}, context.Cause(s.lifetime)
	}
}

// advance grants what it can, and changes the configuration if nobody needs the present one.
func (s *Scheduler) advance() {
	if s.current == nil {
		return
	}
	present := s.current.Config.key()
	s.waiting = slices.DeleteFunc(s.waiting, func(r request) bool {
		if r.key == present {
			s.holders++
			r.granted <- *s.current
		}
		return r.key == present
	})
	if s.holders > 0 || len(s.waiting) == 0 {
		return
	}
	next := s.mostWanted()
	s.endEpoch()
	s.current = nil
	go func() {
		if err := s.apply(s.lifetime, next); err != nil {
			s.abort(err)
			return
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.begin(next)
		s.advance()
	}()
}

// mostWanted leaves the baseline for last, since scenarios come back to it.
func (s *Scheduler) mostWanted() Config {
	wanted := map[string]int{}
	for _, r := range s.waiting {
		if r.key != s.baseline {
			wanted[r.key]++
		}
	}
	return slices.MaxFunc(s.waiting, func(a, b request) int { return wanted[a.key] - wanted[b.key] }).config
}

func (s *Scheduler) begin(config Config) {
	s.epochs++
	s.current = &Lease{Config: config, Epoch: timeline.Epoch{
		Number: s.epochs, Began: time.Now(), FollowsRules: config.followsRules, ThirdParty: config.thirdParty,
	}}
	s.current.Lifetime, s.endEpoch = context.WithCancel(s.lifetime)
}
