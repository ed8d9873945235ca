// Package verify diagnoses a running installation. It only gets and lists.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/argoproj/argo-cd/v3/pkg/apiclient"
	"k8s.io/client-go/rest"

	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/offline/conformance"
)

// Options says where to look.
type Options struct {
	Kube *rest.Config
	// ArgoNamespace defaults to argocd. Without BridgeNamespace, every namespace is searched for workers.
	ArgoNamespace, BridgeNamespace string
	// Argo, if set, is the server whose resource trees are compared with the Pods.
	Argo *apiclient.ClientOptions
	// WorkerLabels are those given to `argohealth config`, if any.
	WorkerLabels []string
	// Roles must each have a ready worker. The default is session and proxy, or none with WorkerLabels.
	Roles []string
	// Offline, if set, stands for the offline suite, which a caller may have run already.
	Offline conformance.Judge
}

var bridgeRoles = []string{"session", "proxy"}

// Run returns the diagnosis, or an error if it could not see enough to make one.
func Run(ctx context.Context, opts Options) (Diagnosis, error) {
	selector, err := podstate.ParseSelector(opts.WorkerLabels)
	if err != nil {
		return Diagnosis{}, err
	}
	if opts.Kube == nil {
		return Diagnosis{}, errors.New("no cluster to verify")
	}
	cluster, err := connect(opts.Kube)
	if err != nil {
		return Diagnosis{}, err
	}
	if len(opts.Roles) == 0 && len(opts.WorkerLabels) == 0 {
		opts.Roles = bridgeRoles
	}
	e := examination{
		cluster: cluster, argo: opts.Argo, selector: selector, roles: opts.Roles, treeLag: maxTreeLag,
		offline:       opts.Offline,
		argoNamespace: cmp.Or(opts.ArgoNamespace, "argocd"), bridgeNamespace: opts.BridgeNamespace,
	}
	if e.offline == nil {
		e.offline = conformance.Once(ctx, conformance.Options{Rules: e.rules()})
	}
	return e.run(ctx)
}

type examination struct {
	cluster                        kubeReader
	argo                           *apiclient.ClientOptions
	argoNamespace, bridgeNamespace string
	selector                       podstate.Selector
	offline                        conformance.Judge
	roles                          []string
	treeLag                        time.Duration
}

func (e examination) rules() podstate.Rules {
	return podstate.Rules{Workers: []podstate.Selector{e.selector}}
}

func (e examination) run(ctx context.Context) (Diagnosis, error) {
	configMap, err := e.cluster.argoConfigMap(ctx, e.argoNamespace)
	if err != nil {
		return Diagnosis{}, err
	}
	listed, err := e.cluster.pods(ctx, e.bridgeNamespace)
	if err != nil {
		return Diagnosis{}, err
	}
	pods := classify(listed, e.selector)
	applications, err := e.cluster.applications(ctx, e.argoNamespace, workerNamespaces(pods, e.bridgeNamespace))
	if err != nil {
		return Diagnosis{}, err
	}

	applications = narrow(applications, pods)

	d := Diagnosis{
		ArgoNamespace: e.argoNamespace,
		Applications:  []Application{}, Pools: []Pool{}, Workers: []Worker{}, Findings: []Finding{},
		Notices: []string{},
	}
	for _, app := range applications {
		d.Applications = append(d.Applications,
			Application{app.Namespace, app.Name, app.Status.Sync.Status, app.Status.Health.Status})
	}
	if err := e.examineSettings(ctx, &d, configMap, pods); err != nil {
		return Diagnosis{}, err
	}
	settingsAreRight := d.OK()
	e.examineWorkers(&d, pods)

	switch {
	case e.argo == nil:
		d.notef("No Argo CD server was given, so what its resource tree shows is not checked.")
	case d.has(BrokenEntry), d.has(UnlabelledConfigMap):
		d.notef("The resource tree is not read, because Argo CD cannot load its settings.")
	default:
		// Curing the settings takes a refresh anyway, so until then an old tree is no further cause.
		if err := e.examineTree(ctx, &d, applications, pods, settingsAreRight); err != nil {
			return Diagnosis{}, fmt.Errorf("read the resource tree: %w", err)
		}
	}
	for _, p := range pods {
		if p.isMember {
			d.Workers = append(d.Workers, p.worker())
		}
	}
	return d, nil
}
