package evaluate

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Each judges count objects on every core. It returns the results of the first few only if ctx ends,
// if enough is true of one, or after a timeout, since each further one would cost a second.
func (e *Evaluator) Each(ctx context.Context, count int, object func(i int) *unstructured.Unstructured, enough func(
	i int, r Result,
) bool) []Result {
	results := make([]Result, count)
	var taken atomic.Int64
	var stop atomic.Bool
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for !stop.Load() && ctx.Err() == nil {
				i := int(taken.Add(1)) - 1
				if i >= count {
					return
				}
				if results[i] = e.Health(object(i)); results[i].TimedOut() || enough != nil && enough(i, results[i]) {
					stop.Store(true)
				}
			}
		})
	}
	workers.Wait()
	return results[:min(int(taken.Load()), count)]
}
