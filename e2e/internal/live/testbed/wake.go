package testbed

import (
	"context"
	"fmt"
	"time"

	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argohealth/e2e/internal/base/timeout"
)

const wakeAfter = 2 * time.Second

// wakeController touches each Application whose request has gone unanswered.
//
// The controller copies the answer to each of its own patches into its informer.
// That copy can overwrite a newer version which asked for a sync or a refresh,
// and the request then lies unseen until the Application next changes.
func (tb *Testbed) wakeController(lifetime context.Context) {
	wait.UntilWithContext(lifetime, func(ctx context.Context) {
		for _, track := range tb.Observer.Tracks(applications, tb.ArgoNamespace) {
			latest := track.Latest()
			if awaitsController(latest.Object) && time.Since(latest.At) > timeout.Scaled(wakeAfter) {
				touch := fmt.Appendf(nil, `{"metadata": {"annotations": {"argohealth/woken-at": "%d"}}}`,
					latest.Revision)
				// Whoever waits for the answer reports an API server that has gone away.
				_ = tb.Objects.Patch(ctx, tb.application(latest.Object.GetName()),
					client.RawPatch(types.MergePatchType, touch))
			}
		}
	}, wakeAfter/4)
}

func awaitsController(app *unstructured.Unstructured) bool {
	_, refreshAsked := app.GetAnnotations()[v1alpha1.AnnotationKeyRefresh]
	return refreshAsked || app.Object["operation"] != nil && syncPhase(app) != "Running" ||
		app.GetDeletionTimestamp() != nil
}

func syncPhase(app *unstructured.Unstructured) string {
	phase, _, _ := unstructured.NestedString(app.Object, "status", "operationState", "phase")
	return phase
}
