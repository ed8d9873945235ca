//go:build e2e

package main

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"path/filepath"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/cluster"
	"argohealth/e2e/internal/live/suite"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/test/livetest"
	"argohealth/manifests"
)

//go:embed application.yaml
var plainApplication []byte

// plainWay installs less than the suite does: one ConfigMap to own the workers, and no orchestrator.
func (b *bench) plainWay(ctx context.Context) (time.Duration, error) {
	started := time.Now()
	plain, err := startPlainly(ctx)
	if err != nil {
		return 0, err
	}
	if err = deployPlainly(ctx, plain); err == nil {
		_, err = b.chainsaw(ctx, plain.Node, 1)
	}
	err = errors.Join(err, plain.delete())
	return time.Since(started), err
}

func deployPlainly(ctx context.Context, plain *plainCluster) error {
	if err := testbed.StoreCharts(ctx, plain.Node); err != nil {
		return err
	}
	registry, err := manifests.Files.ReadFile("fixtures/registry.yaml")
	if err != nil {
		return err
	}
	for _, command := range []struct {
		stdin []byte
		args  []string
	}{
		{registry, []string{"create", "--filename=-"}},
		{nil, []string{"wait", "pod/registry", "--for=condition=Ready", "--timeout=2m"}},
		{plainApplication, []string{"create", "--filename=-"}},
		{nil, []string{
			"wait", "application/fixtures", "--for=jsonpath={.status.operationState.phase}=Succeeded", "--timeout=5m",
		}},
	} {
		if _, err := plain.Kubectl(ctx, bytes.NewReader(command.stdin),
			append(command.args, "--namespace", suite.DefaultArgoNamespace)...); err != nil {
			return err
		}
	}
	return nil
}

// restedKeptCluster boots the kept cluster if need be, and lets it finish clearing up after the last timing.
func (b *bench) restedKeptCluster() error {
	if b.kept == "" {
		run, _, err := livetest.Pass(b.binary, filepath.Join(b.dir, "out"), "--keep", "--focus", livetest.TableFocus)
		if err != nil {
			return err
		}
		b.kept = run.Cluster()
	}
	time.Sleep(5 * time.Second)
	return nil
}

func (b *bench) dropKeptCluster() error {
	if b.kept == "" {
		return nil
	}
	return b.kept.Remove()
}

func (b *bench) suiteOnKept(flags ...string) work {
	return func(ctx context.Context) (time.Duration, error) {
		if err := b.restedKeptCluster(); err != nil {
			return 0, err
		}
		return b.suite(append(flags, "--keep")...)(ctx)
	}
}

// chainsawOnKept times Chainsaw alone: logging in to Argo before it and deleting its Pods afterwards are free.
func (b *bench) chainsawOnKept(tables int) work {
	return func(ctx context.Context) (elapsed time.Duration, err error) {
		standIn := testbed.Build{Workload: workload.Default(), Chart: testbed.StandInFor(workload.Default(), nil)}
		revision, err := testbed.Plan{Builds: []testbed.Build{standIn}}.Revision()
		if err := errors.Join(err, b.restedKeptCluster()); err != nil {
			return 0, err
		}
		kept := cluster.New(cluster.Request{
			ArgoVersion:   suite.DefaultArgoVersion,
			ArgoNamespace: suite.DefaultArgoNamespace, Keep: true, Revision: revision,
		}, progress.New(nil))
		if _, err := kept.Create(ctx); err != nil {
			return 0, err
		}
		defer func() { err = errors.Join(err, kept.Destroy(ctx)) }()
		if !kept.Reused {
			return 0, errors.New("the kept cluster was not reused")
		}
		kube, err := kubernetes.NewForConfig(kept.RESTConfig())
		if err := errors.Join(err, kept.WaitArgo(ctx)); err != nil {
			return 0, err
		}
		elapsed, err = b.chainsaw(ctx, kept.Node, tables)
		return elapsed, errors.Join(err, kube.CoreV1().Pods(testbed.Fixtures).
			DeleteCollection(ctx, metav1.DeleteOptions{GracePeriodSeconds: new(int64(0))}, metav1.ListOptions{}))
	}
}
