package driver

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
)

// discoveryTimeout is how long a kind may take to be served after its CRD was created.
const discoveryTimeout = 20 * time.Second

func (r *Run) introduce(ctx context.Context, step scenario.Step) error {
	switch {
	case step.Take != nil:
		return nil // Step has taken it, since the wait for a turn has a limit of its own
	case step.Find != nil:
		return r.find(ctx, step.Subject, *step.Find)
	case step.Create != nil:
		return r.create(ctx, step, (&unstructured.Unstructured{Object: step.Create}).DeepCopy())
	}
	pod, err := r.basePod(step)
	if err != nil {
		return err
	}
	return r.create(ctx, step, pod)
}

func (r *Run) basePod(step scenario.Step) (*unstructured.Unstructured, error) {
	base, err := testbed.Fixture("pod.yaml")
	if err != nil {
		return nil, err
	}
	pod, change := base[0], step.Pod
	if step.Worker != nil {
		change = step.Worker
		pod.SetLabels(r.Workload.WorkerLabels(r.Role, r.id))
	}
	original, err := pod.MarshalJSON()
	if err != nil {
		return nil, err
	}
	patch, err := json.Marshal(change)
	if err != nil {
		return nil, err
	}
	patched, err := strategicpatch.StrategicMergePatch(original, patch, corev1.Pod{})
	if err != nil {
		return nil, err
	}
	return pod, pod.UnmarshalJSON(patched)
}

// create leaves a cluster-scoped object under its own name, and in place: other scenarios may share it.
func (r *Run) create(ctx context.Context, step scenario.Step, object *unstructured.Unstructured) error {
	mapping, err := r.watchKind(ctx, object.GroupVersionKind())
	if err != nil {
		return err
	}
	s := &subject{object: object, app: r.app(testbed.Fixtures)}
	if mapping.Scope.Name() == meta.RESTScopeNameRoot {
		err = r.env.Testbed.Apply(ctx, object, "")
	} else {
		s.disposable = true
		err = r.createInTree(ctx, step, s)
	}
	if err != nil {
		return err
	}
	r.subjects[step.Subject] = s
	r.env.Observer.Pin(s.uid())
	_, err = r.env.Observer.AwaitVersion(ctx, object)
	return err
}

// createInTree makes a ConfigMap of the Application the owner, as the orchestrator does. That puts the object in Argo's
// tree.
func (r *Run) createInTree(ctx context.Context, step scenario.Step, s *subject) error {
	s.object.SetNamespace(s.app)
	s.object.SetName(r.id + "-" + step.Subject)
	if !step.Ownerless {
		owner, err := r.env.Testbed.ConfigMapOf(ctx, s.app)
		if err != nil {
			return err
		}
		s.object.SetOwnerReferences([]metav1.OwnerReference{
			{APIVersion: "v1", Kind: "ConfigMap", Name: owner.Name, UID: owner.UID},
		})
	}
	err := r.env.Objects.Create(ctx, s.object, client.FieldValidation(metav1.FieldValidationStrict))
	if apierrors.IsAlreadyExists(err) {
		// The name is this run's own, so the API server stored an attempt that it said it had given up on. An
		// empty patch reads it back.
		return r.env.Objects.Patch(ctx, s.object, client.RawPatch(types.MergePatchType, []byte("{}")))
	}
	return err
}

func (r *Run) watchKind(ctx context.Context, kind schema.GroupVersionKind) (*meta.RESTMapping, error) {
	var mapping *meta.RESTMapping
	var unknown error
	err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, timeout.Scaled(discoveryTimeout), true,
		func(context.Context) (bool, error) {
			mapping, unknown = r.env.Objects.RESTMapper().RESTMapping(kind.GroupKind(), kind.Version)
			return unknown == nil, nil
		})
	if err != nil {
		return nil, cmp.Or(unknown, err)
	}
	return mapping, r.env.Observer.Watch(mapping.Resource)
}

func (r *Run) find(ctx context.Context, name string, find scenario.Find) error {
	mapping, err := r.watchKind(ctx, schema.FromAPIVersionAndKind(find.APIVersion, find.Kind))
	if err != nil {
		return err
	}
	app := r.app(testbed.Fixtures)
	namespace := app
	if mapping.Scope.Name() == meta.RESTScopeNameRoot {
		namespace = ""
	}
	err = r.env.Observer.Await(ctx, func() bool {
		return r.adopt(name, &subject{app: app}, r.env.Observer.Tracks(mapping.Resource, namespace),
			func(track timeline.Track) bool {
				return podstate.Matches(track.Latest().Object.Object["metadata"], map[string]any(find.Metadata))
			})
	})
	if err != nil {
		return fmt.Errorf("no such %s appeared: %w", find.Kind, err)
	}
	return nil
}

// adopt makes the oldest fitting object that no other scenario has the subject name.
func (r *Run) adopt(name string, s *subject, candidates []timeline.Track, fits func(timeline.Track) bool) bool {
	candidates = slices.DeleteFunc(candidates, func(track timeline.Track) bool { return !fits(track) })
	slices.SortFunc(candidates, func(a, b timeline.Track) int {
		return cmp.Compare(a.Versions[0].Revision, b.Versions[0].Revision)
	})
	for _, track := range candidates {
		if object := track.Latest().Object; r.env.Observer.Pin(object.GetUID()) {
			s.object, r.subjects[name] = object, s
			return true
		}
	}
	return false
}
