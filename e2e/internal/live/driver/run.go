// Package driver takes one scenario through its steps on a live cluster. It
// acts, waits and records; what the record proves is the judge's to say.
package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/live/configlease"
	"argohealth/e2e/internal/live/observer"
	"argohealth/e2e/internal/live/obstacle"
	"argohealth/e2e/internal/model/judge"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
)

// When Argo's tree lags, it is read again and then refreshed. Both only fetch Argo's answer; neither repeats an action.
const (
	rereadAfter = 150 * time.Millisecond
	rereadEvery = 2 * time.Second
	// A refresh holds up a controller that is merely busy, so it comes late unless Argo is known to skip the update.
	refreshAfter = 10 * time.Second
)

// Resolved is a scenario with the configuration that each of its steps needs.
type Resolved struct {
	scenario.Scenario
	Configs []configlease.Config
}

// Resolve works out a scenario's configurations for the check under test.
func Resolve(s scenario.Scenario, baseline configlease.Config) (Resolved, error) {
	resolved, config := Resolved{Scenario: s}, baseline
	for i, step := range s.Steps {
		if step.Configure != nil {
			var err error
			if config, err = baseline.For(*step.Configure, s.IsShipped); err != nil {
				return Resolved{}, fmt.Errorf("step %d: %w", i+1, err)
			}
		}
		if config.Broken != nil && (step.Health != "" || step.Application != nil || step.Install != nil) {
			return Resolved{}, fmt.Errorf("step %d needs Argo, whose configuration is broken: %w", i+1, config.Broken)
		}
		resolved.Configs = append(resolved.Configs, config)
	}
	return resolved, nil
}

// Run is one scenario in progress.
type Run struct {
	Resolved
	env Environment
	id  string
	// podStarted is called whenever a step finds its Pod past Pending.
	podStarted func()

	lease    *configlease.Lease
	ownsApp  bool
	subjects map[string]*subject
	spans    []timeline.Span
	awaited  atomic.Pointer[string]

	// configOf has each epoch in which a step ran, and stalled what became of each timeout in them.
	configOf map[timeline.Epoch]configlease.Config
	stalled  map[timeline.Sighting]bool
}

type subject struct {
	// object identifies the subject; its fields are those of when it was first seen.
	object *unstructured.Unstructured
	// app is the Application in whose tree it appears.
	app string
	// role and poolSize are set for a worker that was taken.
	role     string
	poolSize int
	// disposable is true if nothing else removes the subject when the scenario ends.
	disposable bool
	session    *session
	// foreign is true for a worker that is not the stand-in's, and draining says that its drain has begun.
	foreign, draining bool
}

// NewRun binds a scenario to a unique name. It does not touch the cluster.
func NewRun(resolved Resolved, env Environment, id string, podStarted func()) (*Run, error) {
	bound, err := resolved.Bind(id, env.ArgoVersion)
	resolved.Scenario = bound
	return &Run{
		Resolved: resolved, env: env, id: id, podStarted: podStarted, subjects: map[string]*subject{},
		configOf: map[timeline.Epoch]configlease.Config{}, stalled: map[timeline.Sighting]bool{},
	}, err
}

// Step does step i, and waits until the judge can say whether it holds. A wrong answer is no error: the next step can
// still run. An error is one of the environment.
func (r *Run) Step(ctx context.Context, i int) error {
	if i != len(r.spans) {
		return fmt.Errorf("step %d cannot run without the steps before it", i+1)
	}
	step := r.Steps[i]
	if err := r.configure(i); err != nil {
		return err
	}
	defer r.awaited.Store(nil)
	if step.Take != nil {
		if err := r.take(ctx, step.Subject, *step.Take); err != nil {
			return err
		}
	}
	r.await("step %d is under way", i+1)
	ctx, cancel := r.env.StepLimit.bound(ctx)
	defer cancel()
	from, err := r.act(ctx, step)
	if err != nil {
		return err
	}
	r.spans = append(r.spans, timeline.Span{Epoch: r.lease.Epoch, From: from, Held: r.held(step)})
	span := &r.spans[i]

	if step.State != "" {
		if err := r.awaitSubject(ctx, step); err != nil {
			return err
		}
	}
	if step.Application != nil {
		if span.Application, err = r.readApplication(ctx, step); err != nil {
			return err
		}
	}
	if step.Verify != nil {
		if span.Diagnosis, err = r.diagnose(ctx, *step.Verify); err != nil {
			return err
		}
	}
	span.To = max(r.revision(step.Subject), from)
	r.env.StepLimit.advance()
	return nil
}

func (r *Run) await(format string, args ...any) { r.awaited.Store(new(fmt.Sprintf(format, args...))) }

// Awaited says what the scenario is waiting for, if it is in a step. Any goroutine may ask.
func (r *Run) Awaited() string { return *cmp.Or(r.awaited.Load(), new("")) }

func (r *Run) configure(i int) error {
	acquire := r.env.Leases.Acquire
	if r.lease != nil {
		if r.Steps[i].Configure == nil {
			return nil
		}
		acquire, r.lease = r.env.Leases.Exchange, nil
	}
	lease, err := acquire(r.Configs[i])
	if err == nil {
		r.lease, r.configOf[lease.Epoch] = &lease, lease.Config
	}
	return err
}

