package node

import (
	"cmp"
	"context"
	"errors"
	"os"

	"argohealth/e2e/internal/argoinstall"
	"argohealth/e2e/internal/argorelease"
	"argohealth/e2e/internal/cache"
	"argohealth/e2e/internal/custody"
	"argohealth/e2e/internal/engine"
	"argohealth/e2e/internal/exit"
	"argohealth/e2e/internal/images"
	"argohealth/e2e/internal/progress"
)

// Wishes are what a Plan is made from.
type Wishes struct {
	ArgoVersion, Images, RegistryMirror string
	Overlay                             argoinstall.Overlay
}

// Plan is the engine, the images and the Argo CD that a node will run on this machine.
type Plan struct {
	Engine engine.Type
	Origin string
	Argo   argoinstall.Manifest
	Images images.Set
	// StandIn changes often and is small, so it is never preloaded.
	StandIn images.Image
	// Root is the directory of the cache and of the clusters.
	Root string

	store *cache.Cache
	log   *progress.Log
}

// NewPlan checks the wishes and announces the engine. It builds and pulls no image.
func NewPlan(ctx context.Context, log *progress.Log, wishes Wishes) (*Plan, error) {
	err := errors.Join(argorelease.CheckVersion(wishes.ArgoVersion), images.CheckMirror(wishes.RegistryMirror))
	if err != nil {
		return nil, err
	}
	if wishes.RegistryMirror != "" {
		if wishes.Images = cmp.Or(wishes.Images, images.Published); wishes.Images == images.Source {
			return nil, exit.BadInputf("a registry mirror is for published images: those from source come from no registry")
		}
	}
	p := &Plan{log: log}
	if p.Engine, p.Origin, err = engine.ThisMachine(ctx).Choose(wishes.Images); err != nil {
		return nil, err
	}
	log.Printf("Engine: %s. Images: %s. Kubernetes %s, Argo CD %s.", p.Engine, p.Origin, images.Kubernetes, wishes.ArgoVersion)
	if p.Root, err = cache.Root(); err != nil {
		return nil, err
	}
	if p.store, err = cache.Open(p.Root, log); err != nil {
		return nil, err
	}
	if p.Argo, err = argoinstall.Load(ctx, p.store, wishes.ArgoVersion, wishes.Overlay); err != nil {
		return nil, err
	}
	if p.StandIn, err = images.BridgeStandIn(p.store); err != nil {
		return nil, err
	}
	if p.Origin == images.Source {
		p.Images, err = images.FromSource(p.store, log, wishes.ArgoVersion, p.Argo.Images())
		return p, err
	}
	nodeImage := cmp.Or(os.Getenv("ARGOHEALTH_NODE_IMAGE"), images.PublishedNode)
	if nodeImage != images.PublishedNode {
		log.Printf("ARGOHEALTH_NODE_IMAGE replaces kind's node image with %s.", nodeImage)
	}
	p.Images, err = images.FromRegistries(p.store, wishes.RegistryMirror, nodeImage, p.Argo.Images())
	return p, err
}

// Claim names a new node, after removing the clusters of runs that were killed.
func (p *Plan) Claim(ctx context.Context) (*Node, error) {
	removed, err := custody.RemoveAbandoned(ctx, p.Root)
	for _, name := range removed {
		p.log.Printf("  removed the abandoned cluster %s", name)
	}
	if err != nil {
		p.log.Printf("  an abandoned cluster remains: %v", err)
	}
	claim, err := custody.New(ctx, p.Root)
	if err != nil {
		return nil, err
	}
	return p.Node(claim), nil
}

// Node returns the node of a claimed cluster.
func (p *Plan) Node(claim *custody.Claim) *Node {
	return &Node{Engine: engine.Engine{Type: p.Engine, Claim: claim}}
}

// StartEngine readies the node's engine, and returns the facts of the node image and of the preloaded ones.
func (p *Plan) StartEngine(ctx context.Context, n *Node, preload []images.Image, egress bool) ([]images.Facts, error) {
	return n.Start(ctx, p.store, p.log, engine.Setup{Node: p.Images.Node, Preload: preload, Egress: egress})
}
