package scripted

import (
	"context"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"github.com/argoproj/argo-cd/v3/pkg/apiclient/application"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
)

// Argo is an argocd-server with one tree.
type Argo struct {
	// OnRefresh, if set, runs in each refresh. It may block until the context ends, or change the tree.
	OnRefresh func(context.Context)
	// Application is what each refresh returns.
	Application v1alpha1.Application

	mu        sync.Mutex
	nodes     map[types.UID]v1alpha1.ResourceNode
	streams   []chan *v1alpha1.ApplicationTree
	refreshes int
}

// Judge puts a version of an object in the tree, and tells no stream.
func (a *Argo) Judge(object *unstructured.Unstructured, status health.HealthStatusCode) {
	a.judge(object, v1alpha1.HealthStatus{Status: status})
}

func (a *Argo) judge(object *unstructured.Unstructured, answer v1alpha1.HealthStatus) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.nodes == nil {
		a.nodes = map[types.UID]v1alpha1.ResourceNode{}
	}
	a.nodes[object.GetUID()] = v1alpha1.ResourceNode{
		Kind: object.GetKind(), UID: string(object.GetUID()),
		ResourceVersion: object.GetResourceVersion(), Health: &answer,
	}
}

// Show is Judge, and then sends the tree to each stream.
func (a *Argo) Show(object *unstructured.Unstructured, status health.HealthStatusCode) {
	a.show(object, v1alpha1.HealthStatus{Status: status})
}

// TimeOut shows a version on which the script has missed Argo's time limit.
func (a *Argo) TimeOut(object *unstructured.Unstructured) {
	a.show(object, v1alpha1.HealthStatus{
		Status: health.HealthStatusUnknown, Message: "<string>:4: context deadline exceeded",
	})
}

func (a *Argo) show(object *unstructured.Unstructured, answer v1alpha1.HealthStatus) {
	a.judge(object, answer)
	tree, _ := a.Tree(context.Background(), "")
	a.send(tree)
}

// BreakStreams ends each stream with an error.
func (a *Argo) BreakStreams() { a.send(nil) }

func (a *Argo) send(tree *v1alpha1.ApplicationTree) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, stream := range a.streams {
		stream <- tree
	}
}

// Refreshes counts the refreshes that have begun.
func (a *Argo) Refreshes() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.refreshes
}

// Refresh calls OnRefresh.
func (a *Argo) Refresh(ctx context.Context, _ string) (*v1alpha1.Application, error) {
	a.mu.Lock()
	a.refreshes++
	a.mu.Unlock()
	if a.OnRefresh != nil {
		a.OnRefresh(ctx)
	}
	return a.Application.DeepCopy(), ctx.Err()
}

// Tree returns what has been judged.
func (a *Argo) Tree(ctx context.Context, _ string) (*v1alpha1.ApplicationTree, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return &v1alpha1.ApplicationTree{Nodes: slices.Collect(maps.Values(a.nodes))}, ctx.Err()
}

// WatchTree sends no first snapshot, as Argo does not.
func (a *Argo) WatchTree(
	ctx context.Context, _ string,
) (application.ApplicationService_WatchResourceTreeClient, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	s := stream{ctx: ctx, trees: make(chan *v1alpha1.ApplicationTree, 100)}
	a.streams = append(a.streams, s.trees)
	return s, nil
}

type stream struct {
	application.ApplicationService_WatchResourceTreeClient
	ctx   context.Context
	trees chan *v1alpha1.ApplicationTree
}

func (s stream) Recv() (*v1alpha1.ApplicationTree, error) {
	select {
	case tree := <-s.trees:
		if tree == nil {
			return nil, io.ErrUnexpectedEOF
		}
		return tree, nil
	case <-s.ctx.Done():
		return nil, s.ctx.Err()
	}
}
