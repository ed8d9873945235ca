package driver

import (
	"context"
	"fmt"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
)

// Argo's limit on a script is on the wall clock, so any script misses it if the controller is kept waiting. One that
// needs more than this is too near the limit for the machine to be blamed.
const quickScript = luavm.TimeLimit / 5

// markStalls tells the timeouts that the machine caused from those that the script did.
func (r *Run) markStalls(track timeline.Track) timeline.Track {
	track.Sightings = slices.Clone(track.Sightings)
	for i, sighting := range track.Sightings {
		if health.HealthStatusCode(sighting.Health) != health.HealthStatusUnknown ||
			!evaluate.MissedDeadline(sighting.Message) {
			continue
		}
		version, known := track.VersionAt(sighting.Revision)
		config, held := r.configOf[sighting.Epoch]
		if !known || !held {
			continue
		}
		if _, tried := r.stalled[sighting]; !tried {
			evaluator, err := evaluate.New(config.Data)
			r.stalled[sighting] = err == nil && evaluator.At(version.At).AnswersWithin(quickScript, version.Object)
		}
		track.Sightings[i].Stalled = r.stalled[sighting]
	}
	return track
}

// askAgainAfterStall gives the subject a new version in the same state. Argo keeps its answer to a version, and no
// refresh changes it.
func (r *Run) askAgainAfterStall(ctx context.Context, s *subject) error {
	track := r.markStalls(r.track(s))
	latest := track.Latest()
	if latest.Gone || !slices.ContainsFunc(track.Sightings, func(seen timeline.Sighting) bool {
		return seen.Stalled && seen.Revision == latest.Revision && seen.Epoch == r.lease.Epoch
	}) {
		return nil
	}
	labels := map[string]string{timeline.StallLabel: fmt.Sprint(latest.Revision)}
	_, err := r.patch(ctx, s, scenario.Fragment{"metadata": scenario.Fragment{"labels": labels}})
	return client.IgnoreNotFound(err)
}
