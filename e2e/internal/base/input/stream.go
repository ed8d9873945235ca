package input

import (
	"context"
	"io"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/base/process"
)

// Map calls work for the objects in r on every core, and returns the results in their order, or the first error in
// that order.
func Map[T any](
	ctx context.Context, name string, r io.Reader, work func(*unstructured.Unstructured) (T, error),
) ([]T, error) {
	type outcome struct {
		results []T
		err     error
	}
	// A read from a terminal or a stalled pipe ignores ctx, so do not wait for it.
	return process.Await(ctx, func() (results []T, _ error) {
		var outcomes []*outcome
		workers, failed := errgroup.WithContext(ctx)
		workers.SetLimit(process.Workers())
		counted := &countingReader{Reader: r}
		for batch := range Batches(name, counted) {
			if failed.Err() != nil {
				break
			}
			o := &outcome{}
			outcomes = append(outcomes, o)
			done := make(chan struct{})
			workers.Go(func() error {
				defer close(done)
				// A failure stops only the batches after it, or an earlier error could go unseen.
				o.results, o.err = mapBatch(ctx, batch, work)
				return o.err
			})
			// Several objects near the limit would take too much memory at once.
			if counted.bytes > 2*listBatchBytes {
				<-done
			}
			counted.bytes = 0
		}
		_ = workers.Wait() // its error is the first in time
		for _, o := range outcomes {
			if o.err != nil {
				return nil, o.err
			}
			results = append(results, o.results...)
		}
		return results, nil
	})
}

type countingReader struct {
	io.Reader
	bytes int
}

func (r *countingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.bytes += n
	return n, err
}

func mapBatch[T any](ctx context.Context, batch Batch, work func(*unstructured.Unstructured) (T, error)) ([]T, error) {
	objects, err := batch()
	results := make([]T, len(objects))
	for i := 0; i < len(objects) && err == nil; i++ {
		if err = context.Cause(ctx); err == nil {
			results[i], err = work(objects[i])
		}
	}
	return results, err
}
