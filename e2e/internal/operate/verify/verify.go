// Package verify diagnoses a running installation. It only gets and lists.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/argoproj/argo-cd/v3/pkg/apiclient"
	"k8s.io/client-go/rest"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/conformance"
)

// Options says where to look.
type Options struct {
	// Kube is Argo CD's cluster, and the workers' too unless there is a WorkerKube.
	Kube, WorkerKube *rest.Config
	// ArgoNamespace defaults to argocd. Without WorkerNamespace, every namespace is searched for workers.
	ArgoNamespace, WorkerNamespace string
	// Argo, if set, is the server whose resource trees are compared with the Pods.
	Argo *apiclient.ClientOptions
	// Workloads are those given to `argohealth config`.
	Workloads workload.List
	// Roles take the place of the first workload's, and must each have a ready worker.
	Roles []string
	// MinReady is the least ready workers of each role, and under "" of any other.
	MinReady map[string]int
	// Offline, if set, stands for the offline suite, which a caller may have run already.
	Offline conformance.Judge
}

// Run returns the diagnosis, or an error if it could not see enough to make one.
func Run(ctx context.Context, opts Options) (Diagnosis, error) {
	if opts.Kube == nil {
		return Diagnosis{}, errors.New("no cluster to verify")
	}
	cluster, argoErr := connect(opts.Kube)
	workerCluster, err := connect(cmp.Or(opts.WorkerKube, opts.Kube))
	if err := cmp.Or(argoErr, err); err != nil {
		return Diagnosis{}, err
	}
	workloads := slices.Clone(opts.Workloads)
	if len(opts.Roles) > 0 {
		first := &workloads[0]
		if first.RoleLabel == "" {
			return Diagnosis{}, exit.BadInputf("--role: the workload %s has no roleLabel", first.Name)
		}
		first.Roles, first.StandingPool = opts.Roles, true
	}
	e := examination{
		cluster: cluster, argo: opts.Argo, workloads: workloads, minReady: opts.MinReady,
		treeLag:       timeout.Scaled(maxTreeLag),
		workerCluster: workerCluster, oneCluster: opts.WorkerKube == nil,
		offline:       opts.Offline,
		argoNamespace: cmp.Or(opts.ArgoNamespace, "argocd"), workerNamespace: opts.WorkerNamespace,
	}
	if e.offline == nil {
		e.offline = conformance.Once(ctx, conformance.Options{Workloads: workloads})
	}
	return e.run(ctx)
}

type examination struct {
	cluster, workerCluster         kubeReader
	oneCluster                     bool
	argo                           *apiclient.ClientOptions
	argoNamespace, workerNamespace string
	workloads                      workload.List
	offline                        conformance.Judge
	minReady                       map[string]int
	// mergeFix says how to install the check on this Argo CD.
	mergeFix string
	treeLag  time.Duration
}

// refuseHub keeps a cluster without workers from being blamed for it when Argo CD deploys them elsewhere.
func (e examination) refuseHub(ctx context.Context, applications []application) (err error) {
	isLocal := func(app application) bool { return !app.isRemote() }
	if e.workerNamespace == "" {
		if applications, err = e.cluster.applications(ctx, e.argoNamespace, nil); err != nil {
			return err
		}
	} else if slices.ContainsFunc(applications, isLocal) {
		return nil
	}
	if i := slices.IndexFunc(applications, application.isRemote); i >= 0 {
		return fmt.Errorf("this cluster has no workers, and the Application %s deploys to another; "+
			"name the workers' cluster with --worker-context", applications[i].Name)
	}
	return nil
}

func (e examination) run(ctx context.Context) (Diagnosis, error) {
	configMap, err := e.cluster.argoConfigMap(ctx, e.argoNamespace)
	if err != nil {
		return Diagnosis{}, err
	}
	e.mergeFix = mergeFix(configMap, e.workloads)
	listed, err := e.workerCluster.pods(ctx, e.workerNamespace)
	if err != nil {
		return Diagnosis{}, err
	}
	pods := classify(listed, e.workloads)
	applications, err := e.cluster.applications(ctx, e.argoNamespace, workerNamespaces(pods, e.workerNamespace))
	if err != nil {
		return Diagnosis{}, err
	}

	if e.oneCluster && !slices.ContainsFunc(pods, func(p *pod) bool { return p.isMember }) {
		if err := e.refuseHub(ctx, applications); err != nil {
			return Diagnosis{}, err
		}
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
