package driver

import (
	"context"
	"syscall"

	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argohealth/e2e/internal/live/configlease"
	"argohealth/e2e/internal/live/observer"
	"argohealth/e2e/internal/live/obstacle"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/timeline"
)

// Environment is what all runs share.
type Environment struct {
	Objects  Objects
	Node     Node
	Testbed  Testbed
	Argo     observer.Argo
	Observer *observer.Observer
	Leases   *configlease.Scheduler

	ArgoVersion string
	Rules       podstate.Rules
	Strict      bool
	// StepLimit bounds a step, not counting its wait for a configuration, and a scenario's cleanup.
	StepLimit *StepLimit
}

// Objects writes to the API server. What is read comes from the Observer.
type Objects interface {
	client.Writer
	client.StatusClient
	RESTMapper() meta.RESTMapper
}

// Node reaches into running Pods.
type Node interface {
	Signal(ctx context.Context, containerID string, signal syscall.Signal) error
	Exec(ctx context.Context, pod *corev1.Pod, container string, command []string) error
	PortForward(ctx context.Context, pod *corev1.Pod, port int32) (address string, err error)
}

// Testbed manages Applications, each in the namespace of its name.
type Testbed interface {
	Install(ctx context.Context, name string, chart testbed.Chart) error
	AwaitSyncEnd(ctx context.Context, name string) (*v1alpha1.Application, error)
	AwaitHealthy(ctx context.Context, name string) error
	ConfigMapOf(ctx context.Context, name string) (*corev1.ConfigMap, error)
	CreateNamespace(ctx context.Context, name, podSecurity string) error
	Apply(ctx context.Context, object *unstructured.Unstructured, namespace string) error
	Obstacles(ctx context.Context, name string) []obstacle.Obstacle
	IsUp(name string) bool
	Verify(ctx context.Context, name, workload string, withTree bool) (*timeline.Diagnosis, error)
	Uninstall(ctx context.Context, name string) error
	Discard(ctx context.Context, name string) error
}
