package observer

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/argoproj/argo-cd/v3/pkg/apiclient/application"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"golang.org/x/sync/singleflight"
	"k8s.io/apimachinery/pkg/types"

	"argohealth/e2e/internal/scenario"
	"argohealth/e2e/internal/timeline"
)

// Argo is the part of argocd-server's API that serves trees.
type Argo interface {
	Refresh(ctx context.Context, app string, depth v1alpha1.RefreshType) (*v1alpha1.Application, error)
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

type feed struct {
	start   func() error
	stop    context.CancelFunc
	rereads singleflight.Group
}

// Follow starts recording a tree, unless that has begun already.
func (o *Observer) Follow(ctx context.Context, tree Tree) error {
	return o.feed(ctx, tree).start()
}

func (o *Observer) feed(ctx context.Context, tree Tree) *feed {
	o.mu.Lock()
	defer o.mu.Unlock()
	key := feedKey{tree.App, tree.Epoch.Number}
	if o.feeds[key] == nil {
		f := &feed{}
		tree.Lifetime, f.stop = context.WithCancel(tree.Lifetime)
		f.start = sync.OnceValue(func() error { return o.subscribe(ctx, tree) })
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
func (o *Observer) subscribe(ctx context.Context, tree Tree) error {
	if _, err := tree.Argo.Refresh(ctx, tree.App, v1alpha1.RefreshTypeNormal); err != nil {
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
	return o.read(ctx, tree)
}

// Reread records a followed tree now, after a refresh if asked. The stream
// replays nothing, and Argo skips some updates of tracked objects altogether.
func (o *Observer) Reread(ctx context.Context, tree Tree, refresh bool) error {
	_, err, _ := o.feed(ctx, tree).rereads.Do(fmt.Sprint(refresh), func() (any, error) {
		if refresh {
			if _, err := tree.Argo.Refresh(ctx, tree.App, v1alpha1.RefreshTypeNormal); err != nil {
				return nil, err
			}
		}
		return nil, o.read(ctx, tree)
	})
	return err
}

func (o *Observer) read(ctx context.Context, tree Tree) error {
	snapshot, err := tree.Argo.Tree(ctx, tree.App)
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
			if !slices.ContainsFunc(r.Sightings, func(seen timeline.Sighting) bool { seen.At = time.Time{}; return seen == sighting }) {
				sighting.At = now
				r.Sightings = append(r.Sightings, sighting)
			}
		}
	})
}
