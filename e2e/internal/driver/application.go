package driver

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/pkg/sync/common"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"k8s.io/apimachinery/pkg/util/wait"

	"argohealth/e2e/internal/exit"
	"argohealth/e2e/internal/scenario"
	"argohealth/e2e/internal/stage"
	"argohealth/e2e/internal/timeline"
	"argohealth/e2e/internal/verify"
)

func (r *Run) install(ctx context.Context, source scenario.Install) error {
	isBridge := source.Bridge != nil
	chart := stage.Objects(source.Objects)
	if isBridge {
		chart = stage.StandIn(source.Bridge)
	}
	r.ownsApp = true
	if err := r.cluster.CreateNamespace(ctx, r.id, isBridge); err != nil {
		return err
	}
	if err := r.cluster.Install(ctx, r.id, chart); err != nil || !isBridge {
		return err
	}
	if err := r.cluster.AwaitSynced(ctx, r.id); err != nil {
		return err
	}
	// Until a refresh, Healthy may be about the orchestrator of before the sync.
	refreshed, err := r.cluster.Argo.Refresh(ctx, r.id, v1alpha1.RefreshTypeNormal)
	if err != nil {
		return err
	}
	if _, err := r.awaitVersion(ctx, refreshed); err != nil {
		return err
	}
	_, err = r.cluster.AwaitApplication(ctx, r.id, func(app *v1alpha1.Application) bool {
		return app.Status.Sync.Status == v1alpha1.SyncStatusCodeSynced && app.Status.Health.Status == health.HealthStatusHealthy
	})
	return err
}

func (r *Run) readApplication(ctx context.Context, step scenario.Step) (*scenario.Application, error) {
	name, refreshes := r.app(stage.Bridge), 1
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
		if app, err = r.cluster.Argo.Refresh(ctx, name, v1alpha1.RefreshTypeNormal); err != nil {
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
		observed.Operation = string(operation.Phase)
	}
	for _, resource := range app.Status.Resources {
		if resource.RequiresPruning {
			observed.Prunes = append(observed.Prunes, r.subjectNamed(resource.Kind, resource.Name))
		}
	}
	return observed, nil
}

// awaitSyncInCache waits for the end of a sync, and for Argo's tree to have what it applied. The sync
// status comes from the same cache, and until then says OutOfSync however often it is refreshed.
func (r *Run) awaitSyncInCache(ctx context.Context, name string) error {
	app, err := r.cluster.AwaitSyncEnd(ctx, name)
	if err != nil || !app.Status.OperationState.Phase.Successful() {
		return err
	}
	return wait.PollUntilContextCancel(ctx, rereadAfter, true, func(ctx context.Context) (bool, error) {
		if _, err := r.cluster.Argo.Refresh(ctx, name, v1alpha1.RefreshTypeNormal); err != nil {
			return false, err
		}
		tree, err := r.cluster.Argo.Tree(ctx, name)
		if err != nil {
			return false, err
		}
		return !slices.ContainsFunc(app.Status.OperationState.SyncResult.Resources, func(applied *v1alpha1.ResourceResult) bool {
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
	kubeconfig, err := r.cluster.ReaderKubeconfig(ctx, r.id)
	if err != nil {
		return nil, err
	}
	args := []string{"verify", "--kubeconfig", kubeconfig, "-n", r.cluster.ArgoNamespace, "--bridge-namespace", r.id, "-o", "json"}
	if expected.Tree {
		if err := r.cluster.Observer.Follow(ctx, r.tree(r.id)); err != nil {
			return nil, err
		}
		args = append(args, "--server", r.cluster.Argo.Address, "--auth-token", r.cluster.Argo.Token, "--insecure")
	}
	output := r.cluster.Argohealth(ctx, args...)
	if output.Code != exit.Conformant && output.Code != exit.NotConformant {
		return nil, output.Err()
	}
	var diagnosis verify.Diagnosis
	if err := json.Unmarshal(output.Stdout, &diagnosis); err != nil {
		return nil, fmt.Errorf("reading the output of argohealth verify: %w", err)
	}
	observed := &timeline.Diagnosis{ExitCode: int(output.Code)}
	for _, finding := range diagnosis.Findings {
		observed.Causes = append(observed.Causes, string(finding.Cause))
	}
	return observed, nil
}
