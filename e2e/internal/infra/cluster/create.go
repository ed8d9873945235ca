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

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/argoinstall"
	"argohealth/e2e/internal/infra/engine"
	"argohealth/e2e/internal/infra/images"
)

// boot starts a new cluster, and removes it if that fails.
func (c *Cluster) boot(ctx context.Context) (err error) {
	for _, image := range c.request.Load {
		if err := image.RunsOn(c.spec.Architecture); err != nil {
			return exit.BadInputf("--load-image: %w", err)
		}
	}
	if c.Node, err = c.spec.Claim(ctx); err != nil {
		return err
	}
	archives, err := c.gatherImages(ctx)
	if err == nil {
		err = c.startNode(ctx, archives)
	}
	if err != nil {
		c.Disconnect()
		// The line that says where the logs are stays the last.
		return errors.Join(c.Claim.Remove(), err)
	}
	return nil
}

func (c *Cluster) startNode(ctx context.Context, archives []images.Archive) error {
	err := c.log.Run(ctx, []progress.Step{
		{What: "creating the node " + c.NodeName(), Do: c.createNode},
		{What: "starting Kubernetes", Do: func(ctx context.Context) error { return c.startKubernetes(ctx, archives) }},
		{What: "installing cluster DNS and Argo CD", Do: c.install},
	})
	if err != nil {
		return c.WithLogs(ctx, err)
	}
	return nil
}

// createNode leaves out kind's own set-up, which runs one step after another and waits for more than the suite needs.
func (c *Cluster) createNode(ctx context.Context) error {
	// Stopping kind takes the node away, so the logs of one that hangs are saved first.
	creating, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stop(nil)
	defer context.AfterFunc(ctx, func() {
		if !isInterrupted(ctx) {
			c.saveLogs(ctx)
		}
		stop(context.Cause(ctx))
	})()
	err := c.CreateFrom(creating, "cluster.yaml", engine.KindRequest{NodeImage: c.spec.Images.Node.Tag, NodeOnly: true})
	return cmp.Or(err, context.Cause(ctx))
}

func (c *Cluster) startKubernetes(ctx context.Context, archives []images.Archive) error {
	group, both := errgroup.WithContext(ctx)
	group.Go(func() error { return c.Load(both, archives) })
	group.Go(func() error {
		credentials, err := c.Run(both, fmt.Sprintf("egress=%t; . ./network.sh; . ./control-plane.sh",
			c.request.Egress))
		if err != nil {
			return err
		}
		return c.Connect(both, credentials)
	})
	if err := group.Wait(); err != nil {
		return fmt.Errorf("%w%s", err,
			c.quote(ctx, "The end of the node's log", "journalctl --no-pager --output cat --lines 20"))
	}
	return nil
}

// gatherImages readies the engine, records the facts, and returns the archives that are still to be loaded into the
// node.
func (c *Cluster) gatherImages(ctx context.Context) (archives []images.Archive, err error) {
	preload, load := []images.Image(nil), append([]images.Image{c.spec.StandIn}, c.spec.Images.Argo...)
	if c.spec.Origin == images.Source {
		preload, load = slices.Concat(c.spec.Images.ControlPlane, c.spec.Images.Argo), load[:1]
	}
	var present []images.Facts
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		present, err = c.spec.StartEngine(ctx, c.Node, preload, c.request.Egress)
		return err
	})
	group.Go(func() (err error) { archives, err = images.Archives(ctx, load); return err })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	archives = append(archives, c.request.Load...)
	c.Facts = Facts{Engine: string(c.spec.Engine), Images: c.spec.Origin, ImageDigests: append(present,
		images.FactsOf(archives)...)}
	for _, image := range c.Facts.ImageDigests {
		c.Facts.ArgoEngine = cmp.Or(c.Facts.ArgoEngine, image.ArgoEngine)
	}
	return archives, nil
}

func (c *Cluster) install(ctx context.Context) error {
	objects, err := c.spec.Argo.Objects(c.request.ArgoNamespace, c.request.ArgoConfig)
	if err != nil {
		return err
	}
	if c.request.Egress {
		proxy, err := c.proxySecret(ctx)
		if err != nil {
			return err
		}
		objects = append(objects, proxy)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		_, err := c.Run(ctx, ". ./addons.sh")
		return err
	})
	group.Go(func() error { return argoinstall.Apply(ctx, c.RESTConfig(), objects) })
	group.Go(c.PrepareSignals)
	group.Go(c.recordFacts)
	return group.Wait()
}

func (c *Cluster) factsFile() string { return filepath.Join(c.Claim.Dir, "facts.json") }

// recordFacts asks the server for its version, and stores the facts for a run that reuses the cluster.
func (c *Cluster) recordFacts() error {
	version, err := c.serverVersion()
	if err != nil {
		return err
	}
	c.Facts.Kubernetes = version
	encoded, err := json.Marshal(c.Facts)
	if err != nil {
		return err
	}
	return os.WriteFile(c.factsFile(), encoded, 0o600)
}
