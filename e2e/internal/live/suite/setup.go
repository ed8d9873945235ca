package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/e2e-framework/pkg/envconf"
	"sigs.k8s.io/e2e-framework/pkg/envfuncs"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/infra/cluster"
	"argohealth/e2e/internal/live/configlease"
	"argohealth/e2e/internal/live/driver"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/report"
)

// No healthy run comes near these. The vendor's chart gets longer, since the node pulls its images.
const (
	stepTimeout       = 2 * time.Minute
	vendorStepTimeout = 10 * time.Minute
	evidenceTimeout   = 20 * time.Second
)

// clusterKey is the framework's name for the cluster, whose real name is unique.
const clusterKey = "argohealth"

// setUp runs when the first selected scenario asks for it, so a filter that selects none boots nothing.
func (s *suite) setUp() (err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("panic: %v", panicked)
		}
		if err != nil {
			s.abort(err)
		}
	}()
	s.began = true
	// A boot leaves the processors time for the offline suite. A kept cluster does only once its Pods are starting.
	if !s.Keep || !argocm.IsShipped(s.baseline.Script) {
		s.startOffline()
	}
	log, installed := progress.New(s.Stderr), configlease.WithCanary(s.baseline.Data)
	if err := s.createCluster(log, installed); err != nil {
		return err
	}
	var measuring errgroup.Group
	measuring.Go(func() error { return s.measureRoom(log) })
	err = log.Run(s.ctx, []progress.Step{
		{What: "installing the suite's fixtures", Do: s.installFixtures},
		{What: "waiting for Argo CD", Do: s.testbed.Cluster.WaitArgo},
		{What: "installing the check", Do: func(ctx context.Context) error { return s.installCheck(ctx, installed) }},
		{What: "deploying the workloads", Do: s.deploy},
		{What: "confirming that Argo CD runs the check", Do: s.confirmCheck},
	})
	return cmp.Or(measuring.Wait(), err)
}

// measureRoom has to enter a kept cluster's node, so the other steps do not wait for it.
func (s *suite) measureRoom(log *progress.Log) error {
	available, err := s.testbed.Cluster.Room(s.ctx)
	if err != nil {
		s.abort(err)
		return err
	}
	s.room = newRoom(log, available, s.scenarios)
	return nil
}

func (s *suite) createCluster(log *progress.Log, argoConfig map[string]string) error {
	plan := testbed.Plan{LoadsImages: len(s.images) > 0}
	for _, b := range s.builds {
		plan.Builds = append(plan.Builds, b.Build)
	}
	revision, err := plan.Revision()
	if err != nil {
		return err
	}
	largest, _ := demand(s.scenarios)
	provider := cluster.New(cluster.Request{
		ArgoVersion: s.ArgoVersion, Images: s.Images, RegistryMirror: s.RegistryMirror,
		Memory: s.nodeMemory, Pods: largest,
		ArgoNamespace: s.ArgoNamespace, ArgoConfig: argoConfig, Keep: s.Keep, Egress: s.needsEgress(),
		Load: s.images, Revision: revision,
	}, log)
	config := envconf.New()
	created, err := envfuncs.CreateCluster(provider, clusterKey)(s.ctx, config)
	if err != nil {
		return err
	}
	s.destroy = func() error {
		_, err := envfuncs.DestroyCluster(clusterKey)(created, config)
		return err
	}
	facts := provider.Facts
	s.report.ContainerEngine, s.report.Images = facts.Engine, facts.Images
	s.report.Kubernetes, s.report.Argo.Engine = facts.Kubernetes, facts.ArgoEngine
	for _, image := range facts.ImageDigests {
		s.report.ImageDigests = append(s.report.ImageDigests, report.Image{Name: image.Name, Digest: image.Digest})
	}
	if s.testbed, err = testbed.New(s.ctx, s.abort, provider, s.ArgoNamespace); err == nil {
		s.testbed.Plan, s.testbed.Offline = plan, s.offline
		s.testbed.Log = progress.New(maskedWriter{s.Stderr, s.redact})
	}
	return err
}

// installFixtures is the first step to wait for a Pod, and so where a node that can run none fails.
func (s *suite) installFixtures(ctx context.Context) error {
	if err := s.testbed.InstallFixtures(ctx); err != nil {
		return s.testbed.Cluster.WithLogs(ctx, err)
	}
	return nil
}

