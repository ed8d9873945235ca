package testbed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	corev1apply "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/infra/node"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/manifests"
)

const (
	systemNamespace = "argohealth"
	// nodeDir holds the charts and the volumes on the node.
	nodeDir = "/var/lib/argohealth"
	// Restricted is the Pod Security level of a workload that names none.
	Restricted = "restricted"
	fieldOwner = client.FieldOwner("argohealth")
)

// InstallFixtures installs the chart registry and the policies. It does not need Argo CD, which starts meanwhile.
func (tb *Testbed) InstallFixtures(ctx context.Context) error {
	if !tb.Cluster.Reused || tb.awaitStartGates(ctx, 0) != nil {
		if err := tb.applyFixtures(ctx); err != nil {
			return err
		}
	}
	if err := tb.awaitRegistry(ctx); err != nil {
		return err
	}
	if err := tb.trustRegistry(ctx); err != nil {
		return err
	}
	return tb.awaitStartGates(ctx, timeout.Scaled(time.Minute))
}

// applyFixtures ends with the start gates, so a cluster on which they work has the rest too.
func (tb *Testbed) applyFixtures(ctx context.Context) error {
	if err := errors.Join(StoreCharts(ctx, tb.Cluster.Node, tb.Builds...),
		tb.CreateNamespace(ctx, systemNamespace, ""), tb.CreateNamespace(ctx, Fixtures, "")); err != nil {
		return err
	}
	names := []string{"registry.yaml", "reader.yaml", "hold-finished.yaml", "hold-new.yaml"}
	if tb.LoadsImages {
		names = append(names, "use-loaded-images.yaml")
	}
	for _, name := range names {
		if err := tb.applyFixture(ctx, name, systemNamespace); err != nil {
			return err
		}
	}
	for _, build := range tb.Builds {
		if err := tb.prepareNamespace(ctx, build); err != nil {
			return err
		}
	}
	return nil
}

// StoreCharts puts the suite's charts and the builds' where the Pod of registry.yaml serves them from.
func StoreCharts(ctx context.Context, on *node.Node, builds ...Build) error {
	archives, err := chartArchives(builds...)
	if err != nil {
		return err
	}
	charts, err := archives.Pack("charts")
	if err != nil {
		return err
	}
	return on.Extract(ctx, nodeDir, charts)
}

func (tb *Testbed) applyFixture(ctx context.Context, name, namespace string) error {
	objects, err := Fixture(name)
	for _, object := range objects {
		err = errors.Join(err, tb.Apply(ctx, object, namespace))
	}
	return err
}

func (tb *Testbed) prepareNamespace(ctx context.Context, build Build) error {
	if err := tb.CreateNamespace(ctx, build.Namespace(), cmp.Or(build.Install.PodSecurity, Restricted)); err != nil {
		return err
	}
	for _, secret := range build.Chart.Secrets {
		// The API server's message can quote the Secret.
		if err := tb.Apply(ctx, secret.DeepCopy(), build.Namespace()); err != nil {
			return fmt.Errorf("the API server refused the Secret %s: %s",
				secret.GetName(), apierrors.ReasonForError(err))
		}
	}
	return tb.bindStartGate(ctx, build)
}

// Fixture returns the objects in a file of manifests/fixtures.
func Fixture(name string) ([]*unstructured.Unstructured, error) {
	text, err := manifests.Files.ReadFile("fixtures/" + name)
	if err != nil {
		return nil, err
	}
	return DecodeObjects(name, text)
}

// DecodeObjects returns each YAML document as an object.
func DecodeObjects(file string, text []byte) ([]*unstructured.Unstructured, error) {
	fragments, err := scenario.DecodeFragments(file, text)
	objects := make([]*unstructured.Unstructured, len(fragments))
	for i, fragment := range fragments {
		objects[i] = &unstructured.Unstructured{Object: fragment}
	}
	return objects, err
}

// Apply applies an object on the server's side. namespace is for an object that needs one and has none.
func (tb *Testbed) Apply(ctx context.Context, object *unstructured.Unstructured, namespace string) error {
	if object.GetNamespace() == "" {
		object.SetNamespace(namespace)
	}
	return tb.Objects.Apply(ctx, client.ApplyConfigurationFromUnstructured(object), fieldOwner, client.ForceOwnership)
}

// CreateNamespace enforces a Pod Security level, if one is given. It also creates the default account, without which a
// Pod is refused, and a default CPU request.
func (tb *Testbed) CreateNamespace(ctx context.Context, name, podSecurity string) error {
	namespace := corev1apply.Namespace(name)
	if podSecurity != "" {
		namespace.WithLabels(map[string]string{"pod-security.kubernetes.io/enforce": podSecurity})
	}
	if err := tb.Objects.Apply(ctx, namespace, fieldOwner); err != nil {
		return err
	}
	return errors.Join(tb.applyFixture(ctx, "cpu-request.yaml", name),
		client.IgnoreAlreadyExists(tb.Objects.Create(ctx, &corev1.ServiceAccount{Name: "default", Namespace: name})))
}

// awaitRegistry notes the Pod's own address, which works before DNS and kube-proxy know its Service.
func (tb *Testbed) awaitRegistry(ctx context.Context) error {
	err := tb.Observer.Await(ctx, func() bool {
		for _, track := range tb.Observer.Tracks(Pods, systemNamespace) {
			if pod := track.Latest().Pod; podstate.Holds(podstate.Ready, pod) && pod.Status.PodIP != "" {
				tb.registryHost = net.JoinHostPort(pod.Status.PodIP, "8443") + "/charts"
			}
		}
		return tb.registryHost != ""
	})
	if err != nil {
		return fmt.Errorf("waiting for the chart registry: %w", err)
	}
	return nil
}

// trustRegistry has Argo accept the registry's self-signed certificate.
func (tb *Testbed) trustRegistry(ctx context.Context) error {
	return tb.Objects.Apply(ctx, corev1apply.Secret("argohealth-charts", tb.ArgoNamespace).
		WithLabels(map[string]string{"argocd.argoproj.io/secret-type": "repository"}).
		WithStringData(map[string]string{
			"type": "helm", "name": "argohealth-charts", "url": tb.registryHost, "enableOCI": "true",
			"insecure": "true",
		}), fieldOwner)
}
