// Package cluster gives the suite a kind cluster with Argo CD in it, and takes it away again.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/argoinstall"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/images"
	"argohealth/e2e/internal/infra/node"
	"argohealth/e2e/internal/infra/ownership"
)

// Request describes a cluster.
type Request struct {
	node.Options
	ArgoNamespace string
	// Keep reuses a matching kept cluster if there is one, and leaves the cluster running at Destroy.
	Keep bool
	// Egress gives the cluster a route out.
	Egress bool
	// Load holds the user's own images.
	Load []images.Archive
	// ArgoConfig is added to argocd-cm at the first install. A reused cluster has whatever its last user left.
	ArgoConfig map[string]string
	// Revision identifies the caller's own fixtures. A kept cluster must match it too.
	Revision string
}

// Facts say what a cluster is made of.
type Facts struct {
	Engine, Images, Kubernetes string
	// ArgoEngine is the gitops-engine of an Argo CD built from source. A published one has its release's own.
	ArgoEngine   string
	ImageDigests []images.Facts
}

// Cluster is a cluster that this process owns from Create to Destroy.
//
// Its kubelet waits a fixed 10 to 15 s after a failed sync, whatever its configuration. To see ErrImagePull turn into
// ImagePullBackOff, a crash into CrashLoopBackOff, or a new Secret take effect sooner, change an annotation of the Pod.
type Cluster struct {
	*node.Node
	Facts Facts
	// Reused is true if an earlier run kept the cluster.
	Reused bool

	request     Request
	spec        *node.Spec
	log         *progress.Log
	fingerprint string
	argoIsUp    bool
	savingLogs  sync.Once
	aboutLogs   string
}

// New describes a cluster, and touches nothing.
func New(request Request, log *progress.Log) *Cluster { return &Cluster{request: request, log: log} }

// Create returns the private kubeconfig once the API serves and Argo's manifests are applied. After an error nothing is
// left.
func (c *Cluster) Create(ctx context.Context, _ ...string) (kubeconfig string, err error) {
	ctx, needs := cache.TrackNeeds(ctx)
	if c.spec, err = node.NewSpec(ctx, c.log, c.request.Options); err == nil {
		c.fingerprint, err = fingerprintOf(c.spec, c.request)
	}
	if err == nil && !(c.request.Keep && c.adopt(ctx)) {
		err = c.boot(ctx)
	}
	if err != nil {
		return "", progress.WithCause(ctx, err)
	}
	if !c.Reused {
		c.tendCache(needs)
	}
	return c.Kubeconfig(), nil
}

// tendCache records what this boot needed, and drops what nothing needs. It fails nothing: the cluster is up.
func (c *Cluster) tendCache(needs *cache.Needs) {
	root := c.spec.Root
	setUp := cache.Key(c.spec.Origin+"-"+c.request.ArgoVersion, string(c.spec.Engine), c.request.RegistryMirror)
	rememberErr := needs.Remember(root, setUp)
	entries, listErr := cache.Entries(root, ownership.Oldest(root))
	freed, _, freeErr := cache.Free(entries, false)
	if freed > 0 {
		c.log.Printf("  removed %s from the cache that nothing needs any more", freed)
	}
	if err := errors.Join(rememberErr, listErr, freeErr); err != nil {
		c.log.Printf("  the cache could not be tidied: %v", err)
	}
}

// WaitArgo returns when Argo's workloads are Ready and reach each other through cluster DNS.
func (c *Cluster) WaitArgo(ctx context.Context) error {
	wait := argoinstall.Wait
	if c.Reused {
		// The run that kept it has seen the peers reached.
		wait = argoinstall.WaitReady
	}
	err := wait(ctx, c.RESTConfig(), c.request.ArgoNamespace)
	if c.argoIsUp = err == nil; err != nil {
		return c.WithLogs(ctx, err)
	}
	return nil
}

// Destroy deletes the cluster or, if so requested, keeps it and says how to reach it.
func (c *Cluster) Destroy(context.Context) error {
	c.Disconnect()
	claim := c.Claim
	if !c.request.Keep {
		return c.log.Step("deleting the cluster", claim.Remove)
	}
	kubectl := filepath.Join(claim.Dir, "kubectl")
	script := fmt.Sprintf("exec %s exec --interactive %s kubectl \"$@\"\n", process.Quote(c.Wrapper()), c.NodeName())
	if err := process.WriteScript(kubectl, script); err != nil {
		return errors.Join(err, claim.Remove())
	}
	fingerprint := c.fingerprint
	if !c.argoIsUp {
		fingerprint = "kept for inspection only"
	}
	if err := claim.Keep(fingerprint); err != nil {
		return err
	}
	c.log.Printf("Kept the cluster %s; `argohealth clean` removes it. To reach it:\n  %s get pods -A",
		claim.Name, process.Quote(kubectl))
	c.log.Printf("  kubectl --kubeconfig %s get pods -A", process.Quote(c.Kubeconfig()))
	if kept := ownership.Kept(c.spec.Root); kept > 1 {
		c.log.Printf("%d clusters are now kept, and each holds on to its memory.", kept)
	}
	return nil
}
