package driver

import (
	"context"
	"fmt"
	"slices"

	synccommon "github.com/argoproj/argo-cd/gitops-engine/pkg/sync/common"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"k8s.io/apimachinery/pkg/util/wait"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
)

func (r *Run) install(ctx context.Context, source scenario.Install) error {
	isBridge := source.Bridge != nil
	chart, podSecurity := testbed.Objects(source.Objects), ""
	if isBridge {
		chart, podSecurity = testbed.StandInFor(r.Workload, source.Bridge), testbed.Restricted
	}
	r.ownsApp = true
	if err := r.env.Testbed.CreateNamespace(ctx, r.id, podSecurity); err != nil {
		return err
	}
	if err := r.env.Testbed.Install(ctx, r.id, chart); err != nil || !isBridge {
		return err
	}
	return r.env.Testbed.AwaitHealthy(ctx, r.id)
}

func (r *Run) readApplication(ctx context.Context, step scenario.Step) (*scenario.Application, error) {
	name, refreshes := r.app(r.Workload.Namespace()), 1
	switch synccommon.OperationPhase(step.Application.Operation) {
	case synccommon.OperationRunning:
		// Each reconciliation makes the controller look at the sync again, which gives it the chance to end wrongly.
		refreshes = 2
	case synccommon.OperationSucceeded, synccommon.OperationFailed:
		if err := r.awaitSyncInCache(ctx, name); err != nil {
			return nil, err
		}
	default:
	}
	var app *v1alpha1.Application
	for range refreshes {
		var err error
		if app, err = r.env.Argo.Refresh(ctx, name); err != nil {
			return nil, err
		}
	}
	for _, condition := range app.Status.Conditions {
		if condition.IsError() {
			return nil, fmt.Errorf("the Application %s cannot be judged: %s", name, condition.Message)
		}
	}
	observed := &scenario.Application{Sync: string(app.Status.Sync.Status), Health: string(app.Status.Health.Status)}
	if operation := app.Status.OperationState; operation != nil {
		if slow := resourceThatTimedOut(operation); slow != nil {
			return nil, fmt.Errorf("the sync of %s cannot be judged, since Argo CD ran out of time on %s: %s",
				name, slow.Name, slow.Message)
		}
		observed.Operation = string(operation.Phase)
	}
	for _, resource := range app.Status.Resources {
		if resource.RequiresPruning {
			observed.Prunes = append(observed.Prunes, r.subjectNamed(resource.Kind, resource.Name))
		}
	}
	return observed, nil
}

// resourceThatTimedOut finds one that the API server was too slow to store, or a hook whose check missed Argo's time
// limit. Either fails the sync for good. The hook may be gone, so a stall cannot be told from a slow script.
func resourceThatTimedOut(operation *v1alpha1.OperationState) *v1alpha1.ResourceResult {
	if operation.SyncResult == nil {
		return nil
	}
	for _, result := range operation.SyncResult.Resources {
		if result.HookPhase == synccommon.OperationError && evaluate.MissedDeadline(result.Message) ||
			timeout.APIServerGaveUp(result.Message) {
			return result
		}
	}
	return nil
}

// awaitSyncInCache waits for the end of a sync, and for Argo's tree to have what it applied. The sync
// status comes from the same cache, and until then says OutOfSync however often it is refreshed.
func (r *Run) awaitSyncInCache(ctx context.Context, name string) error {
	app, err := r.env.Testbed.AwaitSyncEnd(ctx, name)
	if err != nil || !app.Status.OperationState.Phase.Successful() {
		return err
	}
	return wait.PollUntilContextCancel(ctx, rereadAfter, true, func(ctx context.Context) (bool, error) {
		if _, err := r.env.Argo.Refresh(ctx, name); err != nil {
			return false, err
		}
		tree, err := r.env.Argo.Tree(ctx, name)
		if err != nil {
			return false, err
		}
		return !slices.ContainsFunc(app.Status.OperationState.SyncResult.Resources,
			func(applied *v1alpha1.ResourceResult) bool {
				cached := slices.ContainsFunc(tree.Nodes, func(node v1alpha1.ResourceNode) bool {
					return node.Kind == applied.Kind && node.Name == applied.Name && node.ResourceVersion != ""
				})
				return applied.HookType == "" && applied.Status == synccommon.ResultCodeSynced && !cached
			}), nil
	})
}

func (r *Run) subjectNamed(kind, name string) string {
	for subjectName, s := range r.subjects {
		if s.object.GetKind() == kind && s.object.GetName() == name {
			return subjectName
		}
	}
	return kind + "/" + name
}

func (r *Run) diagnose(ctx context.Context, expected scenario.Verify) (*timeline.Diagnosis, error) {
	if expected.Tree {
		if err := r.env.Observer.Follow(ctx, r.tree(r.id)); err != nil {
			return nil, err
		}
	}
	return r.env.Testbed.Verify(ctx, r.id, r.Workload.Name, expected.Tree)
}
