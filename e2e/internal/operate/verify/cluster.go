package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/pager"

	"argohealth/e2e/internal/argo/argocm"
)

var applicationResource = v1alpha1.SchemeGroupVersion.WithResource("applications")

type kubeReader struct {
	core    corev1client.CoreV1Interface
	dynamic dynamic.Interface
}

func connect(config *rest.Config) (kubeReader, error) {
	config = rest.CopyConfig(config)
	config.QPS = -1 // requests go one at a time, so throttling would only add waits
	core, err := corev1client.NewForConfig(config)
	if err != nil {
		return kubeReader{}, fmt.Errorf("connect to the cluster: %w", err)
	}
	untyped, err := dynamic.NewForConfig(config)
	if err != nil {
		return kubeReader{}, fmt.Errorf("connect to the cluster: %w", err)
	}
	return kubeReader{core, untyped}, nil
}

func requestFailed(request string, err error) error {
	switch {
	case apierrors.IsForbidden(err):
		return fmt.Errorf("no permission to %s: %w", request, err)
	case apierrors.IsUnauthorized(err):
		return fmt.Errorf("the cluster does not accept the credentials: %w", err)
	}
	return fmt.Errorf("cannot reach the cluster to %s: %w", request, err)
}

func (c kubeReader) argoConfigMap(ctx context.Context, namespace string) (*corev1.ConfigMap, error) {
	configMap, err := c.core.ConfigMaps(namespace).Get(ctx, argocm.ConfigMapName, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, fmt.Errorf("no Argo CD in namespace %q: it has no ConfigMap %s; name Argo's namespace with -n",
			namespace, argocm.ConfigMapName)
	}
	if err != nil {
		return nil, requestFailed("get the ConfigMap "+argocm.ConfigMapName, err)
	}
	return configMap, nil
}

// pods lists a namespace by name; or, without one, the Pods of the whole cluster that could be workers.
func (c kubeReader) pods(ctx context.Context, namespace string) ([]*corev1.Pod, error) {
	var options metav1.ListOptions
	request := "list Pods"
	if namespace == metav1.NamespaceAll {
		options.FieldSelector = "spec.restartPolicy=" + string(corev1.RestartPolicyNever)
		request = "list Pods in every namespace (--bridge-namespace narrows it)"
	}
	var pods []*corev1.Pod
	err := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return c.core.Pods(namespace).List(ctx, options)
	}).EachListItem(ctx, options, func(item runtime.Object) error {
		pods = append(pods, item.(*corev1.Pod))
		return nil
	})
	if err != nil {
		return nil, requestFailed(request, err)
	}
	slices.SortFunc(pods, func(a, b *corev1.Pod) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return pods, nil
}

// application is the little that is read of one, so that any version of the resource decodes.
type application struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Destination struct {
			Namespace string `json:"namespace"`
			Server    string `json:"server"`
			Name      string `json:"name"`
		} `json:"destination"`
	} `json:"spec"`
	Status struct {
		ControllerNamespace string            `json:"controllerNamespace"`
		Sync                statusField       `json:"sync"`
		Health              statusField       `json:"health"`
		Resources           []managedResource `json:"resources"`
	} `json:"status"`
}

func (app application) isRemote() bool {
	to := app.Spec.Destination
	return to.Server != "" && !strings.HasPrefix(to.Server, v1alpha1.KubernetesInternalAPIServerAddr) ||
		to.Name != "" && to.Name != "in-cluster"
}

type statusField struct {
	Status string `json:"status"`
}

type managedResource struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

// applications returns those of this Argo CD that deploy to the destinations, or for nil to any. They are usually in
// its own namespace.
func (c kubeReader) applications(
	ctx context.Context, argoNamespace string, destinations map[string]bool,
) ([]application, error) {
	var found []application
	for _, namespace := range []string{argoNamespace, metav1.NamespaceAll} {
		err := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			return c.dynamic.Resource(applicationResource).Namespace(namespace).List(ctx, options)
		}).EachListItem(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
			var app application
			fields := item.(*unstructured.Unstructured).Object
			if err := runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &app); err != nil {
				return err
			}
			if (app.Namespace == argoNamespace || app.Status.ControllerNamespace == argoNamespace) &&
				(destinations == nil || app.deploys(destinations)) {
				found = append(found, app)
			}
			return nil
		})
		switch {
		case apierrors.IsNotFound(err):
			return nil, fmt.Errorf("no Argo CD in this cluster: it serves no Applications: %w", err)
		case apierrors.IsForbidden(err) && namespace == metav1.NamespaceAll:
		case err != nil:
			return nil, requestFailed("list Applications", err)
		case len(found) > 0:
			return found, nil
		}
	}
	return nil, nil
}
