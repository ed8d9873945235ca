package testbed

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	corev1apply "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/manifests"
)

const (
	systemNamespace = "argohealth"
	fieldOwner      = client.FieldOwner("argohealth")
)

// InstallFixtures installs the chart registry and the policies. It does not need Argo CD, which starts meanwhile.
func (tb *Testbed) InstallFixtures(ctx context.Context, bridge Chart) error {
	if !tb.Cluster.Reused || tb.awaitStartGate(ctx, 0) != nil {
		if err := tb.applyFixtures(ctx, bridge); err != nil {
			return err
		}
	}
	if err := tb.awaitRegistry(ctx); err != nil {
		return err
	}
	if err := tb.trustRegistry(ctx); err != nil {
		return err
	}
	return tb.awaitStartGate(ctx, time.Minute)
}

// applyFixtures ends with the policies, so a cluster on which they work has the rest too.
func (tb *Testbed) applyFixtures(ctx context.Context, bridge Chart) error {
	archives, err := ChartArchives()
	if err != nil {
		return err
	}
	if err := errors.Join(tb.CreateNamespace(ctx, systemNamespace, false), tb.CreateNamespace(ctx, Fixtures, false),
		tb.CreateNamespace(ctx, Bridge, bridge.Repository == "")); err != nil {
		return err
	}
	charts := corev1apply.ConfigMap("charts", systemNamespace).WithBinaryData(archives)
	if err := tb.Objects.Apply(ctx, charts, fieldOwner); err != nil {
		return err
	}
	for _, secret := range bridge.Secrets {
		// The API server's message can quote the Secret.
		if err := tb.Apply(ctx, secret.DeepCopy(), Bridge); err != nil {
			return fmt.Errorf("the API server refused the Secret %s: %s",
				secret.GetName(), apierrors.ReasonForError(err))
		}
	}
	for _, name := range []string{"registry.yaml", "reader.yaml", "policies.yaml"} {
		objects, err := Fixture(name)
		if err != nil {
			return err
		}
		for _, object := range objects {
			if err := tb.Apply(ctx, object, systemNamespace); err != nil {
				return err
			}
		}
	}
	return nil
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

// CreateNamespace also creates the default account, without which a Pod is refused.
func (tb *Testbed) CreateNamespace(ctx context.Context, name string, restricted bool) error {
	namespace := corev1apply.Namespace(name)
	if restricted {
		namespace.WithLabels(map[string]string{"pod-security.kubernetes.io/enforce": "restricted"})
	}
	if err := tb.Objects.Apply(ctx, namespace, fieldOwner); err != nil {
		return err
	}
	return client.IgnoreAlreadyExists(
		tb.Objects.Create(ctx, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: "default", Namespace: name}}))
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

// awaitStartGate tries dry runs, because nothing can be watched to learn that an admission policy has come into force.
func (tb *Testbed) awaitStartGate(ctx context.Context, timeout time.Duration) error {
	probe := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Name: "probe", Labels: map[string]string{podstate.ManagedByLabel: podstate.Orchestrator},
		},
		Spec: corev1.PodSpec{Containers: []corev1.Container{{
			Name:  "probe",
			Image: "probe",
			SecurityContext: &corev1.SecurityContext{
				RunAsNonRoot: new(true), AllowPrivilegeEscalation: new(false),
				Capabilities:   &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
				SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
			},
		}}},
	}
	deadline := time.Now().Add(timeout)
	return wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		admitted, err := tb.Kube.CoreV1().Pods(Bridge).
			Create(ctx, probe, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		if err == nil && len(admitted.Spec.SchedulingGates) > 0 {
			return true, nil
		}
		if time.Now().Before(deadline) {
			return false, nil
		}
		return false, errors.Join(errors.New("the policy that holds new workers is not in force"), err)
	})
}

// Deploy installs Bridge and the Fixtures Application, unless a kept cluster has them, and clears what a killed run
// left.
func (tb *Testbed) Deploy(ctx context.Context, bridge Chart) error {
	charts := map[string]Chart{Bridge: bridge, Fixtures: Objects([]scenario.Fragment{
		{"apiVersion": "v1", "kind": "ConfigMap", "metadata": metav1.ObjectMeta{Name: "owner"}},
		{
			"apiVersion": "v1",
			"kind":       CanaryKind,
			"metadata":   metav1.ObjectMeta{Name: "canary"},
			"template": corev1.PodTemplateSpec{
				Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "unused", Image: "unused"}}},
			},
		},
	})}
	group, ctx := errgroup.WithContext(ctx)
	for name, chart := range charts {
		group.Go(func() error {
			if tb.syncedBefore(name) {
				return nil
			}
			return tb.installFirst(ctx, name, chart)
		})
	}
	group.Go(func() error { return tb.clearLeftovers(ctx) })
	return group.Wait()
}
