package configlease

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/live/testbed"
)

// canaryKey is a check for a kind that nobody uses, whose message is new at each
// change. Argo loads all overrides together, so the message proves the rest live
// without a mark in the check under test.
const (
	canaryKey     = "resource.customizations.health." + testbed.CanaryKind
	canaryOpening = `return { status = "Healthy", message = "`
	canaryClosing = `" }`
	stockName     = "argohealth-stock-argocd-cm"
	proofTimeout  = 2 * time.Minute
)

// WithCanary returns data and a canary that has never been seen.
func WithCanary(data map[string]string) map[string]string {
	return overlay(data, map[string]string{canaryKey: canaryOpening + rand.Text() + canaryClosing})
}

// ConfigMap writes configurations to argocd-cm.
type ConfigMap struct {
	testbed *testbed.Testbed
	stock   map[string]string
}

// OpenConfigMap learns the release's own keys: those of a new argocd-cm that are not
// in installed. It keeps them in the cluster, for the later runs on a kept one.
func OpenConfigMap(ctx context.Context, tb *testbed.Testbed, installed map[string]string) (*ConfigMap, error) {
	client := tb.Kube.CoreV1().ConfigMaps(tb.ArgoNamespace)
	stock, err := client.Get(ctx, stockName, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		if stock, err = client.Get(ctx, argocm.ConfigMapName, metav1.GetOptions{}); err != nil {
			return nil, err
		}
		maps.DeleteFunc(stock.Data, func(key, _ string) bool { _, ours := installed[key]; return ours })
		stock, err = client.Create(ctx, &corev1.ConfigMap{
			Name: stockName, Data: stock.Data,
		}, metav1.CreateOptions{})
	}
	if err != nil {
		return nil, err
	}
	return &ConfigMap{tb, stock.Data}, nil
}

// Apply writes a configuration, and returns when the controller judges by it.
func (c *ConfigMap) Apply(ctx context.Context, config Config) error {
	ctx, cancel := context.WithTimeout(ctx, timeout.Scaled(proofTimeout))
	defer cancel()
	canary, err := c.Write(ctx, config)
	if err != nil || config.Broken != nil {
		return err
	}
	return c.awaitCanary(ctx, canary)
}

// Write makes argocd-cm hold a configuration and nothing else, and returns its canary's message.
func (c *ConfigMap) Write(ctx context.Context, config Config) (string, error) {
	if config.Setup.Kubectl {
		if err := c.patchAsAnOperator(ctx, config); err != nil {
			return "", err
		}
	}
	live, err := c.get(ctx)
	if err != nil {
		return "", err
	}
	wanted, canary := overlay(c.stock, config.Data), live.Data[canaryKey]
	delete(live.Data, canaryKey)
	if config.Setup.Kubectl && len(config.Setup.Set) == 0 && !maps.Equal(live.Data, wanted) {
		return "", errors.New("after kubectl patch, argocd-cm does not hold what `argohealth config` meant")
	}
	if canary == "" || !maps.Equal(live.Data, wanted) {
		live.Data = WithCanary(wanted)
		canary = live.Data[canaryKey]
		err = c.update(ctx, live)
	}
	return strings.TrimSuffix(strings.TrimPrefix(canary, canaryOpening), canaryClosing), err
}

// PodCheck reads the Pod check back from the cluster.
func (c *ConfigMap) PodCheck(ctx context.Context) (string, error) {
	live, err := c.get(ctx)
	if err != nil {
		return "", err
	}
	evaluator, err := evaluate.New(live.Data)
	if err != nil {
		return "", err
	}
	script, _, _ := evaluator.PodCheck()
	return script, nil
}

// HealthKeys reads back the keys that decide how Argo judges.
func (c *ConfigMap) HealthKeys(ctx context.Context) (map[string]string, error) {
	live, err := c.get(ctx)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(live.Data, func(key, _ string) bool {
		decides := strings.HasPrefix(key, argocm.LegacyKey) && !strings.Contains(key, ".ignore") ||
			key == argocm.TrackingKey
		return !decides || key == canaryKey
	})
	return live.Data, nil
}

func (c *ConfigMap) patchAsAnOperator(ctx context.Context, config Config) error {
	live, err := c.get(ctx)
	if err != nil {
		return err
	}
	live.Data = overlay(c.stock, config.Setup.Over)
	if err := c.update(ctx, live); err != nil {
		return err
	}
	patch, err := config.printed(ctx, live)
	if err != nil {
		return err
	}
	_, err = c.testbed.Cluster.Kubectl(ctx, bytes.NewReader(patch),
		"patch", "configmap", live.Name, "--namespace", live.Namespace, "--type", "merge", "--patch-file", "/dev/stdin")
	return err
}

// awaitCanary refreshes more than once, because a refresh can overtake the controller's watch of argocd-cm.
func (c *ConfigMap) awaitCanary(ctx context.Context, message string) error {
	pause := timeout.Scaled(20 * time.Millisecond)
	err := wait.PollUntilContextCancel(ctx, pause, true, func(ctx context.Context) (bool, error) {
		if _, err := c.testbed.Argo.Refresh(ctx, testbed.Fixtures); err != nil {
			return false, err
		}
		tree, err := c.testbed.Argo.Tree(ctx, testbed.Fixtures)
		if err != nil {
			return false, err
		}
		return slices.ContainsFunc(tree.Nodes, func(node v1alpha1.ResourceNode) bool {
			return node.Kind == testbed.CanaryKind && node.Health != nil && node.Health.Message == message
		}), nil
	})
	if err != nil {
		return fmt.Errorf("the controller did not take up the new argocd-cm: %w", err)
	}
	return nil
}

func (c *ConfigMap) get(ctx context.Context) (*corev1.ConfigMap, error) {
	return c.testbed.Kube.CoreV1().ConfigMaps(c.testbed.ArgoNamespace).Get(ctx, argocm.ConfigMapName,
		metav1.GetOptions{})
}

func (c *ConfigMap) update(ctx context.Context, changed *corev1.ConfigMap) error {
	_, err := c.testbed.Kube.CoreV1().ConfigMaps(c.testbed.ArgoNamespace).Update(ctx, changed, metav1.UpdateOptions{})
	return err
}

func overlay(base, top map[string]string) map[string]string {
	merged := map[string]string{}
	maps.Copy(merged, base)
	maps.Copy(merged, top)
	return merged
}
