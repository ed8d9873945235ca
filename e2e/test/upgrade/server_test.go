//go:build e2e

package upgrade_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"

	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/infra/cluster"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/workload"
)

const (
	argoNamespace = "argocd"
	// serverTimeout covers all that is done on a cluster once it has booted.
	serverTimeout = 15 * time.Minute
)

// server is a real Argo CD on a cluster of its own.
type server struct {
	*testbed.Testbed
	g       *WithT
	ctx     context.Context
	objects dynamic.Interface
	owner   *corev1.ConfigMap
	created []*unstructured.Unstructured
}

// sighting is what a server showed for exactly these versions of objects.
type sighting struct {
	objects []*unstructured.Unstructured
	shown   map[identity]health.HealthStatus
	// at is when the last of them came to its state.
	at time.Time
}

type identity struct{ kind, name string }

func identify(object *unstructured.Unstructured) identity {
	return identity{argolua.GetConfigMapKey(object.GroupVersionKind()), object.GetName()}
}

// ask boots a release, and returns what it shows for the objects and for those of createControlled.
func ask(t *testing.T, version string, config map[string]string, objects []*unstructured.Unstructured) sighting {
	g, log := NewWithT(t), progress.New(t.Output())
	lifetime, abort := context.WithCancelCause(interrupted)
	defer abort(nil)
	provider := cluster.New(cluster.Request{
		ArgoVersion: version, Images: *imagesFlag,
		ArgoNamespace: argoNamespace, ArgoConfig: config,
	}, log)
	g.Expect(provider.Create(lifetime)).Error().NotTo(HaveOccurred())
	defer func() {
		abort(nil)
		g.Expect(provider.Destroy(context.Background())).To(Succeed())
	}()
	ctx, cancel := context.WithTimeout(lifetime, timeout.Scaled(serverTimeout))
	defer cancel()

	tb, err := testbed.New(lifetime, abort, provider, argoNamespace)
	g.Expect(err).NotTo(HaveOccurred())
	tb.Log, tb.Builds = log, []testbed.Build{{Workload: workload.Default(), Chart: testbed.StandIn(nil)}}
	s := &server{Testbed: tb, g: g, ctx: ctx, objects: dynamic.NewForConfigOrDie(provider.RESTConfig())}
	g.Expect(tb.InstallFixtures(ctx)).To(Succeed())
	// Before Argo has an Application, or it would look at the whole API anew for each.
	s.defineKinds(objects)
	g.Expect(provider.WaitArgo(ctx)).To(Succeed())
	g.Expect(tb.WatchApplications(lifetime)).To(Succeed())
	g.Expect(tb.LogIn(lifetime)).To(Succeed())
	g.Expect(tb.Argo.Version).To(HavePrefix(version))
	g.Expect(tb.Deploy(ctx)).To(Succeed())
	s.owner, err = tb.ConfigMapOf(ctx, testbed.Fixtures)
	g.Expect(err).NotTo(HaveOccurred())

	for _, object := range objects {
		created := s.create(asNew(object))
		if isDeleted(object) {
			g.Expect(s.client(created).Delete(ctx, created.GetName(), metav1.DeleteOptions{})).To(Succeed())
		}
	}
	s.createControlled()
	return s.read(time.Now())
}

func resourceOf(object *unstructured.Unstructured) schema.GroupVersionResource {
	plural, _ := meta.UnsafeGuessKindToResource(object.GroupVersionKind())
	return plural
}

func (s *server) client(object *unstructured.Unstructured) dynamic.ResourceInterface {
	return s.objects.Resource(resourceOf(object)).Namespace(testbed.Fixtures)
}

