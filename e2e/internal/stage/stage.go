// Package stage sets a cluster up for scenarios: the charts and policies, the
// Bridge under test, and the Application under which other objects appear.
package stage

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/e2e-framework/klient"

	"argohealth/e2e/internal/argoapi"
	"argohealth/e2e/internal/cluster"
	"argohealth/e2e/internal/exit"
	"argohealth/e2e/internal/observer"
)

// Each of these names an Application and its namespace.
const (
	Bridge   = "bridge"
	Fixtures = "fixtures"
)

// Reserves reports whether the stage needs a namespace for itself.
func Reserves(namespace string) bool {
	return namespace == Bridge || namespace == Fixtures || namespace == systemNamespace
}

// CanaryKind is the kind of an object in Fixtures that shows which configuration Argo has.
const CanaryKind = "PodTemplate"

// Pods is the resource that is always watched.
var Pods = corev1.SchemeGroupVersion.WithResource("pods")

// CommandLine runs argohealth in this process.
type CommandLine func(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) exit.Code

// Options is what a Stage is made from.
type Options struct {
	Cluster       *cluster.Cluster
	Framework     klient.Client
	ArgoNamespace string
	// PrivateDir is for files that only this run may read.
	PrivateDir  string
	CommandLine CommandLine
}

// Stage holds the clients of a cluster that is ready for scenarios.
type Stage struct {
	Options
	Kube     kubernetes.Interface
	Objects  client.Client
	Observer *observer.Observer
	Argo     *argoapi.Client

	registryHost string
}

// Open sets the stage while Argo CD starts. Its watches last as long as lifetime, and call abort if they break.
func Open(ctx, lifetime context.Context, abort context.CancelCauseFunc, options Options, bridge Chart) (*Stage, error) {
	s := &Stage{Options: options}
	config := s.Cluster.RESTConfig()
	objects, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	if s.Kube, err = kubernetes.NewForConfig(config); err != nil {
		return nil, err
	}
	s.Objects = s.Framework.Resources().GetControllerRuntimeClient()
	s.Observer = observer.New(lifetime, abort, objects)
	if err := s.Observer.Watch(Pods); err != nil {
		return nil, err
	}
	if err := s.installFixtures(ctx, bridge); err != nil {
		return nil, fmt.Errorf("installing the suite's fixtures: %w", err)
	}
	if err := s.Cluster.WaitArgo(ctx); err != nil {
		return nil, err
	}
	go s.wakeController(lifetime)
	return s, s.Observer.Watch(applications)
}

// Connect sets Argo. Deploy does not need it, so the two can run at once.
func (s *Stage) Connect(lifetime context.Context) (err error) {
	s.Argo, err = argoapi.Connect(lifetime, s.Cluster.RESTConfig(), s.Kube, s.ArgoNamespace, filepath.Dir(s.Cluster.Kubeconfig()))
	return err
}

// Output is what a run of argohealth gave.
type Output struct {
	Code           exit.Code
	Stdout, Stderr []byte
}

// Err is nil for exit code 0.
func (o Output) Err() error {
	if o.Code == exit.Conformant {
		return nil
	}
	return fmt.Errorf("exit %d from %s", o.Code, bytes.TrimSpace(o.Stderr))
}

// Argohealth runs one of our own commands as a user would.
func (s *Stage) Argohealth(ctx context.Context, args ...string) Output {
	var stdout, stderr bytes.Buffer
	code := s.CommandLine(ctx, args, bytes.NewReader(nil), &stdout, &stderr)
	return Output{code, stdout.Bytes(), stderr.Bytes()}
}
