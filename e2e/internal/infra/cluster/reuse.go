package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"k8s.io/client-go/discovery"

	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/images"
	"argohealth/e2e/internal/infra/node"
	"argohealth/e2e/internal/infra/ownership"
	"argohealth/manifests"
)

const answerTimeout = 30 * time.Second

// fingerprintOf covers everything in which a kept cluster must match the request.
func fingerprintOf(spec *node.Spec, request Request) (string, error) {
	kindFiles, err := fs.Sub(manifests.Files, "kind")
	if err != nil {
		return "", err
	}
	setup, err := cache.HashFiles(kindFiles)
	inputs := []string{
		string(spec.Engine), setup, spec.Argo.Key, request.ArgoNamespace, request.Revision,
		fmt.Sprint(request.Egress, request.Memory),
	}
	for _, image := range slices.Concat([]images.Image{spec.Images.Node, spec.StandIn}, spec.Images.ControlPlane,
		spec.Images.Argo) {
		inputs = append(inputs, image.Key())
	}
	for _, image := range request.Load {
		inputs = append(inputs, image.Name, image.Digest)
	}
	if request.Egress {
		inputs = append(inputs, usersProxy()...)
	}
	return cache.Key("cluster", inputs...), err
}

// adopt takes over a matching kept cluster, and reports whether it did. One that no longer answers is removed.
func (c *Cluster) adopt(ctx context.Context) bool {
	claim, err := ownership.Adopt(ctx, c.spec.Root, c.fingerprint)
	if claim != nil {
		c.Node = c.spec.Node(claim)
		if err = c.reconnect(ctx); err == nil {
			c.log.Printf("  reusing the kept cluster %s", claim.Name)
			c.Reused, c.argoIsUp = true, true
			return true
		}
		c.Disconnect()
		err = errors.Join(err, claim.Remove())
	}
	if err != nil {
		c.log.Printf("  the kept cluster cannot be reused: %v", err)
	}
	return false
}

func (c *Cluster) reconnect(ctx context.Context) error {
	credentials, err := os.ReadFile(c.Kubeconfig())
	if err != nil {
		return err
	}
	facts, err := os.ReadFile(c.factsFile())
	if err != nil {
		return err
	}
	if err := errors.Join(json.Unmarshal(facts, &c.Facts), c.PrepareSignals(),
		c.Connect(ctx, credentials)); err != nil {
		return err
	}
	_, err = c.serverVersion()
	return err
}

func (c *Cluster) serverVersion() (string, error) {
	config := c.RESTConfig()
	config.Timeout = timeout.Scaled(answerTimeout)
	client, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return "", err
	}
	version, err := client.ServerVersion()
	if err != nil {
		return "", err
	}
	return version.GitVersion, nil
}
