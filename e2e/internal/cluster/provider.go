package cluster

import (
	"context"
	"errors"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/e2e-framework/klient"
	"sigs.k8s.io/e2e-framework/support"
	kind "sigs.k8s.io/kind/pkg/cluster"
)

// Provider presents the cluster to e2e-framework. The framework's own kind provider would run whichever kind is on PATH,
// edit the user's kubeconfig, and adopt any cluster of the same name.
func (c *Cluster) Provider() support.E2EClusterProvider { return provider{c} }

// provider stands for a cluster whose name, version and configuration Start has already settled.
type provider struct{ cluster *Cluster }

func (p provider) WithName(string) support.E2EClusterProvider                 { return p }
func (p provider) WithVersion(string) support.E2EClusterProvider              { return p }
func (p provider) WithPath(string) support.E2EClusterProvider                 { return p }
func (p provider) WithOpts(...support.ClusterOpts) support.E2EClusterProvider { return p }
func (p provider) SetDefaults() support.E2EClusterProvider                    { return p }

func (p provider) Create(context.Context, ...string) (string, error) { return p.GetKubeconfig(), nil }
func (p provider) GenerateKubeconfig(...string) (string, error)      { return p.GetKubeconfig(), nil }
func (p provider) GetKubeconfig() string                             { return p.cluster.Kubeconfig() }
func (p provider) KubernetesRestConfig() *rest.Config                { return p.cluster.RESTConfig() }
func (p provider) Destroy(context.Context) error                     { return p.cluster.Close() }

func (p provider) CreateWithConfig(context.Context, string) (string, error) {
	return "", errors.New("the cluster's configuration is manifests/kind/cluster.yaml, and cannot be replaced")
}

func (p provider) GetKubectlContext() string {
	kubeconfig, err := clientcmd.LoadFromFile(p.GetKubeconfig())
	if err != nil {
		return ""
	}
	return kubeconfig.CurrentContext
}

func (p provider) WaitForControlPlane(context.Context, klient.Client) error {
	_, err := p.cluster.serverVersion()
	return err
}

func (p provider) ExportLogs(ctx context.Context, dir string) error {
	node := p.cluster.node
	return node.Kind(context.WithoutCancel(ctx), func(kind *kind.Provider) error { return kind.CollectLogs(node.Claim.Name, dir) })
}
