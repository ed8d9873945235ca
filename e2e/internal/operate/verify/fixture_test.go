package verify

import (
	"context"
	"fmt"
	"maps"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"github.com/argoproj/argo-cd/v3/pkg/apiclient"
	applicationapi "github.com/argoproj/argo-cd/v3/pkg/apiclient/application"
	versionapi "github.com/argoproj/argo-cd/v3/pkg/apiclient/version"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	. "github.com/onsi/gomega"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	dynamicfake "k8s.io/client-go/dynamic/fake"
	"k8s.io/client-go/kubernetes/fake"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/conformance"
)

const token = "the-right-token"

// installation is a right one, until a test changes it.
type installation struct {
	examination
	settings     *corev1.ConfigMap
	pods         []*corev1.Pod
	applications []*v1alpha1.Application
	// prepare can add reactors to the fake cluster.
	prepare func(*fake.Clientset, *dynamicfake.FakeDynamicClient)
}

// offline runs the suite once for each check that these tests install.
var offline = conformance.Once(context.Background(), conformance.Options{Workloads: workload.Defaults()})

func newInstallation(g Gomega) *installation {
	data, err := argocm.Data(argocm.Options{})
	g.Expect(err).NotTo(HaveOccurred())
	orchestrator := newWorker("orchestrator", "orchestrator")
	delete(orchestrator.Labels, "bridge.worker_id")
	orchestrator.Spec.RestartPolicy, orchestrator.OwnerReferences[0].Kind = corev1.RestartPolicyAlways, "ReplicaSet"
	neighbour := newWorker("neighbour", "session")
	neighbour.Namespace = "another-bridge"
	crash(neighbour)
	return &installation{
		argoNamespace: "gitops", workerNamespace: "bridge", workloads: workload.Defaults(), oneCluster: true,
		treeLag: 200 * time.Millisecond,
		offline: offline,
		settings: &corev1.ConfigMap{
			Namespace: "gitops", Name: "argocd-cm", Labels: map[string]string{partOfLabel: "argocd"},
			Data: data,
		},
		pods: []*corev1.Pod{
			newWorker("session-1", "session"), newWorker("proxy-1", "proxy"), orchestrator, neighbour,
		},
		applications: []*v1alpha1.Application{
			newApplication("bridge", "bridge"), newApplication("another", "another-bridge"),
		},
		prepare: func(*fake.Clientset, *dynamicfake.FakeDynamicClient) {},
	}
}

func newWorker(name, role string) *corev1.Pod {
	probe := &corev1.Probe{}
	return &corev1.Pod{
		Namespace: "bridge", Name: name, UID: types.UID(name), ResourceVersion: "7",
		Labels:          workload.Default().Selector().Label(map[string]string{"bridge.role": role}),
		OwnerReferences: []metav1.OwnerReference{{Kind: "ConfigMap", Name: "bridge", UID: "config"}},
		Spec: corev1.PodSpec{
			RestartPolicy: corev1.RestartPolicyNever,
			Containers: []corev1.Container{
				{Name: "worker", StartupProbe: probe, ReadinessProbe: probe, LivenessProbe: probe},
			},
		},
		Status: corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{
			{Type: corev1.PodReady, Status: corev1.ConditionTrue},
		}},
	}
}

func crash(p *corev1.Pod) {
	p.Status = corev1.PodStatus{Phase: corev1.PodFailed, Message: "out of \x1b[2Jmemory"}
}

func newApplication(name, destination string) *v1alpha1.Application {
	app := &v1alpha1.Application{Namespace: "gitops", Name: name}
	app.Spec.Destination.Namespace = destination
	app.Status.Health.Status, app.Status.Sync.Status = health.HealthStatusHealthy, v1alpha1.SyncStatusCodeSynced
	app.Status.Resources = []v1alpha1.ResourceStatus{{Kind: "ConfigMap", Namespace: destination, Name: name}}
	return app
}

