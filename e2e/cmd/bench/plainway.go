//go:build e2e

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/argoinstall"
	"argohealth/e2e/internal/infra/engine"
	"argohealth/e2e/internal/infra/images"
	"argohealth/e2e/internal/infra/node"
	"argohealth/e2e/internal/live/suite"
)

// plainCluster is the baseline: Argo CD as one would boot it by hand, on the suite's own engine and images.
type plainCluster struct {
	*node.Node
	spec *node.Spec
}

// startPlainly returns when Argo CD is Ready with the shipped check. After an error nothing is left.
func startPlainly(ctx context.Context) (*plainCluster, error) {
	log := progress.New(nil)
	spec, err := node.NewSpec(ctx, log, node.Options{
		ArgoVersion: suite.DefaultArgoVersion, Overlay: argoinstall.Stock, RegistryMirror: dockerRegistry(),
	})
	if err != nil {
		return nil, err
	}
	claimed, err := spec.Claim(ctx)
	if err != nil {
		return nil, err
	}
	c := &plainCluster{claimed, spec}
	err = log.Run(ctx, []progress.Step{
		{What: "kind create cluster", Do: c.create},
		{What: "loading the images", Do: c.load},
		{What: "applying install.yaml", Do: c.apply},
		{What: "waiting for Argo CD", Do: func(ctx context.Context) error {
			return argoinstall.Wait(ctx, c.RESTConfig(), suite.DefaultArgoNamespace)
		}},
	})
	if err != nil {
		c.Disconnect()
		return nil, errors.Join(err, c.Claim.Remove())
	}
	return c, nil
}

func (c *plainCluster) create(ctx context.Context) error {
	// kind's published node holds the control plane's images, so the one from source is given them too.
	if _, err := c.spec.StartEngine(ctx, c.Node, c.spec.Images.ControlPlane, false); err != nil {
		return err
	}
	if err := c.CreateFrom(ctx, "plain.yaml", engine.KindRequest{NodeImage: c.spec.Images.Node.Tag}); err != nil {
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

func (c *plainCluster) load(ctx context.Context) error {
	archives, err := images.Archives(ctx, append([]images.Image{c.spec.StandIn}, c.spec.Images.Argo...))
	if err != nil {
		return err
	}
	return c.Load(ctx, archives)
}

func (c *plainCluster) apply(ctx context.Context) error {
	argoConfig, err := argocm.Data(argocm.Options{})
	if err != nil {
		return err
	}
	objects, err := c.spec.Argo.Objects(suite.DefaultArgoNamespace, argoConfig)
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

func (c *plainCluster) delete() error {
	c.Disconnect()
	return errors.Join(c.Kind(context.Background(), engine.KindRequest{}), c.Claim.Remove())
}
