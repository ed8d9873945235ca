package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/e2e-framework/klient"
	"sigs.k8s.io/e2e-framework/pkg/envconf"
	"sigs.k8s.io/e2e-framework/pkg/envfuncs"

	"argohealth/e2e/internal/argosetup"
	"argohealth/e2e/internal/cluster"
	"argohealth/e2e/internal/driver"
	"argohealth/e2e/internal/report"
	"argohealth/e2e/internal/stage"
)

// No healthy run comes near these. The vendor's chart gets longer, since the node pulls its images.
const (
	stepTimeout       = 2 * time.Minute
	vendorStepTimeout = 10 * time.Minute
	stageTimeout      = 5 * time.Minute
	cleanupTimeout    = 20 * time.Second
)

// live is what a boot has brought up so far.
type live struct {
	cluster    *cluster.Cluster
	privateDir string
	configMap  *argosetup.ConfigMap
	driver.Cluster
}

// bootCluster runs when the first selected scenario asks for it, so a filter that selects none boots nothing.
func (s *suite) bootCluster() (err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("panic: %v", panicked)
		}
		if err != nil {
			s.abort(err)
		}
	}()
	revision, err := stage.Revision(s.bridge)
	if err != nil {
		return err
	}
	installed := argosetup.WithCanary(s.usual.Data)
	s.live.cluster, err = cluster.Start(s.ctx, cluster.Request{
		ArgoVersion: s.ArgoVersion, ArgoNamespace: s.ArgoNamespace, Images: s.Images, RegistryMirror: s.RegistryMirror,
		Keep: s.Keep, Egress: s.egress, ArgoConfig: installed, Revision: revision, Progress: s.Stderr,
	})
	if err != nil {
		return err
	}
	facts := s.live.cluster.Facts()
	s.report.ContainerEngine, s.report.Images, s.report.ImageDigests = facts.Engine, facts.Images, facts.ImageDigests
	s.report.Kubernetes, s.report.Argo.Engine = facts.Kubernetes, facts.ArgoEngine
	return s.setStage(installed)
}

func (s *suite) setStage(installed map[string]string) (err error) {
	l := &s.live
	ctx, cancel := context.WithTimeoutCause(s.ctx, stageTimeout, fmt.Errorf("gave up after %s", stageTimeout))
	defer cancel()
	// Beside the kubeconfig, the folder goes with the cluster even if this process is killed.
	if l.privateDir, err = os.MkdirTemp(filepath.Dir(l.cluster.Kubeconfig()), "run"); err != nil {
		return err
	}
	client, err := klient.New(l.cluster.RESTConfig())
	if err != nil {
		return err
	}
	if _, err := envfuncs.CreateCluster(l.cluster.Provider(), l.cluster.NodeName())(ctx, envconf.New().WithClient(client)); err != nil {
		return err
	}
	options := stage.Options{Cluster: l.cluster, Framework: client, ArgoNamespace: s.ArgoNamespace, PrivateDir: l.privateDir, CommandLine: s.CommandLine}
	if l.Stage, err = stage.Open(ctx, s.ctx, s.abort, options, s.bridge); err != nil {
		return err
	}
	if l.configMap, err = argosetup.OpenConfigMap(ctx, l.Stage, installed); err != nil {
		return err
	}
	// A kept cluster may have been left in a configuration under which nothing syncs.
	if _, err := l.configMap.Write(ctx, s.usual); err != nil {
		return err
	}
	// The connection outlives ctx, so a login that hangs has to end the run.
	defer context.AfterFunc(ctx, func() { s.abort(context.Cause(ctx)) })()
	var both errgroup.Group
	both.Go(func() error { return l.Connect(s.ctx) })
	both.Go(func() error { return l.Deploy(ctx, s.bridge) })
	if err := both.Wait(); err != nil {
		return err
	}
	s.report.Argo.Version = l.Argo.Version
	if err := l.configMap.Apply(ctx, s.usual); err != nil {
		return err
	}
	script, err := l.configMap.PodCheck(ctx)
	if err != nil {
		return err
	}
	s.report.HealthLuaSHA256 = report.Digest(script)
	l.Scheduler, l.StepTimeout = argosetup.NewScheduler(s.ctx, s.abort, s.usual, l.configMap.Apply), stepTimeout
	if s.egress {
		l.StepTimeout = vendorStepTimeout
	}
	fmt.Fprintf(s.Stderr, "Argo CD %s is up after %.1fs, with Bridge chart %s (%s)\n",
		s.report.Argo.Version, time.Since(s.report.Started).Seconds(), s.ChartVersion, s.report.Bridge.Kind)
	return nil
}

// finish takes the cluster down, and returns whatever stopped the run as a whole.
func (s *suite) finish() error {
	l := &s.live
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.ctx), cleanupTimeout)
	defer cancel()
	var kept error
	if s.Keep && l.Scheduler != nil && s.ctx.Err() == nil {
		// Whoever looks at the kept cluster expects the check under test.
		_, kept = l.Scheduler.Acquire(s.usual)
	}
	runErr := cmp.Or(context.Cause(s.ctx), kept)
	s.saveControllerLog(ctx, runErr)
	s.abort(nil)
	if l.cluster != nil {
		runErr = errors.Join(runErr, os.RemoveAll(l.privateDir), l.cluster.Provider().Destroy(ctx))
	}
	return runErr
}
