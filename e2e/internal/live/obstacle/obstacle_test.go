package obstacle_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/live/obstacle"
)

func TestOnlyAnObstacleThatLastsEndsAWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, began := NewWithT(t), time.Now()
		ctx, stop := obstacle.Watch(t.Context(), func(context.Context) []obstacle.Obstacle {
			// It comes and goes for a minute, and then stays.
			if elapsed := time.Since(began); elapsed < time.Minute && elapsed%(8*time.Second) == 0 {
				return nil
			}
			return []obstacle.Obstacle{{ID: "claim", Cause: "the claim is unbound", Patience: obstacle.Brief}}
		})
		defer stop()
		<-ctx.Done()
		g.Expect(context.Cause(ctx)).To(MatchError("the claim is unbound"))
		g.Expect(time.Since(began)).To(BeNumerically("~", time.Minute+obstacle.Brief, 4*time.Second))
	})
}
