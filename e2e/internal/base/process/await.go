package process

import "context"

// Await waits for work that ignores its context, such as a read from a terminal. It returns work's result or, as soon
// as ctx ends, its cause. The work then runs on unheeded.
func Await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		// Work that did notice the end may have stopped half-way.
		if ctx.Err() == nil {
			return result, err
		}
	case <-ctx.Done():
	}
	return none, context.Cause(ctx)
}
