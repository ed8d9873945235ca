// Package plainway boots Argo CD as one would by hand, on the suite's own engine and images. It is the benchmark's baseline:
// kind create, load the images, apply install.yaml, wait, kind delete.
package plainway

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"

	kind "sigs.k8s.io/kind/pkg/cluster"

	"argohealth/e2e/internal/argoinstall"
	"argohealth/e2e/internal/images"
	"argohealth/e2e/internal/node"
	"argohealth/e2e/internal/progress"
)

const (
	// ArgoVersion is the release that is installed.
	ArgoVersion = "v3.5.2"
	// ArgoNamespace is where it is installed.
	ArgoNamespace = "argocd"
)

// Cluster is a running cluster. Its node provides RESTConfig, Kubeconfig, Kubectl and Signal.
type Cluster struct {
	*node.Node
	log *progress.Log
}

// Start returns when Argo CD is Ready, with argoConfig added to argocd-cm. After an error nothing is left.
func Start(ctx context.Context, out io.Writer, argoConfig map[string]string) (*Cluster, error) {
	log := progress.New(out)
	plan, err := node.NewPlan(ctx, log, node.Wishes{ArgoVersion: ArgoVersion, Overlay: argoinstall.Stock})
	if err != nil {
		return nil, err
	}
	claimed, err := plan.Claim(ctx)
	if err != nil {
		return nil, err
	}
	c := &Cluster{claimed, log}
	for _, step := range []struct {
		what string
		work func() error
	}{
		{"kind create cluster", func() error { return c.create(ctx, plan) }},
		{"loading the images", func() error { return c.load(ctx, plan) }},
		{"applying install.yaml", func() error { return c.apply(ctx, plan, argoConfig) }},
		{"waiting for Argo CD", func() error { return argoinstall.Wait(ctx, c.RESTConfig(), ArgoNamespace) }},
	} {
		if err := log.Step(step.what, step.work); err != nil {
			c.Disconnect()
			return nil, errors.Join(err, c.Claim.Remove())
		}
	}
	return c, nil
}

func (c *Cluster) create(ctx context.Context, plan *node.Plan) error {
	// kind's published node holds the control plane's images, so the one from source is given them too.
	if _, err := plan.StartEngine(ctx, c.Node, plan.Images.ControlPlane, false); err != nil {
		return err
	}
	if err := c.Create(ctx, "plain.yaml", plan.Images.Node.Tag); err != nil {
		return err
	}
	if _, err := c.Run(ctx, "egress=false; . ./network.sh"); err != nil {
		return err
	}
	credentials, err := os.ReadFile(c.Kubeconfig())
	if err != nil {
		return err
	}
	return errors.Join(c.Connect(ctx, credentials), c.PrepareSignals())
}

func (c *Cluster) load(ctx context.Context, plan *node.Plan) error {
	archives, err := images.Archives(ctx, append([]images.Image{plan.StandIn}, plan.Images.Argo...))
	if err != nil {
		return err
	}
	return c.Load(ctx, archives)
}

func (c *Cluster) apply(ctx context.Context, plan *node.Plan, argoConfig map[string]string) error {
	objects, err := plan.Argo.Objects(ArgoNamespace, argoConfig)
	if err != nil {
		return err
	}
	var stream bytes.Buffer
	for _, object := range objects {
		if err := json.NewEncoder(&stream).Encode(object); err != nil {
			return err
		}
	}
	_, err = c.Kubectl(ctx, &stream, "apply", "--server-side", "--filename", "-")
	return err
}

// Close deletes the cluster.
func (c *Cluster) Close() error {
	c.Disconnect()
	return c.log.Step("kind delete cluster", func() error {
		err := c.Kind(context.Background(), func(provider *kind.Provider) error { return provider.Delete(c.Claim.Name, c.Kubeconfig()) })
		return errors.Join(err, c.Claim.Remove())
	})
}
