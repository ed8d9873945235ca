package observer

import (
	"errors"
	"fmt"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"

	"argohealth/e2e/internal/model/timeline"
)

// Watch starts recording a resource in all namespaces, unless that has begun already.
func (o *Observer) Watch(resource schema.GroupVersionResource) error {
	o.mu.Lock()
	if o.watches[resource] == nil {
		o.watches[resource] = sync.OnceValue(func() error { return o.listAndWatch(resource) })
	}
	start := o.watches[resource]
	o.mu.Unlock()
	return start()
}

// listAndWatch does not use an informer, which hides a gap by listing again.
func (o *Observer) listAndWatch(resource schema.GroupVersionResource) error {
	client := o.kube.Resource(resource)
	list, err := client.List(o.lifetime, metav1.ListOptions{})
	if err != nil {
		return fmt.Errorf("listing %s: %w", resource.Resource, err)
	}
	for i := range list.Items {
		if err := o.addVersion(resource, &list.Items[i], false); err != nil {
			return err
		}
	}
	watcher, err := watchtools.NewRetryWatcherWithContext(o.lifetime, list.GetResourceVersion(),
		&cache.ListWatch{WatchFuncWithContext: client.Watch})
	if err != nil {
		return err
	}
	go func() {
		defer watcher.Stop()
		o.abort(fmt.Errorf("the watch of %s broke: %w", resource.Resource, o.consume(resource, watcher)))
	}()
	return nil
}

func (o *Observer) consume(resource schema.GroupVersionResource, watcher watch.Interface) error {
	for event := range watcher.ResultChan() {
		object, ok := event.Object.(*unstructured.Unstructured)
		if event.Type == watch.Error || !ok {
			return apierrors.FromObject(event.Object)
		}
		if err := o.addVersion(resource, object, event.Type == watch.Deleted); err != nil {
			return err
		}
	}
	return errors.New("it ended")
}

func (o *Observer) addVersion(
	resource schema.GroupVersionResource, object *unstructured.Unstructured, gone bool,
) error {
	version, err := timeline.NewVersion(object, time.Now())
	if err != nil {
		return err
	}
	version.Gone = gone
	o.update(func() {
		r := o.record(object.GetUID())
		r.resource, r.namespace, r.Versions = resource, object.GetNamespace(), append(r.Versions, version)
		if gone && !r.pinned {
			delete(o.records, object.GetUID())
		}
	})
	return nil
}
