// Package cluster gives the suite a kind cluster with Argo CD in it, and takes it away again.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"k8s.io/client-go/rest"

	"argohealth/e2e/internal/argoinstall"
	"argohealth/e2e/internal/custody"
	"argohealth/e2e/internal/engine"
	"argohealth/e2e/internal/node"
	"argohealth/e2e/internal/process"
	"argohealth/e2e/internal/progress"
	"argohealth/e2e/internal/report"
)

// patience bounds each step of a boot. It is for a step that hangs, not for a slow machine.
const patience = 5 * time.Minute

// Request describes a cluster.
type Request struct {
	// ArgoVersion is the tag of a 3.x release.
	ArgoVersion string
	// ArgoNamespace defaults to argocd.
	ArgoNamespace string
	// Images is "published", "source", or empty for the machine's default.
	Images string
	// RegistryMirror, HOST[:PORT][/PREFIX], takes the place of the registry of every published image.
	RegistryMirror string
	// Keep reuses a matching kept cluster if there is one, and leaves the cluster running at Close.
	Keep bool
	// Egress gives the cluster a route out, and a StorageClass if its node image has one.
	Egress bool
	// ArgoConfig is added to argocd-cm at the first install. A reused cluster has whatever its last user left.
	ArgoConfig map[string]string
	// Revision identifies the caller's own fixtures. A kept cluster must match it too.
	Revision string
	Progress io.Writer
}

// Facts say what a cluster is made of.
type Facts struct {
	Engine, Images, Kubernetes string
	// ArgoEngine is the gitops-engine of an Argo CD built from source. A published one has its release's own.
	ArgoEngine   string
	ImageDigests []report.Image
}

// Cluster is a running cluster that this process owns.
//
// Its kubelet waits a fixed 10 to 15 s after a failed sync, whatever its configuration. To see ErrImagePull turn into
// ImagePullBackOff, a crash into CrashLoopBackOff, or a new Secret take effect sooner, change an annotation of the Pod.
type Cluster struct {
	plan   *node.Plan
	node   *node.Node
	log    *progress.Log
	facts  Facts
	reused bool

	request     Request
	fingerprint string
	argoIsUp    atomic.Bool
	close       func() error
}

// Start returns once the API serves and Argo's manifests are applied. After an error nothing is left.
func Start(ctx context.Context, request Request) (*Cluster, error) {
	c, err := prepare(ctx, request)
	if err == nil && !(request.Keep && c.adopt(ctx)) {
		err = c.create(ctx)
	}
	if err != nil {
		return nil, withCause(ctx, err)
	}
	c.close = sync.OnceValue(c.release)
	return c, nil
}

// WaitArgo returns when Argo's workloads are Ready and reach each other through cluster DNS.
func (c *Cluster) WaitArgo(ctx context.Context) error {
	err := c.step(ctx, "waiting for Argo CD", func(ctx context.Context) error {
		return argoinstall.Wait(ctx, c.RESTConfig(), c.request.ArgoNamespace)
	})
	c.argoIsUp.Store(err == nil)
	return err
}

func (c *Cluster) step(ctx context.Context, what string, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, fmt.Errorf("not done after %s", patience))
	defer cancel()
	return c.log.Step(what, func() error { return withCause(ctx, work(ctx)) })
}

// withCause explains the error of a program that was killed because ctx ended.
func withCause(ctx context.Context, err error) error {
	if cause := context.Cause(ctx); err != nil && cause != nil && !errors.Is(err, cause) {
		return fmt.Errorf("%w: %w", cause, err)
	}
	return err
}

// RESTConfig returns a new copy of the administrator's configuration, which has no rate limit.
func (c *Cluster) RESTConfig() *rest.Config { return c.node.RESTConfig() }

// Kubeconfig is the path of a private kubeconfig, good until Close.
func (c *Cluster) Kubeconfig() string { return c.node.Kubeconfig() }

// NodeName is the name of the only node.
func (c *Cluster) NodeName() string { return c.node.NodeName() }

// Reused reports whether an earlier run kept this cluster.
func (c *Cluster) Reused() bool { return c.reused }

// Facts say what the cluster is made of.
func (c *Cluster) Facts() Facts { return c.facts }

// Kubectl runs the node's own kubectl as the administrator, and returns its standard output.
func (c *Cluster) Kubectl(ctx context.Context, stdin io.Reader, args ...string) ([]byte, error) {
	return c.node.Kubectl(ctx, stdin, args...)
}

// Signal sends a signal, through the node's containerd, to the container with this ID in a Pod's status.
func (c *Cluster) Signal(ctx context.Context, containerID string, signal syscall.Signal) error {
	return c.node.Signal(ctx, containerID, signal)
}

// Close deletes the cluster or, if so requested, keeps it and says how to reach it.
func (c *Cluster) Close() error { return c.close() }

func (c *Cluster) release() error {
	c.node.Disconnect()
	claim := c.node.Claim
	if !c.request.Keep {
		return c.log.Step("deleting the cluster", claim.Remove)
	}
	kubectl := filepath.Join(claim.Dir, "kubectl")
	script := fmt.Sprintf("exec %s exec --interactive %s kubectl \"$@\"\n", process.Quote(c.node.Wrapper()), c.NodeName())
	if err := process.WriteScript(kubectl, script); err != nil {
		return errors.Join(err, claim.Remove())
	}
	fingerprint := c.fingerprint
	if !c.argoIsUp.Load() {
		fingerprint = "kept for inspection only"
	}
	if err := claim.Keep(fingerprint); err != nil {
		return err
	}
	c.log.Printf("Kept the cluster %s; `argohealth clean` removes it. To reach it:\n  %s get pods -A", claim.Name, process.Quote(kubectl))
	if c.node.Type != engine.PrivatePodman {
		c.log.Printf("  kubectl --kubeconfig %s get pods -A", process.Quote(c.Kubeconfig()))
	}
	if kept := custody.Kept(c.plan.Root); kept > 1 {
		c.log.Printf("%d clusters are now kept, and each holds on to its memory.", kept)
	}
	return nil
}
