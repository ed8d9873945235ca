package argoapi

import (
	"context"
	"testing"

	"github.com/argoproj/argo-cd/v3/pkg/apiclient/application"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	. "github.com/onsi/gomega"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// refusing answers so many requests with an error before it gives the Application.
type refusing struct {
	application.ApplicationServiceClient

	err                error
	refusals, requests int
}

func (r *refusing) Get(
	_ context.Context, query *application.ApplicationQuery, _ ...grpc.CallOption,
) (*v1alpha1.Application, error) {
	if r.requests++; r.requests <= r.refusals {
		return nil, r.err
	}
	return &v1alpha1.Application{Name: query.GetName()}, nil
}

func TestARefreshIsRepeatedOnlyIfTheAPIServerGaveUpOnIt(t *testing.T) {
	g := NewWithT(t)
	gaveUp := status.Error(codes.DeadlineExceeded, "Timeout: request did not complete within requested timeout")
	refresh := func(argo *refusing) (*v1alpha1.Application, error) {
		return (&Client{applications: argo}).Refresh(t.Context(), "bridge")
	}
	g.Expect(refresh(&refusing{err: gaveUp, refusals: 3})).To(HaveField("Name", "bridge"))

	forEver := &refusing{err: gaveUp, refusals: 100}
	g.Expect(refresh(forEver)).Error().To(MatchError(gaveUp))
	g.Expect(forEver.requests).To(Equal(refreshAttempts))

	ourDeadline := &refusing{err: status.FromContextError(context.DeadlineExceeded).Err(), refusals: 1}
	g.Expect(refresh(ourDeadline)).Error().To(MatchError(ourDeadline.err))
}
