package cluster

import (
	"context"
	"errors"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/e2e-framework/klient"
	"sigs.k8s.io/e2e-framework/support"

	"argohealth/e2e/internal/infra/engine"
)

// A Cluster is e2e-framework's provider. The framework's own would run whichever kind is on PATH, edit the user's
// kubeconfig, and adopt any cluster of the same name. Name, version and configuration come from the Request alone.
type provider = support.E2EClusterProvider

func (c *Cluster) WithName(string) provider                     { return c }
func (c *Cluster) WithVersion(string) provider                  { return c }
func (c *Cluster) WithPath(string) provider                     { return c }
func (c *Cluster) WithOpts(...support.ClusterOpts) provider     { return c }
func (c *Cluster) SetDefaults() provider                        { return c }
func (c *Cluster) GenerateKubeconfig(...string) (string, error) { return c.Kubeconfig(), nil }
func (c *Cluster) GetKubeconfig() string                        { return c.Kubeconfig() }
func (c *Cluster) KubernetesRestConfig() *rest.Config           { return c.RESTConfig() }

// GetKubectlContext returns the kubeconfig's current context.
func (c *Cluster) GetKubectlContext() string {
	kubeconfig, err := clientcmd.LoadFromFile(c.Kubeconfig())
	if err != nil {
		return ""
	}
	return kubeconfig.CurrentContext
}

// WaitForControlPlane has nothing to wait for: Create has had the API server's answer.
func (c *Cluster) WaitForControlPlane(context.Context, klient.Client) error { return nil }

// CreateWithConfig refuses, since the suite depends on manifests/kind/cluster.yaml.
func (c *Cluster) CreateWithConfig(context.Context, string) (string, error) {
	return "", errors.ErrUnsupported
}

// ExportLogs has kind collect the node's logs.
func (c *Cluster) ExportLogs(ctx context.Context, dir string) error {
	return c.Kind(context.WithoutCancel(ctx), engine.KindRequest{LogDir: dir})
}
