// Package scriptedenv joins the scripted servers into what the driver runs on.
package scriptedenv

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"

	"argohealth/e2e/internal/live/configlease"
	"argohealth/e2e/internal/live/driver"
	"argohealth/e2e/internal/live/observer"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/test/scripted"
)

// Testbed has one Application, whose sync has ended. A call of anything else panics.
type Testbed struct{ driver.Testbed }

// ConfigMapOf returns the owner of new objects.
func (Testbed) ConfigMapOf(context.Context, string) (*corev1.ConfigMap, error) {
	return &corev1.ConfigMap{}, nil
}

// New returns an environment on the two servers. apply stands for a change of argocd-cm.
func New(
	lifetime context.Context, abort context.CancelCauseFunc, kube *scripted.Kube, argo *scripted.Argo,
	baseline configlease.Config, apply func(context.Context, configlease.Config) error,
) driver.Environment {
	return driver.Environment{
		Objects: kube, Testbed: Testbed{}, Argo: argo, Observer: observer.New(lifetime, abort, kube.Dynamic()),
		Leases:      configlease.NewScheduler(lifetime, abort, baseline, apply),
		ArgoVersion: "v3.5.2", Rules: workload.Defaults().Rules(), StepLimit: driver.NewStepLimit(time.Minute),
	}
}
