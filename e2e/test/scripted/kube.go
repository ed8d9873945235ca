// Package scripted plays the API server and argocd-server for tests of the concurrent code that have no cluster.
// Each does only what its test says, when it says so. The live suite never uses them.
package scripted

import (
	"context"
	"strconv"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argohealth/e2e/internal/model/podstate"
)

// Kube is an API server that serves one kind.
type Kube struct {
	client.Writer
	client.StatusClient
	// OnCreate, if set, runs after each Create.
	OnCreate func(name string)

	mu       sync.Mutex
	revision int
	objects  map[string]*unstructured.Unstructured
	events   chan watch.Event
}

// NewKube returns a server that holds nothing.
func NewKube() *Kube {
	return &Kube{revision: 1, objects: map[string]*unstructured.Unstructured{}, events: make(chan watch.Event, 100)}
}

// Dynamic returns the client that an observer watches with.
func (k *Kube) Dynamic() dynamic.Interface { return source{events: k.events} }

// Put stores a new version of an object, and returns it.
func (k *Kube) Put(object *unstructured.Unstructured) *unstructured.Unstructured {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.revision++
	object.SetUID(types.UID(object.GetName()))
	object.SetResourceVersion(strconv.Itoa(k.revision))
	k.objects[object.GetName()] = object.DeepCopy()
	k.events <- watch.Event{Type: watch.Modified, Object: object.DeepCopy()}
	return object
}

// Get returns a copy of the latest version of an object, or nil.
func (k *Kube) Get(name string) *unstructured.Unstructured {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.objects[name].DeepCopy()
}

// SetStatus stores the version of a Pod that has one container in this phase.
func (k *Kube) SetStatus(name string, phase corev1.PodPhase, ready corev1.ConditionStatus) *unstructured.Unstructured {
	state := map[corev1.PodPhase]corev1.ContainerState{
		corev1.PodRunning:   {Running: &corev1.ContainerStateRunning{}},
		corev1.PodSucceeded: {Terminated: &corev1.ContainerStateTerminated{}},
		corev1.PodFailed:    {Terminated: &corev1.ContainerStateTerminated{ExitCode: 1}},
	}[phase]
	pod := k.Get(name)
	pod.Object["status"] = podstate.Unstructured(&corev1.Pod{Status: corev1.PodStatus{
		Phase:             phase,
		Conditions:        []corev1.PodCondition{{Type: corev1.PodReady, Status: ready}},
		ContainerStatuses: []corev1.ContainerStatus{{Name: "main", State: state}},
	}}).Object["status"]
	return k.Put(pod)
}

// Expire ends the watch as the API server does when it no longer has the versions to resume from.
func (k *Kube) Expire() {
	k.events <- watch.Event{
		Type: watch.Error, Object: &apierrors.NewResourceExpired("too old resource version").ErrStatus,
	}
}

// Create stores an object.
func (k *Kube) Create(_ context.Context, object client.Object, _ ...client.CreateOption) error {
	k.Put(object.(*unstructured.Unstructured))
	if k.OnCreate != nil {
		k.OnCreate(object.GetName())
	}
	return nil
}

// Patch stores a new version, and leaves its fields as they were.
func (k *Kube) Patch(_ context.Context, object client.Object, _ client.Patch, _ ...client.PatchOption) error {
	stored := k.Put(k.Get(object.GetName()))
	object.SetUID(stored.GetUID())
	object.SetResourceVersion(stored.GetResourceVersion())
	return nil
}

// Delete forgets an object.
func (k *Kube) Delete(_ context.Context, object client.Object, _ ...client.DeleteOption) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	delete(k.objects, object.GetName())
	return nil
}

// RESTMapper knows Pods.
func (k *Kube) RESTMapper() meta.RESTMapper {
	mapper := meta.NewDefaultRESTMapper(nil)
	mapper.Add(corev1.SchemeGroupVersion.WithKind("Pod"), meta.RESTScopeNamespace)
	return mapper
}

type source struct {
	dynamic.NamespaceableResourceInterface
	events chan watch.Event
}

func (s source) Resource(schema.GroupVersionResource) dynamic.NamespaceableResourceInterface {
	return s
}

func (s source) List(context.Context, metav1.ListOptions) (*unstructured.UnstructuredList, error) {
	list := &unstructured.UnstructuredList{}
	list.SetResourceVersion("1")
	return list, nil
}

func (s source) Watch(context.Context, metav1.ListOptions) (watch.Interface, error) {
	return watch.NewProxyWatcher(s.events), nil
}