// defineKinds gives each custom kind a CRD that takes anything, its status included.
func (s *server) defineKinds(objects []*unstructured.Unstructured) {
	anything := &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)}
	definitions := map[string]*apiextensionsv1.CustomResourceDefinition{}
	for _, object := range objects {
		if !canBeDefined(object) {
			continue
		}
		resource := resourceOf(object)
		name := resource.GroupResource().String()
		if definitions[name] == nil {
			definitions[name] = &apiextensionsv1.CustomResourceDefinition{
				APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition",
				Name: name, Annotations: map[string]string{apiextensionsv1.KubeAPIApprovedAnnotation: "unapproved"},
				Spec: apiextensionsv1.CustomResourceDefinitionSpec{
					Group: resource.Group, Scope: apiextensionsv1.NamespaceScoped,
					Names: apiextensionsv1.CustomResourceDefinitionNames{
						Kind: object.GetKind(), Plural: resource.Resource,
					},
					Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
						Name: resource.Version, Served: true, Storage: true,
						Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: anything},
					}},
				},
			}
		}
		// Argo watches one version of a kind, so that is the one that it judges.
		object.SetAPIVersion(resource.Group + "/" + definitions[name].Spec.Versions[0].Name)
	}
	var created []*unstructured.Unstructured
	for _, definition := range definitions {
		crd := s.unstructured(definition)
		crd, err := s.objects.Resource(resourceOf(crd)).Create(s.ctx, crd, metav1.CreateOptions{})
		s.g.Expect(err).NotTo(HaveOccurred())
		created = append(created, crd)
	}
	for _, crd := range created {
		s.awaitCondition(crd, "Established", "True")
	}
}

func (s *server) unstructured(typed runtime.Object) *unstructured.Unstructured {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	s.g.Expect(err).NotTo(HaveOccurred())
	return &unstructured.Unstructured{Object: fields}
}

// create puts an object in the tree of the Application.
func (s *server) create(object *unstructured.Unstructured) *unstructured.Unstructured {
	object.SetOwnerReferences([]metav1.OwnerReference{
		{APIVersion: "v1", Kind: "ConfigMap", Name: s.owner.Name, UID: s.owner.UID},
	})
	created, err := s.client(object).Create(s.ctx, object, metav1.CreateOptions{})
	s.g.Expect(err).NotTo(HaveOccurred())
	s.created = append(s.created, created)
	return created
}

func (s *server) awaitCondition(object *unstructured.Unstructured, conditionType, status string) {
	s.g.Expect(s.Observer.Watch(resourceOf(object))).To(Succeed())
	s.g.Expect(s.Observer.Await(s.ctx, func() bool {
		track := s.Observer.Track(object.GetUID())
		if len(track.Versions) == 0 {
			return false
		}
		conditions, _, _ := unstructured.NestedSlice(track.Latest().Object.Object, "status", "conditions")
		return slices.ContainsFunc(conditions, func(condition any) bool {
			fields, _ := condition.(map[string]any)
			return fields["type"] == conditionType && fields["status"] == status
		})
	})).To(Succeed(), "%v never had %s=%s", identify(object), conditionType, status)
}

// read returns once Argo's tree has the very version of each object that the API server has.
func (s *server) read(at time.Time) sighting {
	seen := sighting{objects: slices.Clone(s.created), shown: map[identity]health.HealthStatus{}, at: at}
	var behind []string
	err := wait.PollUntilContextCancel(s.ctx, 200*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		s.g.Expect(s.Argo.Refresh(ctx, testbed.Fixtures)).Error().NotTo(HaveOccurred(), "behind: %v", behind)
		tree, err := s.Argo.Tree(ctx, testbed.Fixtures)
		s.g.Expect(err).NotTo(HaveOccurred())
		nodes := map[types.UID]v1alpha1.ResourceNode{}
		for _, node := range tree.Nodes {
			nodes[types.UID(node.UID)] = node
		}
		behind = nil
		for i, object := range seen.objects {
			if _, done := seen.shown[identify(object)]; done {
				continue
			}
			object, err = s.client(object).Get(ctx, object.GetName(), metav1.GetOptions{})
			s.g.Expect(err).NotTo(HaveOccurred())
			node := nodes[object.GetUID()]
			if node.ResourceVersion != object.GetResourceVersion() {
				behind = append(behind, object.GetKind()+"/"+object.GetName())
				continue
			}
			var shown health.HealthStatus
			if node.Health != nil {
				shown.Status, shown.Message = node.Health.Status, node.Health.Message
			}
			seen.objects[i], seen.shown[identify(object)] = object, shown
		}
		return len(behind) == 0, nil
	})
	s.g.Expect(err).NotTo(HaveOccurred(), "Argo CD never showed %s", strings.Join(behind, ", "))
	return seen
}
