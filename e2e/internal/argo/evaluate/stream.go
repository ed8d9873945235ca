package evaluate

import (
	"context"
	"fmt"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/process"
)

// Stream judges the objects in r on every core, and returns them in their order, or the first error in that order.
// A script that passes a limit is an error, since each further object would cost as much.
func (e *Evaluator) Stream(ctx context.Context, name string, r io.Reader) ([]Judged, error) {
	// A read from a terminal or a stalled pipe ignores ctx, so do not wait for it.
	return process.Await(ctx, func() ([]Judged, error) { return e.stream(ctx, name, r) })
}

type outcome struct {
	judged []Judged
	err    error
}

func (e *Evaluator) stream(ctx context.Context, name string, r io.Reader) ([]Judged, error) {
	var outcomes []*outcome
	workers, failed := errgroup.WithContext(ctx)
	workers.SetLimit(process.Workers())
	for batch := range input.Batches(name, r) {
		if failed.Err() != nil {
			break
		}
		result := &outcome{}
		outcomes = append(outcomes, result)
		workers.Go(func() error {
			// A failure stops only the batches after it, or an earlier error could go unseen.
			result.judged, result.err = e.judgeBatch(ctx, batch)
			return result.err
		})
	}
	if workers.Wait() != nil {
		return nil, outcomes[slices.IndexFunc(outcomes, func(o *outcome) bool { return o.err != nil })].err
	}
	var judged []Judged
	for _, result := range outcomes {
		judged = append(judged, result.judged...)
	}
	return judged, nil
}

func (e *Evaluator) judgeBatch(ctx context.Context, batch input.Batch) ([]Judged, error) {
	objects, err := batch()
	if err != nil {
		return nil, err
	}
	judged := make([]Judged, len(objects))
	for i, object := range objects {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		judged[i] = e.Explain(object, e.Health(object))
		if unjudged := judged[i].Unjudged; unjudged != nil {
			return nil, fmt.Errorf("%s %q: %w", object.GetKind(), object.GetName(), unjudged)
		}
		if judged[i].Breach != "" {
			return nil, exit.NotConformantf("%s %q: %s", object.GetKind(), object.GetName(), judged[i].Fault())
		}
	}
	return judged, nil
}
