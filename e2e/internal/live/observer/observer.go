// Package observer records the two streams that a verdict rests on: every
// version of the watched objects, and every node that Argo's trees show.
package observer

import (
	"context"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"argohealth/e2e/internal/model/timeline"
)

// Observer is safe for concurrent use.
type Observer struct {
	lifetime context.Context
	abort    context.CancelCauseFunc
	kube     dynamic.Interface

	mu      sync.Mutex
	records map[types.UID]*record
	changed chan struct{}
	watches map[schema.GroupVersionResource]func() error
	feeds   map[feedKey]*feed
}

type record struct {
	timeline.Track
	resource  schema.GroupVersionResource
	namespace string
	// pinned keeps the history of an object that is gone.
	pinned bool
}

// New returns an Observer that watches until lifetime ends. It calls abort if
// a stream breaks: with a gap in the record, a wrong answer could go unseen.
func New(lifetime context.Context, abort context.CancelCauseFunc, kube dynamic.Interface) *Observer {
	return &Observer{
		lifetime: lifetime, abort: abort, kube: kube,
		records: map[types.UID]*record{},
		changed: make(chan struct{}),
		watches: map[schema.GroupVersionResource]func() error{},
		feeds:   map[feedKey]*feed{},
	}
}

// Changed returns a channel that closes at the next addition to the record.
func (o *Observer) Changed() <-chan struct{} {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.changed
}

// Await returns when done is true. It asks after each addition to the record.
func (o *Observer) Await(ctx context.Context, done func() bool) error {
	for {
		changed := o.Changed()
		if done() {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// AwaitVersion waits for the record to have a version that was just written, so that nothing later starts from an older
// one.
func (o *Observer) AwaitVersion(ctx context.Context, written metav1.Object) (timeline.Revision, error) {
	revision, err := timeline.ParseRevision(written.GetResourceVersion())
	if err != nil {
		return 0, err
	}
	return revision, o.Await(ctx, func() bool {
		track := o.Track(written.GetUID())
		return len(track.Versions) > 0 && track.Latest().Revision >= revision
	})
}

// Track returns an object's history so far.
func (o *Observer) Track(uid types.UID) timeline.Track {
	o.mu.Lock()
	defer o.mu.Unlock()
	if r := o.records[uid]; r != nil {
		return r.Track
	}
	return timeline.Track{}
}

// Tracks returns the history of each object of a watched resource that exists in a namespace.
func (o *Observer) Tracks(resource schema.GroupVersionResource, namespace string) []timeline.Track {
	o.mu.Lock()
	defer o.mu.Unlock()
	var tracks []timeline.Track
	for _, r := range o.records {
		if r.namespace == namespace && r.resource == resource && !r.Latest().Gone {
			tracks = append(tracks, r.Track)
		}
	}
	return tracks
}

// Pin keeps an object's history until Unpin. It reports false if another caller has it pinned.
func (o *Observer) Pin(uid types.UID) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	r := o.record(uid)
	wasFree := !r.pinned
	r.pinned = true
	return wasFree
}

// Unpin lets the history go once the object is gone.
func (o *Observer) Unpin(uid types.UID) {
	o.update(func() {
		r := o.record(uid)
		r.pinned = false
		if len(r.Versions) == 0 || r.Latest().Gone {
			delete(o.records, uid)
		}
	})
}

func (o *Observer) record(uid types.UID) *record {
	if o.records[uid] == nil {
		o.records[uid] = &record{}
	}
	return o.records[uid]
}

func (o *Observer) update(change func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	change()
	close(o.changed)
	o.changed = make(chan struct{})
}
