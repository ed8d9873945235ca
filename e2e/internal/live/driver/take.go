package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"argohealth/e2e/internal/live/obstacle"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
)

// maxTurns bounds, in step timeouts, the wait for a small pool that other scenarios are using.
const maxTurns = 10

func (r *Run) take(ctx context.Context, name string, take scenario.Take) (err error) {
	take.Role = cmp.Or(take.Role, r.Role)
	s := &subject{
		app: r.app(r.Workload.Namespace()), role: r.Workload.RoleName(take.Role), disposable: true,
		foreign: !r.ownsApp && !r.Workload.OnStandIn(),
	}
	r.await("no %s worker is free", s.role)
	watched, stop := obstacle.Watch(ctx, func(ctx context.Context) []obstacle.Obstacle {
		return r.poolObstacles(ctx, s.app, take.Role)
	})
	defer stop()
	for turn, inUse := 0, true; turn < maxTurns && inUse && watched.Err() == nil && s.object == nil; turn++ {
		inUse, err = r.awaitTurn(watched, name, s, take)
	}
	if s.object == nil {
		return fmt.Errorf("the orchestrator made no free %s worker: %w", s.role, cmp.Or(context.Cause(watched), err))
	}
	ctx, cancel := r.env.StepLimit.bound(ctx)
	defer cancel()
	if _, err := r.annotateHeld(ctx, s, &r.id); err != nil {
		return errors.Join(fmt.Errorf("holding %s", s.object.GetName()), err)
	}
	return nil
}

// awaitTurn waits for one step's time, and reports whether another scenario was seen using the pool.
func (r *Run) awaitTurn(ctx context.Context, name string, s *subject, take scenario.Take) (inUse bool, err error) {
	ctx, cancel := r.env.StepLimit.bound(ctx)
	defer cancel()
	// Each waiting scenario runs this at each event, so anything slow in it holds up the watch.
	err = r.env.Observer.Await(ctx, func() bool {
		pool := slices.DeleteFunc(r.pool(s.app, take.Role), func(track timeline.Track) bool {
			return track.Latest().Exited()
		})
		s.poolSize = len(pool)
		createdAfter, possible := r.replacementFrom(take, len(pool))
		return possible && r.adopt(name, s, pool, func(track timeline.Track) bool {
			holder := track.Latest().Pod.Annotations[testbed.HeldAnnotation]
			inUse = inUse || holder != "" && holder != r.id
			return track.Versions[0].Revision > createdAfter && holder == ""
		})
	})
	return inUse, err
}

func (r *Run) pool(app, role string) []timeline.Track {
	isWorker := r.Workload.Workers(role)
	return slices.DeleteFunc(r.env.Observer.Tracks(testbed.Pods, app), func(track timeline.Track) bool {
		return !isWorker(track.Latest().Pod)
	})
}

// poolObstacles returns why a role has no worker at all, if it has none.
func (r *Run) poolObstacles(ctx context.Context, app, role string) []obstacle.Obstacle {
	if len(r.pool(app, role)) > 0 {
		return nil
	}
	found := r.env.Testbed.Obstacles(ctx, app)
	if r.env.Testbed.IsUp(app) {
		labels := podstate.Selector(r.Workload.WorkerLabels(role, ""))
		found = append(found, obstacle.Obstacle{ID: "pool", Patience: obstacle.Long, Cause: fmt.Sprintf(
			"the build is up, but no Pod in the namespace %s has the labels %s; check the size of the pool, the "+
				"workload's labels and namespace, and that its Pod Security level admits the workers", app, labels)})
	}
	return found
}

// replacementFrom returns the revision after which a replacement was created, and whether there can be one yet.
func (r *Run) replacementFrom(take scenario.Take, poolSize int) (timeline.Revision, bool) {
	if take.Replaces == "" {
		return 0, true
	}
	replaced := r.subjects[take.Replaces]
	versions := r.track(replaced).Versions
	end := slices.IndexFunc(versions, timeline.Version.Exited)
	if end < 0 {
		return 0, false
	}
	if replaced.foreign {
		// Another orchestrator may make the replacement before the end, and its pool need not keep one size.
		return versions[0].Revision, true
	}
	return versions[end].Revision, poolSize >= replaced.poolSize
}
