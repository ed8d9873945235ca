package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

const (
	// maxTreeLag is how long a working controller may take to show a Pod's change.
	maxTreeLag = 10 * time.Second
	// firstPause separates the first two reads. Get and list allow no watch, so it doubles to spare the servers.
	firstPause = 100 * time.Millisecond
)

// examineTree fills in what Argo CD shows for each worker and, if judge, finds where that is out of date.
func (e examination) examineTree(
	ctx context.Context, d *Diagnosis, applications []application, pods []*pod, judge bool,
) error {
	server, err := dialArgo(ctx, *e.argo)
	if err != nil {
		return err
	}
	defer server.Close()
	d.TreeRead = true

	suspects := slices.DeleteFunc(slices.Clone(pods), func(p *pod) bool { return !p.isMember })
	var nodes map[types.UID]*v1alpha1.ResourceNode
	deadline := time.Now().Add(e.treeLag)
	for pause := firstPause; ; pause *= 2 {
		isLastRead := !time.Now().Before(deadline) || len(applications) == 0
		if nodes, err = server.nodes(ctx, applications); err != nil {
			return err
		}
		suspects = slices.DeleteFunc(suspects, func(p *pod) bool {
			node := nodes[p.UID]
			if p.tree = ""; node != nil && node.Health != nil {
				p.tree = node.Health.Status
			}
			return node != nil && p.tree == p.installed.Status
		})
		if !judge || len(suspects) == 0 {
			return nil
		}
		// Only a Pod that is the same before and after the read shows that the tree is wrong.
		if suspects, err = e.unchanged(ctx, d, suspects); err != nil {
			return err
		}
		// Once Argo has judged this very version, waiting cannot help.
		mayCatchUp := slices.ContainsFunc(suspects, func(p *pod) bool {
			return nodes[p.UID] == nil || nodes[p.UID].ResourceVersion != p.ResourceVersion
		})
		if isLastRead || !mayCatchUp {
			break
		}
		select {
		case <-time.After(min(pause, time.Until(deadline))):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	d.findOutdated(suspects, nodes)
	return nil
}

func (e examination) unchanged(ctx context.Context, d *Diagnosis, pods []*pod) ([]*pod, error) {
	listed, err := e.workerCluster.pods(ctx, e.workerNamespace)
	if err != nil {
		return nil, err
	}
	versions := make(map[types.UID]string, len(listed))
	for _, p := range listed {
		versions[p.UID] = p.ResourceVersion
	}
	var changed []string
	pods = slices.DeleteFunc(pods, func(p *pod) bool {
		version, exists := versions[p.UID]
		if exists && version == p.ResourceVersion {
			return false
		}
		changed = append(changed, p.id())
		return true
	})
	if len(changed) > 0 {
		d.notef("These changed while they were read, so the tree is not judged on them: %s.", some(changed))
	}
	return pods, nil
}

func (d *Diagnosis) findOutdated(pods []*pod, nodes map[types.UID]*v1alpha1.ResourceNode) {
	var stale, outside []string
	for _, p := range pods {
		switch {
		case nodes[p.UID] != nil:
			stale = append(stale, fmt.Sprintf("%s shows %s, and the installed check gives %s",
				p.id(), cmp.Or(p.tree, "no health"), p.installed.Status))
		case slices.ContainsFunc(p.OwnerReferences, func(owner metav1.OwnerReference) bool {
			return nodes[owner.UID] != nil
		}):
			stale = append(stale, p.id()+" is missing below its owner")
		default:
			outside = append(outside, p.id())
		}
	}
	if len(stale) > 0 {
		d.find(StaleTree, fmt.Sprintf("The resource tree is out of date: %s.", some(stale)),
			"Run `argocd app get APP --refresh`: Argo CD freezes the tree when argocd-cm changes. "+
				"If it stays so, read the application controller's log, and see that resource.exclusions "+
				"leaves Pods in.")
	}
	if len(outside) > 0 {
		d.find(NotInTree, fmt.Sprintf(
			"No Application that can be listed has these workers or their owner in its tree: %s.", some(outside)),
			"Deploy the workload through an Application of this Argo CD. If that Application is outside "+
				"Argo's namespace, "+
				"allow listing Applications in every namespace.")
	}
}
