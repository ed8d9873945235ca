package testbed

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/pkg/sync/common"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/model/timeline"
)

// HeldAnnotation marks a Pod that a scenario is using. The orchestrator cannot delete such a Pod.
const HeldAnnotation = "argohealth/held"

// retryTime covers a registry, repo-server, CRD or webhook that is there but not served yet.
const retryTime = 30 * time.Second

var errNoManifests = errors.New("there is nothing to sync")

var applications = v1alpha1.SchemeGroupVersion.WithResource("applications")

// Install creates or changes the Application name, whose namespace has the same name, and starts a sync.
func (tb *Testbed) Install(ctx context.Context, name string, chart Chart) error {
	values, err := json.Marshal(chart.Values)
	if err != nil {
		return err
	}
	if chart.Repository == "" {
		chart.Repository = tb.registryHost
	}
	app := tb.application(name)
	app.Object["spec"], err = runtime.DefaultUnstructuredConverter.ToUnstructured(&v1alpha1.ApplicationSpec{
		Project:     "default",
		Destination: v1alpha1.ApplicationDestination{Server: v1alpha1.KubernetesInternalAPIServerAddr, Namespace: name},
		Source: &v1alpha1.ApplicationSource{
			RepoURL: chart.Repository, Chart: chart.Name, TargetRevision: chart.Version,
			Helm: &v1alpha1.ApplicationSourceHelm{Values: cmp.Or(chart.ValuesText, string(values))},
		},
	})
	if err != nil {
		return err
	}
	sync := &v1alpha1.SyncOperation{}
	if chart.Files != nil {
		// A large CRD does not fit in the annotation that applying on the client's side writes.
		sync.SyncOptions = v1alpha1.SyncOptions{synccommon.SyncOptionServerSideApply}
	}
	app.Object["operation"], err = runtime.DefaultUnstructuredConverter.ToUnstructured(&v1alpha1.Operation{
		InitiatedBy: v1alpha1.OperationInitiator{Username: "argohealth"}, Sync: sync,
	})
	if err != nil {
		return err
	}
	if err := tb.Apply(ctx, app, tb.ArgoNamespace); err != nil {
		return err
	}
	// From here on, the observer's copy of the Application is about this sync and not the last.
	_, err = tb.Observer.AwaitVersion(ctx, app)
	return err
}

// tooEarly matches a sync's failure on a custom resource whose CRD or webhook came with the same sync.
var tooEarly = regexp.MustCompile(`ensure CRDs are installed first|failed calling webhook|` +
	`could not find the requested resource|Make sure the ".*" CRD is installed`)

// isTransient reports whether a first sync failed for coming too early, or for a slow write.
func isTransient(err error) bool {
	return errors.Is(err, errNoManifests) || tooEarly.MatchString(err.Error()) || timeout.APIServerGaveUp(err.Error())
}

// installFirst is Install on a new cluster, where it repeats a sync after a transient failure. It waits for the sync.
func (tb *Testbed) installFirst(ctx context.Context, name string, chart Chart) error {
	var firstFailure time.Time
	return wait.PollUntilContextCancel(ctx, 200*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		if err := tb.Install(ctx, name, chart); err != nil {
			return false, err
		}
		err := tb.awaitSynced(ctx, name)
		if err == nil || !isTransient(err) {
			return true, err
		}
		firstFailure = cmp.Or(firstFailure, time.Now())
		if time.Since(firstFailure) > timeout.Scaled(retryTime) {
			return true, err
		}
		return false, nil
	})
}

// awaitApplication returns the Application once done is true of it.
func (tb *Testbed) awaitApplication(ctx context.Context, name string, done func(
	*v1alpha1.Application,
) bool) (*v1alpha1.Application, error) {
	var app *v1alpha1.Application
	var examined timeline.Revision
	var invalid error
	err := tb.Observer.Await(ctx, func() bool {
		latest, exists := tb.latestApplication(name)
		if !exists || latest.Revision == examined {
			return false
		}
		examined, app = latest.Revision, &v1alpha1.Application{}
		invalid = runtime.DefaultUnstructuredConverter.FromUnstructured(latest.Object.Object, app)
		return invalid != nil || done(app)
	})
	if err := errors.Join(err, invalid); err != nil {
		return nil, fmt.Errorf("waiting for the Application %s: %w", name, err)
	}
	return app, nil
}

// AwaitSyncEnd waits until the last sync that was asked for has succeeded or failed. One that could not even begin is
// an error.
func (tb *Testbed) AwaitSyncEnd(ctx context.Context, name string) (*v1alpha1.Application, error) {
	app, err := tb.awaitApplication(ctx, name, func(app *v1alpha1.Application) bool {
		return app.Operation == nil && app.Status.OperationState != nil && app.Status.OperationState.Phase.Completed()
	})
	if err == nil && app.Status.OperationState.Phase == synccommon.OperationError {
		return nil, fmt.Errorf("%w for %s: %s", errNoManifests, name, app.Status.OperationState.Message)
	}
	return app, err
}