// awaitSubject asks the judge again whenever the subject's record grows.
func (r *Run) awaitSubject(ctx context.Context, step scenario.Step) error {
	subject := r.subjects[step.Subject]
	if step.Health != "" {
		if err := r.env.Observer.Follow(ctx, r.tree(subject.app)); err != nil {
			return err
		}
	}
	if subject.role != "" && step.Do == scenario.Start && step.State == podstate.Ready {
		var stop context.CancelFunc
		ctx, stop = obstacle.Watch(ctx, func(context.Context) []obstacle.Obstacle {
			return obstacle.OfPod(r.pod(subject))
		})
		defer stop()
	}
	// The Application and verify are read later, so the judge must not wait for them here.
	partial := r.Scenario
	partial.Steps = slices.Clone(r.Steps[:len(r.spans)])
	last := &partial.Steps[len(r.spans)-1]
	last.Application, last.Verify = nil, nil

	var judgement judge.Judgement
	var nudge <-chan time.Time
	var refreshFrom time.Time
	judgedSize := -1
	for {
		changed := r.env.Observer.Changed()
		if track := r.track(subject); len(track.Versions)+len(track.Sightings) != judgedSize {
			judgedSize, judgement = len(track.Versions)+len(track.Sightings), judge.SoFar(partial, r.Timeline())
			if slices.ContainsFunc(track.Versions, pastPending) {
				r.podStarted()
			}
		}
		r.await("%s", judgement.Awaited)
		switch judgement.Last {
		case judge.Met, judge.Contradicted:
			return nil
		case judge.Unprovable:
			return errors.New(judgement.Awaited)
		case judge.AwaitsArgo:
			if err := r.askAgainAfterStall(ctx, subject); err != nil {
				return fmt.Errorf("%s: %w", judgement.Awaited, err)
			}
			if nudge == nil {
				nudge = time.After(timeout.Scaled(rereadAfter))
				refreshFrom = time.Now().Add(timeout.Scaled(refreshAfter))
			}
		case judge.AwaitsKubernetes:
		}
		select {
		case <-changed:
		case <-nudge:
			refresh := tracked(subject.object) || time.Now().After(refreshFrom)
			if err := r.env.Observer.Reread(ctx, r.tree(subject.app), refresh); err != nil {
				return fmt.Errorf("%s: %w", judgement.Awaited, err)
			}
			nudge = time.After(timeout.Scaled(rereadEvery))
		case <-ctx.Done():
			return fmt.Errorf("%s: %w", judgement.Awaited, context.Cause(ctx))
		}
	}
}

func pastPending(v timeline.Version) bool {
	return v.Pod != nil && v.Pod.Status.Phase != corev1.PodPending
}

// tracked reports whether Argo manages the object itself. It then ignores updates that keep the health.
func tracked(object *unstructured.Unstructured) bool {
	return object.GetAnnotations()["argocd.argoproj.io/tracking-id"] != ""
}

// Timeline returns the record so far.
func (r *Run) Timeline() timeline.Timeline {
	t := timeline.Timeline{
		Subjects: map[string]timeline.Subject{}, Spans: r.spans, Rules: r.env.Rules, Strict: r.env.Strict,
	}
	for name, s := range r.subjects {
		recorded := timeline.Subject{Track: r.markStalls(r.track(s))}
		if s.app == r.Workload.Namespace() {
			recorded.Role = s.role
		}
		t.Subjects[name] = recorded
	}
	return t
}

// Applications names the Applications whose trees the scenario has used.
func (r *Run) Applications() []string {
	var apps []string
	for _, s := range r.subjects {
		apps = append(apps, s.app)
	}
	if r.ownsApp {
		apps = append(apps, r.id)
	}
	return slices.Compact(slices.Sorted(slices.Values(apps)))
}

// Close removes what the scenario made or used up, and lets the configuration go.
func (r *Run) Close(ctx context.Context) error {
	ctx, cancel := r.env.StepLimit.bound(ctx)
	defer cancel()
	var errs []error
	if r.ownsApp {
		errs = append(errs, r.env.Testbed.Discard(ctx, r.id))
	}
	for _, s := range r.subjects {
		if s.session != nil {
			s.session.close()
		}
		if s.disposable {
			errs = append(errs, r.dispose(ctx, s))
		}
		r.env.Observer.Unpin(s.uid())
	}
	if r.lease != nil {
		r.env.Leases.Release()
	}
	return errors.Join(errs...)
}

func (r *Run) tree(app string) observer.Tree {
	return observer.Tree{Argo: r.env.Argo, App: app, Epoch: r.lease.Epoch, Lifetime: r.lease.Lifetime}
}

// app is the scenario's own Application, or shared if it has none.
func (r *Run) app(shared string) string {
	if r.ownsApp {
		return r.id
	}
	return shared
}

func (r *Run) track(s *subject) timeline.Track { return r.env.Observer.Track(s.uid()) }

// revision is the subject's latest, or 0 if there is none.
func (r *Run) revision(name string) timeline.Revision {
	if s := r.subjects[name]; s != nil {
		if track := r.track(s); len(track.Versions) > 0 {
			return track.Latest().Revision
		}
	}
	return 0
}

func (s *subject) uid() types.UID { return s.object.GetUID() }
