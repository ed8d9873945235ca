package node

import (
	"cmp"
	"context"
	"errors"
	"os"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/argoinstall"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/capacity"
	"argohealth/e2e/internal/infra/engine"
	"argohealth/e2e/internal/infra/images"
	"argohealth/e2e/internal/infra/ownership"
)

// Options are what a Spec is made from.
type Options struct {
	// ArgoVersion is the tag of a 3.x release.
	ArgoVersion string
	// Images is "published", "source", or empty for the machine's default.
	Images string
	// RegistryMirror, HOST[:PORT][/PREFIX], takes the place of the registry of every published image.
	RegistryMirror string
	// Overlay defaults to the tuned one.
	Overlay argoinstall.Overlay
	// Memory limits the node to so many bytes, unless it is 0.
	Memory int64
	// Pods is the least that the node must be able to run at once, beside Kubernetes and Argo CD.
	Pods int
}

// Spec is the engine, the images and the Argo CD that a node will run on this machine.
type Spec struct {
	engine.Choice
	Argo   argoinstall.Manifest
	Images images.Set
	// StandIn changes often and is small, so it is never preloaded.
	StandIn images.Image
	// Root is the directory of the cache and of the clusters.
	Root string

	options Options
	store   *cache.Cache
	log     *progress.Log
}

// NewSpec checks the options and announces the engine. It builds and pulls no image.
func NewSpec(ctx context.Context, log *progress.Log, options Options) (*Spec, error) {
	err := errors.Join(argoversion.Check(options.ArgoVersion), images.CheckMirror(options.RegistryMirror))
	if err != nil {
		return nil, err
	}
	if options.RegistryMirror != "" {
		if options.Images = cmp.Or(options.Images, images.Published); options.Images == images.Source {
			return nil,
				exit.BadInputf("a registry mirror is for published images: those from source come from no registry")
		}
	}
	if _, err := (capacity.Limits{NodeMemory: options.Memory}).Room(options.Pods); err != nil {
		return nil, err
	}
	s := &Spec{options: options, log: log}
	if s.Choice, err = engine.ThisMachine(ctx).Choose(options.Images); err != nil {
		return nil, err
	}
	log.Printf("Engine: %s. Images: %s. Kubernetes %s, Argo CD %s.",
		s.Engine, s.Origin, images.Kubernetes, options.ArgoVersion)
	if s.Root, err = cache.Root(); err != nil {
		return nil, err
	}
	if s.store, err = cache.Open(s.Root, log); err != nil {
		return nil, err
	}
	if s.Argo, err = argoinstall.Load(ctx, s.store, options.ArgoVersion,
		cmp.Or(options.Overlay, argoinstall.Tuned)); err != nil {
		return nil, err
	}
	if s.StandIn, err = images.BridgeStandIn(s.store, s.Architecture); err != nil {
		return nil, err
	}
	if s.Origin == images.Source {
		s.Images, err = images.FromSource(s.store, log, options.ArgoVersion, s.Argo.Images())
		return s, err
	}
	nodeImage := cmp.Or(os.Getenv("ARGOHEALTH_NODE_IMAGE"), images.PublishedNode)
	if nodeImage != images.PublishedNode {
		log.Printf("ARGOHEALTH_NODE_IMAGE replaces kind's node image with %s.", nodeImage)
	}
	s.Images, err = images.FromRegistries(s.store, options.RegistryMirror, nodeImage, s.Architecture, s.Argo.Images())
	return s, err
}

// Claim names a new node, after removing the clusters of runs that were killed.
func (s *Spec) Claim(ctx context.Context) (*Node, error) {
	removed, err := ownership.RemoveAbandoned(ctx, s.Root)
	for _, name := range removed {
		s.log.Printf("  removed the abandoned cluster %s", name)
	}
	if err != nil {
		s.log.Printf("  an abandoned cluster remains: %v", err)
	}
	claim, err := ownership.New(ctx, s.Root)
	if err != nil {
		return nil, err
	}
	return s.Node(claim), nil
}

// Node returns the node of a claimed cluster.
func (s *Spec) Node(claim *ownership.Claim) *Node {
	return &Node{Type: s.Engine, Claim: claim, Memory: s.options.Memory, pods: s.options.Pods}
}

// StartEngine readies the node's engine, and returns the facts of the node image and of the preloaded ones.
func (s *Spec) StartEngine(ctx context.Context, n *Node, preload []images.Image, egress bool) ([]images.Facts, error) {
	return n.Start(ctx, s.store, s.log,
		engine.Setup{Node: s.Images.Node, Preload: preload, Egress: egress, Pods: s.options.Pods})
}
