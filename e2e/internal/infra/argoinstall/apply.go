package argoinstall

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

const concurrentRequests = 8

// Objects returns the installation for a namespace, the Namespace first, with config added to argocd-cm.
func (m Manifest) Objects(namespace string, config map[string]string) ([]*unstructured.Unstructured, error) {
	home := &unstructured.Unstructured{}
	home.SetAPIVersion("v1")
	home.SetKind("Namespace")
	home.SetName(namespace)
	objects := []*unstructured.Unstructured{home}
	for _, object := range m.objects {
		object = object.DeepCopy()
		if err := customise(object, namespace, config); err != nil {
			return nil, fmt.Errorf("%s %s: %w", object.GetKind(), object.GetName(), err)
		}
		objects = append(objects, object)
	}
	return objects, nil
}

func customise(object *unstructured.Unstructured, namespace string, config map[string]string) error {
	kind := object.GetKind()
	if kind != "CustomResourceDefinition" && !strings.HasPrefix(kind, "Cluster") {
		object.SetNamespace(namespace)
	}
	switch {
	case kind == "ClusterRoleBinding":
		subjects, _ := object.Object["subjects"].([]any)
		for _, subject := range subjects {
			if fields, ok := subject.(map[string]any); ok {
				fields["namespace"] = namespace
			}
		}
	case kind == "Secret" && object.GetName() == "argocd-redis":
		return unstructured.SetNestedField(object.Object, rand.Text(), "stringData", "auth")
	case kind == "ConfigMap" && object.GetName() == "argocd-cm":
		for key, value := range config {
			if err := unstructured.SetNestedField(object.Object, value, "data", key); err != nil {
				return err
			}
		}
	}
	return nil
}

// Apply applies the objects that Objects returned. Workloads go last, so that no Pod finds anything missing and backs
// off.
func Apply(ctx context.Context, config *rest.Config, objects []*unstructured.Unstructured) error {
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return err
	}
	var stages [3][]*unstructured.Unstructured
	for _, object := range objects {
		stage := 1
		if object.GetKind() == "Namespace" {
			stage = 0
		} else if slices.Contains([]string{"Deployment", "StatefulSet"}, object.GetKind()) {
			stage = 2
		}
		stages[stage] = append(stages[stage], object)
	}
	for _, stage := range stages {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(concurrentRequests)
		for _, object := range stage {
			group.Go(func() error {
				resource, _ := meta.UnsafeGuessKindToResource(object.GroupVersionKind())
				_, err := client.Resource(resource).Namespace(object.GetNamespace()).
					Apply(ctx, object.GetName(), object, metav1.ApplyOptions{FieldManager: "argohealth"})
				if err != nil {
					return fmt.Errorf("applying %s %s: %w", object.GetKind(), object.GetName(), err)
				}
				return nil
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}
