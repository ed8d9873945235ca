// Package testbed sets a cluster up for scenarios: the charts and policies, the
// workloads under test, and the Application under which other objects appear.
package testbed

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/e2e-framework/klient"

	"argohealth/e2e/internal/argo/argoapi"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/cluster"
	"argohealth/e2e/internal/live/observer"
	"argohealth/e2e/internal/offline/conformance"
)

// Fixtures names the Application under which scenarios' own objects appear, and its namespace.
const Fixtures = "fixtures"

// Reserves reports whether the testbed needs a namespace for itself.
func Reserves(namespace string) bool {
	return namespace == Fixtures || namespace == systemNamespace
}

// CanaryKind is the kind of an object in Fixtures that shows which configuration Argo has.
const CanaryKind = "PodTemplate"

// Pods is the resource that is always watched.
var Pods = corev1.SchemeGroupVersion.WithResource("pods")

// Testbed holds the clients of a cluster that is being readied for scenarios.
type Testbed struct {
	Plan
	Cluster       *cluster.Cluster
	ArgoNamespace string
	Kube          kubernetes.Interface
	Objects       client.Client
	Observer      *observer.Observer
	Argo          *argoapi.Client
	// Offline spares each Verify from judging the same check again.
	Offline conformance.Judge
	// Log is told what a long wait is for.
	Log *progress.Log

	registryHost string
}

// New connects to a cluster. Its watches last as long as lifetime, and call abort if they break.
func New(
	lifetime context.Context, abort context.CancelCauseFunc, on *cluster.Cluster, argoNamespace string,
) (*Testbed, error) {
	objects, dynamicErr := dynamic.NewForConfig(on.RESTConfig())
	kube, typedErr := kubernetes.NewForConfig(on.RESTConfig())
	framework, err := klient.New(on.RESTConfig())
	if err := errors.Join(dynamicErr, typedErr, err); err != nil {
		return nil, err
	}
	tb := &Testbed{
		Cluster: on, ArgoNamespace: argoNamespace, Kube: kube,
		Objects:  framework.Resources().GetControllerRuntimeClient(),
		Observer: observer.New(lifetime, abort, objects),
	}
	return tb, tb.Observer.Watch(Pods)
}

// WatchApplications needs Argo's resources to be served.
func (tb *Testbed) WatchApplications(lifetime context.Context) error {
	go tb.wakeController(lifetime)
	return tb.Observer.Watch(applications)
}

// LogIn sets Argo. Deploy does not need it, so the two can run at once.
func (tb *Testbed) LogIn(lifetime context.Context) (err error) {
	tb.Argo, err = argoapi.Connect(lifetime, tb.Cluster.PortForward, tb.Kube, tb.ArgoNamespace, tb.Cluster.Claim.Dir)
	return err
}