// installCheck comes before the workloads: a kept cluster may have been left in a configuration under which nothing
// syncs.
func (s *suite) installCheck(ctx context.Context, installed map[string]string) (err error) {
	// Argo runs no script until it has an Application, and by then the script must be known to be safe.
	if !argocm.IsShipped(s.baseline.Script) {
		if err := s.judgedOffline(); err != nil {
			return err
		}
	}
	if s.configMap, err = configlease.OpenConfigMap(ctx, s.testbed, installed); err == nil {
		_, err = s.configMap.Write(ctx, s.baseline)
	}
	return err
}

func (s *suite) deploy(ctx context.Context) error {
	if err := errors.Join(s.testbed.WatchApplications(s.ctx), s.testbed.BindClaims(s.ctx, s.abort)); err != nil {
		return err
	}
	// The connection outlives ctx, so a login that hangs has to end the run.
	defer context.AfterFunc(ctx, func() { s.abort(context.Cause(ctx)) })()
	var both errgroup.Group
	both.Go(func() error { return s.testbed.LogIn(s.ctx) })
	both.Go(func() error { return s.testbed.Deploy(ctx) })
	both.Go(func() error { s.noteChartDigests(ctx); return nil })
	return both.Wait()
}

// noteChartDigests fails nothing, because the credentials for a registry may be known only to Argo CD.
func (s *suite) noteChartDigests(ctx context.Context) {
	for i, b := range s.builds {
		if !b.Egress {
			continue
		}
		digest, err := b.RegistryDigest(ctx)
		if err != nil {
			s.testbed.Log.Printf("  the report will lack the digest of %s: %v", b.Identity.Chart, err)
		}
		s.report.Workloads[i].Build.Digest = digest
	}
	s.report.Bridge = s.report.Workloads[0].Build
}

func (s *suite) confirmCheck(ctx context.Context) error {
	tb := s.testbed
	s.report.Argo.Version = tb.Argo.Version
	if err := s.configMap.Apply(ctx, s.baseline); err != nil {
		return err
	}
	script, err := s.configMap.PodCheck(ctx)
	if err != nil {
		return err
	}
	s.report.HealthLuaSHA256 = report.Digest(script)
	s.env = driver.Environment{
		Objects: tb.Objects, Node: tb.Cluster, Testbed: tb, Argo: tb.Argo, Observer: tb.Observer,
		Leases:      configlease.NewScheduler(s.ctx, s.abort, s.baseline, s.configMap.Apply),
		ArgoVersion: tb.Argo.Version, Rules: s.heldTo().Rules(), Strict: s.Strict,
		StepLimit: driver.NewStepLimit(timeout.Scaled(stepTimeout)),
	}
	if s.needsEgress() {
		s.env.StepLimit = driver.NewStepLimit(timeout.Scaled(vendorStepTimeout))
	}
	fmt.Fprintf(s.Stderr, "Argo CD %s is up after %.1fs, with %s\n",
		s.report.Argo.Version, time.Since(s.report.Started).Seconds(), sanitize.Line(s.report.Builds()))
	return nil
}

// tearDown takes the cluster down, and returns whatever stopped the run as a whole.
func (s *suite) tearDown() error {
	var kept error
	if s.Keep && s.env.Leases != nil && s.ctx.Err() == nil {
		// Whoever looks at the kept cluster expects the check under test.
		_, kept = s.env.Leases.Acquire(s.baseline)
	}
	if s.began {
		_ = s.judgedOffline() // its error is the context's cause
	}
	runErr := cmp.Or(context.Cause(s.ctx), kept)
	if errors.Is(runErr, errUnsafe) {
		runErr = nil
	}
	if s.testbed != nil && s.needsEgress() {
		pulled := s.testbed.PulledImages()
		for _, name := range slices.Sorted(maps.Keys(pulled)) {
			s.report.ImageDigests = append(s.report.ImageDigests, report.Image{Name: name, Digest: pulled[name]})
		}
	}
	s.saveControllerLog(runErr)
	s.abort(nil)
	if s.destroy != nil {
		runErr = errors.Join(runErr, s.destroy())
	}
	return runErr
}