// awaitSynced waits for the end of a sync that must succeed.
func (tb *Testbed) awaitSynced(ctx context.Context, name string) error {
	app, err := tb.AwaitSyncEnd(ctx, name)
	if err == nil && !app.Status.OperationState.Phase.Successful() {
		err = fmt.Errorf("the sync of %s failed: %s", name, app.Status.OperationState.Message)
	}
	return err
}

// AwaitHealthy waits for a sync to succeed, and then for the Application to be Synced and Healthy.
func (tb *Testbed) AwaitHealthy(ctx context.Context, name string) error {
	if err := tb.awaitSynced(ctx, name); err != nil {
		return err
	}
	// Until a refresh, Healthy may be about the orchestrator of before the sync.
	refreshed, err := tb.Argo.Refresh(ctx, name)
	if err != nil {
		return err
	}
	if _, err := tb.Observer.AwaitVersion(ctx, refreshed); err != nil {
		return err
	}
	_, err = tb.awaitApplication(ctx, name, func(app *v1alpha1.Application) bool {
		return app.Status.Sync.Status == v1alpha1.SyncStatusCodeSynced &&
			app.Status.Health.Status == health.HealthStatusHealthy
	})
	return err
}

// ConfigMapOf returns a ConfigMap that an Application manages, once its sync has ended.
func (tb *Testbed) ConfigMapOf(ctx context.Context, name string) (*corev1.ConfigMap, error) {
	app, err := tb.AwaitSyncEnd(ctx, name)
	if err != nil {
		return nil, err
	}
	for _, resource := range app.Status.OperationState.SyncResult.Resources {
		if resource.Kind == "ConfigMap" && resource.Group == "" && resource.Namespace == name {
			return tb.Kube.CoreV1().ConfigMaps(name).Get(ctx, resource.Name, metav1.GetOptions{})
		}
	}
	return nil, fmt.Errorf("the Application %s has no ConfigMap to own new objects", name)
}

// Uninstall deletes an Application and, as Argo's cascade does, what it manages.
func (tb *Testbed) Uninstall(ctx context.Context, name string) error {
	cascade := fmt.Appendf(nil, `{"metadata": {"finalizers": [%q]}}`, v1alpha1.ResourcesFinalizerName)
	if err := tb.Objects.Patch(ctx, tb.application(name), client.RawPatch(types.MergePatchType, cascade)); err != nil {
		return err
	}
	tb.Observer.Unfollow(name)
	return tb.Objects.Delete(ctx, tb.application(name))
}

// Discard deletes a scenario's Application and its namespace, without waiting.
func (tb *Testbed) Discard(ctx context.Context, name string) error {
	tb.Observer.Unfollow(name)
	return errors.Join(
		client.IgnoreNotFound(tb.Objects.Delete(ctx, tb.application(name))),
		client.IgnoreNotFound(tb.Objects.Delete(ctx, &corev1.Namespace{Name: name})))
}

func (tb *Testbed) clearLeftovers(ctx context.Context) error {
	var errs []error
	var pods []timeline.Track
	lasting := append(tb.namespaces(), Fixtures)
	for _, namespace := range lasting {
		pods = append(pods, tb.Observer.Tracks(Pods, namespace)...)
	}
	for _, track := range tb.Observer.Tracks(applications, tb.ArgoNamespace) {
		if name := track.Latest().Object.GetName(); !slices.Contains(lasting, name) {
			errs = append(errs, tb.Discard(ctx, name))
		}
	}
	for _, track := range pods {
		if pod := track.Latest().Pod; pod.Namespace == Fixtures || pod.Annotations[HeldAnnotation] != "" {
			errs = append(errs,
				client.IgnoreNotFound(tb.Objects.Delete(ctx, pod.DeepCopy(), client.GracePeriodSeconds(0))))
		}
	}
	return errors.Join(errs...)
}

func (tb *Testbed) syncedBefore(name string) bool {
	latest, exists := tb.latestApplication(name)
	return exists && syncPhase(latest.Object) == string(synccommon.OperationSucceeded)
}

func (tb *Testbed) latestApplication(name string) (timeline.Version, bool) {
	for _, track := range tb.Observer.Tracks(applications, tb.ArgoNamespace) {
		if track.Latest().Object.GetName() == name {
			return track.Latest(), true
		}
	}
	return timeline.Version{}, false
}

func (tb *Testbed) application(name string) *unstructured.Unstructured {
	app := &unstructured.Unstructured{}
	app.SetGroupVersionKind(v1alpha1.ApplicationSchemaGroupVersionKind)
	app.SetNamespace(tb.ArgoNamespace)
	app.SetName(name)
	return app
}
