package observer

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/argoproj/argo-cd/v3/pkg/apiclient/application"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"golang.org/x/sync/singleflight"
	"k8s.io/apimachinery/pkg/types"

	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
)

// Argo is the part of argocd-server's API that serves trees.
type Argo interface {
	Refresh(ctx context.Context, app string) (*v1alpha1.Application, error)
	Tree(ctx context.Context, app string) (*v1alpha1.ApplicationTree, error)
	WatchTree(ctx context.Context, app string) (application.ApplicationService_WatchResourceTreeClient, error)
}

// Tree names an Application's resource tree under one configuration of Argo.
type Tree struct {
	Argo  Argo
	App   string
	Epoch timeline.Epoch
	// Lifetime ends before the configuration changes.
	Lifetime context.Context
}

type feedKey struct {
	app   string
	epoch int
}

// feed is the work on one tree that all scenarios share. It runs on the tree's lifetime and never on a caller's
// context, so that one scenario's timeout is not another's error.
type feed struct {
	tree Tree
	// subscribed closes when the subscription has begun, or has failed with err.
	subscribed chan struct{}
	err        error
	stop       context.CancelFunc
	rereads    singleflight.Group
}

// Follow starts recording a tree, unless that has begun already.
func (o *Observer) Follow(ctx context.Context, tree Tree) error {
	f := o.feed(tree)
	select {
	case <-f.subscribed:
		return f.err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (o *Observer) feed(tree Tree) *feed {
	o.mu.Lock()
	defer o.mu.Unlock()
	key := feedKey{tree.App, tree.Epoch.Number}
	if o.feeds[key] == nil {
		f := &feed{tree: tree, subscribed: make(chan struct{})}
		f.tree.Lifetime, f.stop = context.WithCancel(tree.Lifetime)
		go func() {
			f.err = o.subscribe(f.tree)
			close(f.subscribed)
		}()
		o.feeds[key] = f
	}
	return o.feeds[key]
}

// Unfollow stops recording the tree of an Application that is about to be deleted.
func (o *Observer) Unfollow(app string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for key, f := range o.feeds {
		if key.app == app {
			f.stop()
			delete(o.feeds, key)
		}
	}
}

// subscribe refreshes first. Argo keeps serving the tree that an earlier
// configuration judged, with the right resourceVersions, until it does.
func (o *Observer) subscribe(tree Tree) error {
	if _, err := tree.Argo.Refresh(tree.Lifetime, tree.App); err != nil {
		return err
	}
	stream, err := tree.Argo.WatchTree(tree.Lifetime, tree.App)
	if err != nil {
		return fmt.Errorf("watching the tree of %s: %w", tree.App, err)
	}
	go func() {
		for {
			snapshot, err := stream.Recv()
			if tree.Lifetime.Err() != nil {
				return
			}
			if err != nil {
				o.abort(fmt.Errorf("the watch of Argo's tree for %s broke: %w", tree.App, err))
				return
			}
			o.addSightings(snapshot, tree.Epoch)
		}
	}()
	return o.read(tree)
}

// Reread records a followed tree now, after a refresh if asked. The stream
// replays nothing, and Argo skips some updates of tracked objects altogether.
func (o *Observer) Reread(ctx context.Context, tree Tree, refresh bool) error {
	f := o.feed(tree)
	select {
	case shared := <-f.rereads.DoChan(fmt.Sprint(refresh), func() (any, error) {
		if refresh {
			if _, err := tree.Argo.Refresh(f.tree.Lifetime, tree.App); err != nil {
				return nil, err
			}
		}
		return nil, o.read(f.tree)
	}):
		return shared.Err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (o *Observer) read(tree Tree) error {
	snapshot, err := tree.Argo.Tree(tree.Lifetime, tree.App)
	if err == nil {
		o.addSightings(snapshot, tree.Epoch)
	}
	return err
}

func (o *Observer) addSightings(snapshot *v1alpha1.ApplicationTree, epoch timeline.Epoch) {
	now := time.Now()
	kinds := make(map[string]string, len(snapshot.Nodes))
	for _, node := range snapshot.Nodes {
		kinds[node.UID] = node.Kind
	}
	o.update(func() {
		for _, node := range snapshot.Nodes {
			// A resource that is in the manifests but not in the cluster has no version.
			revision, err := timeline.ParseRevision(node.ResourceVersion)
			if err != nil {
				continue
			}
			sighting := timeline.Sighting{Revision: revision, Epoch: epoch, Health: scenario.None}
			if node.Health != nil && node.Health.Status != "" {
				sighting.Health, sighting.Message = scenario.Health(node.Health.Status), node.Health.Message
			}
			if len(node.ParentRefs) > 0 {
				sighting.Parent = kinds[node.ParentRefs[0].UID]
			}
			r := o.record(types.UID(node.UID))
			if !slices.ContainsFunc(r.Sightings, func(seen timeline.Sighting) bool {
				seen.At = time.Time{}
				return seen == sighting
			}) {
				sighting.At = now
				r.Sightings = append(r.Sightings, sighting)
			}
		}
	})
}