// add puts a changed copy of a ready worker in the namespace.
func (i *installation) add(change func(*corev1.Pod)) {
	p := newWorker(fmt.Sprint("added-", len(i.pods)), "session")
	change(p)
	i.pods = append(i.pods, p)
}

func (i *installation) set(data map[string]string) { maps.Copy(i.settings.Data, data) }

func (i *installation) diagnose(tb testing.TB) (Diagnosis, error) {
	g := NewWithT(tb)
	objects := []runtime.Object{i.settings}
	for _, p := range i.pods {
		objects = append(objects, p)
	}
	var applications []runtime.Object
	for _, app := range i.applications {
		applications = append(applications, app)
	}
	scheme := runtime.NewScheme()
	g.Expect(v1alpha1.AddToScheme(scheme)).To(Succeed())
	core, untyped := fake.NewSimpleClientset(objects...), dynamicfake.NewSimpleDynamicClient(scheme, applications...)
	i.prepare(core, untyped)
	i.cluster = kubeReader{core.CoreV1(), untyped}
	if i.workerCluster.core == nil {
		i.workerCluster = i.cluster
	}

	d, err := i.run(tb.Context())
	g.Expect(append(core.Actions(), untyped.Actions()...)).
		To(HaveEach(HaveField("GetVerb()", BeElementOf("get", "list"))))
	return d, err
}

func causes(d Diagnosis, err error) ([]Cause, error) {
	found := []Cause{}
	for _, finding := range d.Findings {
		found = append(found, finding.Cause)
	}
	return found, err
}

// treeServer serves the tree of one Application. Any other call, a refresh included, is an error.
type treeServer struct {
	applicationapi.UnimplementedApplicationServiceServer
	nodes func(read int) []v1alpha1.ResourceNode
	reads atomic.Int64
}

func (s *treeServer) Version(context.Context, *emptypb.Empty) (*versionapi.VersionMessage, error) {
	return &versionapi.VersionMessage{}, nil
}

func (s *treeServer) ResourceTree(
	ctx context.Context, query *applicationapi.ResourcesQuery,
) (*v1alpha1.ApplicationTree, error) {
	if sent := metadata.ValueFromIncomingContext(ctx, apiclient.MetaDataTokenKey); sent[0] != token {
		return nil, status.Errorf(codes.Unauthenticated, "invalid session %s", sent[0])
	}
	if query.GetApplicationName() != "bridge" {
		return nil, status.Error(codes.PermissionDenied, "permission denied")
	}
	owner := v1alpha1.ResourceNode{UID: "config"}
	return &v1alpha1.ApplicationTree{Nodes: append(s.nodes(int(s.reads.Add(1))), owner)}, nil
}

func (i *installation) serveTree(tb testing.TB, nodes func(read int) []v1alpha1.ResourceNode) {
	listener, err := new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:0")
	NewWithT(tb).Expect(err).NotTo(HaveOccurred())
	trees, server := &treeServer{nodes: nodes}, grpc.NewServer()
	applicationapi.RegisterApplicationServiceServer(server, trees)
	versionapi.RegisterVersionServiceServer(server, trees)
	go server.Serve(listener) //nolint:errcheck // it ends with Stop
	tb.Cleanup(server.Stop)
	// With an address, a token and no ConfigPath, Argo's client takes nothing from the machine.
	i.argo = &apiclient.ClientOptions{ServerAddr: listener.Addr().String(), AuthToken: token, PlainText: true}
}

func node(name, version string, status health.HealthStatusCode) v1alpha1.ResourceNode {
	return v1alpha1.ResourceNode{
		UID: name, ResourceVersion: version, Health: &v1alpha1.HealthStatus{Status: status}}
}

// showing is a tree with a right proxy, and these nodes.
func showing(nodes ...v1alpha1.ResourceNode) func(int) []v1alpha1.ResourceNode {
	return func(int) []v1alpha1.ResourceNode {
		return append([]v1alpha1.ResourceNode{node("proxy-1", "7", health.HealthStatusHealthy)}, nodes...)
	}
}
