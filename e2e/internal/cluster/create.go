package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"
	kind "sigs.k8s.io/kind/pkg/cluster"

	"argohealth/e2e/internal/argoinstall"
	"argohealth/e2e/internal/images"
	"argohealth/e2e/internal/process"
	"argohealth/e2e/internal/report"
)

// create boots a new cluster, and removes it if that fails.
func (c *Cluster) create(ctx context.Context) (err error) {
	if c.node, err = c.plan.Claim(ctx); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			c.node.Disconnect()
			err = errors.Join(err, c.node.Claim.Remove())
		}
	}()
	archives, err := c.gatherImages(ctx)
	if err != nil {
		return err
	}
	err = c.step(ctx, "creating the node "+c.NodeName(), func(ctx context.Context) error {
		// kind's own set-up runs one step after another, and waits for more than the suite needs.
		return c.node.Create(ctx, "cluster.yaml", c.plan.Images.Node.Tag, kind.CreateWithStopBeforeSettingUpKubernetes(true))
	})
	if err != nil {
		return err
	}
	err = c.step(ctx, "starting Kubernetes", func(ctx context.Context) error {
		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() error { return c.node.Load(ctx, archives) })
		group.Go(func() error {
			credentials, err := c.node.Run(ctx, fmt.Sprintf("egress=%t; . ./network.sh; . ./control-plane.sh", c.request.Egress))
			if err != nil {
				return err
			}
			return c.node.Connect(ctx, credentials)
		})
		return group.Wait()
	})
	if err != nil {
		return fmt.Errorf("%w%s", err, c.journalTail(ctx))
	}
	return c.step(ctx, "installing cluster DNS and Argo CD", c.install)
}

// journalTail quotes the node's log, if the node still answers and the user is still waiting.
func (c *Cluster) journalTail(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	tail, err := c.node.Run(ctx, "journalctl --no-pager --output cat --lines 20")
	if err != nil {
		return ""
	}
	return fmt.Sprintf("\nThe end of the node's log:\n%s", process.Tail(tail))
}

// gatherImages readies the engine, records the facts, and returns the archives that are still to be loaded into the node.
func (c *Cluster) gatherImages(ctx context.Context) (archives []images.Archive, err error) {
	preload, load := []images.Image(nil), append([]images.Image{c.plan.StandIn}, c.plan.Images.Argo...)
	if c.plan.Origin == images.Source {
		preload, load = slices.Concat(c.plan.Images.ControlPlane, c.plan.Images.Argo), load[:1]
	}
	var present []images.Facts
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		present, err = c.plan.StartEngine(ctx, c.node, preload, c.request.Egress)
		return err
	})
	group.Go(func() (err error) { archives, err = images.Archives(ctx, load); return err })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	c.facts = Facts{Engine: string(c.plan.Engine), Images: c.plan.Origin}
	for _, image := range append(present, images.FactsOf(archives)...) {
		c.facts.ImageDigests = append(c.facts.ImageDigests, report.Image{Name: image.Name, Digest: image.Digest})
		c.facts.ArgoEngine = cmp.Or(c.facts.ArgoEngine, image.ArgoEngine)
	}
	return archives, nil
}

func (c *Cluster) install(ctx context.Context) error {
	objects, err := c.plan.Argo.Objects(c.request.ArgoNamespace, c.request.ArgoConfig)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		_, err := c.node.Run(ctx, fmt.Sprintf("egress=%t; . ./addons.sh", c.request.Egress))
		return err
	})
	group.Go(func() error { return argoinstall.Apply(ctx, c.RESTConfig(), objects) })
	group.Go(c.node.PrepareSignals)
	group.Go(c.recordFacts)
	return group.Wait()
}

func (c *Cluster) factsFile() string { return filepath.Join(c.node.Claim.Dir, "facts.json") }

// recordFacts asks the server for its version, and stores the facts for a run that reuses the cluster.
func (c *Cluster) recordFacts() error {
	version, err := c.serverVersion()
	if err != nil {
		return err
	}
	c.facts.Kubernetes = version
	encoded, err := json.Marshal(c.facts)
	if err != nil {
		return err
	}
	return os.WriteFile(c.factsFile(), encoded, 0o600)
}
