package evaluate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/v3/common"
	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	"github.com/argoproj/argo-cd/v3/util/settings"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/fake"
)

// parseOverrides runs Argo's settings manager, which reads only from a cluster, over one held in memory.
func parseOverrides(data map[string]string) (argolua.ResourceHealthOverrides, error) {
	const namespace = "argocd"
	cluster := fake.NewSimpleClientset(&corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{
			Name:      common.ArgoCDConfigMapName,
			Namespace: namespace,
			Labels:    map[string]string{"app.kubernetes.io/part-of": "argocd"},
		},
		Data: data,
	})
	ctx, stopInformers := context.WithCancel(context.Background())
	defer stopInformers()
	return settings.NewSettingsManager(ctx, cluster, namespace).GetResourceOverrides()
}

// blameKey finds the first key that Argo refuses on its own, since Argo's error does not say.
func blameKey(data map[string]string, cause error) error {
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(data)), func(key string) bool {
		return !strings.HasPrefix(key, "resource.")
	})
	// Each parse mostly waits for an informer, so many run at once, on ever smaller parts.
	const ways = 32
	for len(keys) > 0 {
		parts := slices.Collect(slices.Chunk(keys, (len(keys)+ways-1)/ways))
		errs := make([]error, len(parts))
		var group errgroup.Group
		for i, part := range parts {
			group.Go(func() error {
				subset := make(map[string]string, len(part))
				for _, key := range part {
					subset[key] = data[key]
				}
				_, errs[i] = parseOverrides(subset)
				return errs[i]
			})
		}
		if group.Wait() == nil {
			break
		}
		broken := slices.IndexFunc(errs, func(err error) bool { return err != nil })
		if keys = parts[broken]; len(keys) == 1 {
			return fmt.Errorf("key %s makes Argo CD refuse every override: %w", keys[0], errs[broken])
		}
	}
	return fmt.Errorf("the settings make Argo CD refuse every override: %w", cause)
}
