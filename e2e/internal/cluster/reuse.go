package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/discovery"

	"argohealth/e2e/internal/argoinstall"
	"argohealth/e2e/internal/cache"
	"argohealth/e2e/internal/custody"
	"argohealth/e2e/internal/exit"
	"argohealth/e2e/internal/images"
	"argohealth/e2e/internal/node"
	"argohealth/e2e/internal/progress"
	"argohealth/manifests"
)

const answerTimeout = 30 * time.Second

func prepare(ctx context.Context, request Request) (*Cluster, error) {
	request.ArgoNamespace = cmp.Or(request.ArgoNamespace, "argocd")
	if problems := validation.IsDNS1123Label(request.ArgoNamespace); len(problems) > 0 {
		return nil, exit.BadInputf("%q cannot be Argo CD's namespace: %s", request.ArgoNamespace, strings.Join(problems, "; "))
	}
	log := progress.New(request.Progress)
	plan, err := node.NewPlan(ctx, log, node.Wishes{
		ArgoVersion: request.ArgoVersion, Images: request.Images, RegistryMirror: request.RegistryMirror, Overlay: argoinstall.Tuned,
	})
	if err != nil {
		return nil, err
	}
	fingerprint, err := fingerprintOf(plan, request)
	return &Cluster{plan: plan, log: log, request: request, fingerprint: fingerprint}, err
}

// fingerprintOf covers everything in which a kept cluster must match the request.
func fingerprintOf(plan *node.Plan, request Request) (string, error) {
	kindFiles, err := fs.Sub(manifests.Files, "kind")
	if err != nil {
		return "", err
	}
	setup, err := cache.HashFiles(kindFiles)
	inputs := []string{string(plan.Engine), setup, plan.Argo.Key, request.ArgoNamespace, request.Revision, fmt.Sprint(request.Egress)}
	for _, image := range slices.Concat([]images.Image{plan.Images.Node, plan.StandIn}, plan.Images.ControlPlane, plan.Images.Argo) {
		inputs = append(inputs, image.Key())
	}
	return cache.Key("cluster", inputs...), err
}

// adopt takes over a matching kept cluster, and reports whether it did. One that no longer answers is removed.
func (c *Cluster) adopt(ctx context.Context) bool {
	claim, err := custody.Adopt(ctx, c.plan.Root, c.fingerprint)
	if claim != nil {
		c.node = c.plan.Node(claim)
		if err = c.reconnect(ctx); err == nil {
			c.log.Printf("  reusing the kept cluster %s", claim.Name)
			c.reused = true
			c.argoIsUp.Store(true)
			return true
		}
		c.node.Disconnect()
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
	if err := errors.Join(json.Unmarshal(facts, &c.facts), c.node.PrepareSignals(), c.node.Connect(ctx, credentials)); err != nil {
		return err
	}
	_, err = c.serverVersion()
	return err
}

func (c *Cluster) serverVersion() (string, error) {
	config := c.RESTConfig()
	config.Timeout = answerTimeout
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
