package process

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Workers is how many pieces of work keep every core busy, although some wait for another process.
func Workers() int { return 3 * runtime.GOMAXPROCS(0) }

// Parallel calls work for 0 to count-1 on every core, and returns the results in order. Once work says stop, or ctx
// ends, it starts no more, and returns the results as far as the first that said so.
func Parallel[T any](ctx context.Context, count int, work func(i int) (result T, stop bool)) ([]T, error) {
	results, stops := make([]T, count), make([]bool, count)
	var taken atomic.Int64
	var stopped atomic.Bool
	var workers sync.WaitGroup
	for range Workers() {
		workers.Go(func() {
			for !stopped.Load() && ctx.Err() == nil {
				i := int(taken.Add(1)) - 1
				if i >= count {
					return
				}
				if results[i], stops[i] = work(i); stops[i] {
					stopped.Store(true)
				}
			}
		})
	}
	workers.Wait()
	if first := slices.Index(stops, true); first >= 0 {
		results = results[:first+1]
	}
	return results, context.Cause(ctx)
}
