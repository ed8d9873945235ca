package images

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
	"k8s.io/apimachinery/pkg/util/wait"

	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/base/timeout"
)

const (
	// retryPeriod counts from the first failure, since a download may break off after many minutes.
	retryPeriod  = time.Minute
	firstPause   = 500 * time.Millisecond
	longestPause = 8 * time.Second
	stallTimeout = 30 * time.Second
)

var errStalled = errors.New("the registry stopped sending")

// retrier repeats the requests of one pull, and says so once.
type retrier struct {
	log      *progress.Log
	what     string
	announce sync.Once
}

// A request that downloads much copies it to arrivals, which tells a slow registry from one that has stalled.
type request func(ctx context.Context, arrivals io.Writer) error

func (r *retrier) do(ctx context.Context, try request) error {
	period := timeout.Scaled(retryPeriod)
	err := untilStalled(ctx, try)
	giveUp := time.Now().Add(period)
	for pause := firstPause; isTransient(err) && ctx.Err() == nil; pause = min(2*pause, longestPause) {
		if time.Now().After(giveUp) {
			return fmt.Errorf("%w (tried for %s)", err, period)
		}
		r.announce.Do(func() {
			r.log.Printf("  … trying %s again for up to %s: %s", r.what, period, sanitize.Line(err.Error()))
		})
		select {
		// Runners that share an address must not all come back at once.
		case <-time.After(wait.Jitter(pause, 0.5)):
			err = untilStalled(ctx, try)
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return err
}

func untilStalled(ctx context.Context, try request) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watch := stallWatch{time.AfterFunc(timeout.Scaled(stallTimeout), func() { cancel(errStalled) })}
	defer watch.Stop()
	return progress.WithCause(ctx, try(ctx, watch))
}

type stallWatch struct{ *time.Timer }

func (w stallWatch) Write(arrived []byte) (int, error) {
	w.Reset(timeout.Scaled(stallTimeout))
	return len(arrived), nil
}

// isTransient is false for what no wait mends: an unknown image or host, a refusal, a bad certificate, a full disk.
func isTransient(err error) bool {
	if err == nil {
		return false
	}
	if answer, ok := errors.AsType[*transport.Error](err); ok {
		return answer.StatusCode >= http.StatusInternalServerError || answer.Temporary() ||
			hasStatus(err, http.StatusTooManyRequests, http.StatusRequestTimeout)
	}
	if lookUp, ok := errors.AsType[*net.DNSError](err); ok {
		return !lookUp.IsNotFound
	}
	if slow, ok := errors.AsType[net.Error](err); ok && slow.Timeout() {
		return true
	}
	_, broken := errors.AsType[*net.OpError](err)
	return broken || errors.Is(err, errStalled) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) ||
		// net/http exports no type for the errors of HTTP/2.
		strings.Contains(err.Error(), "stream error:") || strings.Contains(err.Error(), "http2:")
}

func hasStatus(err error, codes ...int) bool {
	answer, ok := errors.AsType[*transport.Error](err)
	return ok && slices.Contains(codes, answer.StatusCode)
}
