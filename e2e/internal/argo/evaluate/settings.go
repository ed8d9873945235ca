package evaluate

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/v3/common"
	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	"github.com/argoproj/argo-cd/v3/util/settings"
	corev1 "k8s.io/api/core/v1"
	listersv1 "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
)

// parseOverrides runs Argo's settings manager on a ConfigMap in memory. The manager reads through two private listers,
// and waits 100 ms for informers to fill them unless they are there already.
func parseOverrides(data map[string]string) (argolua.ResourceHealthOverrides, error) {
	const namespace = "argocd"
	store := cache.NewIndexer(cache.MetaNamespaceKeyFunc, nil)
	if err := store.Add(&corev1.ConfigMap{
		Name: common.ArgoCDConfigMapName, Namespace: namespace, Data: data,
	}); err != nil {
		return nil, err
	}
	manager := settings.NewSettingsManager(context.Background(), nil, namespace)
	setPrivate(manager, "configmaps", listersv1.NewConfigMapLister(store))
	setPrivate(manager, "secrets", listersv1.NewSecretLister(store))
	return manager.GetResourceOverrides()
}

func setPrivate[T any](manager *settings.SettingsManager, name string, value T) {
	field := reflect.ValueOf(manager).Elem().FieldByName(name)
	reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Set(reflect.ValueOf(value))
}

// Refusal returns why one key of argocd-cm makes Argo CD refuse every override, or nil if it does not.
func Refusal(key, value string) error {
	if !strings.HasPrefix(key, "resource.") {
		return nil
	}
	_, err := parseOverrides(map[string]string{key: value})
	return err
}

// blameKey finds the first key that Argo refuses on its own, since Argo's error does not say.
func blameKey(data map[string]string, cause error) error {
	for _, key := range slices.Sorted(maps.Keys(data)) {
		if err := Refusal(key, data[key]); err != nil {
			return fmt.Errorf("key %s makes Argo CD refuse every override: %w", key, err)
		}
	}
	return fmt.Errorf("the settings make Argo CD refuse every override: %w", cause)
}
