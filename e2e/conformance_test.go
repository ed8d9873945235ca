//go:build e2e

// Package e2e_test is the live suite's door for `go test`. It takes the variables of `make e2e` from the environment:
//
//	go test -tags e2e ./e2e -run TestConformance/session-lifecycle
package e2e_test

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"argohealth/e2e/entrypoint"
	"argohealth/e2e/internal/cli"
	"argohealth/e2e/internal/live/suite"
	"argohealth/e2e/internal/model/workload"
)

// teardownTime is kept back from -timeout, whose panic would skip the teardown and the report.
const teardownTime = 15 * time.Second

// interrupted ends at a signal.
var interrupted context.Context

func TestMain(m *testing.M) {
	entrypoint.Init()
	interrupted, _ = entrypoint.OwnClusters()
	m.Run()
}

func list(variable string) []string {
	return strings.FieldsFunc(os.Getenv(variable), func(r rune) bool { return r == ',' })
}

func TestConformance(t *testing.T) {
	g := NewWithT(t)
	ctx := interrupted
	if deadline, ok := t.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadlineCause(ctx, deadline.Add(-teardownTime),
			errors.New("go test's -timeout is about to expire"))
		defer cancel()
	}
	keep, err := strconv.ParseBool(cmp.Or(os.Getenv("KEEP"), "false"))
	g.Expect(err).NotTo(HaveOccurred())
	strict, err := strconv.ParseBool(cmp.Or(os.Getenv("STRICT"), "false"))
	g.Expect(err).NotTo(HaveOccurred())
	// Paths mean what they do for make.
	t.Chdir("..")
	err = suite.Run(ctx, suite.Options{
		ArgoVersion: os.Getenv("ARGO_VERSION"), ArgoNamespace: os.Getenv("ARGO_NAMESPACE"),
		HealthLua: os.Getenv("HEALTH_LUA"),
		Profile:   os.Getenv("PROFILE"), Focus: os.Getenv("FOCUS"), Scenarios: os.Getenv("SCENARIOS"),
		Images: os.Getenv("IMAGES"), RegistryMirror: os.Getenv("REGISTRY_MIRROR"),
		NodeMemory: os.Getenv("NODE_MEMORY"),
		Workloads:  list("WORKLOAD"), LoadImages: list("LOAD_IMAGE"),
		Install: workload.Install{
			Chart: os.Getenv("CHART"), ChartVersion: os.Getenv("CHART_VERSION"), Values: os.Getenv("VALUES"),
			Secret: os.Getenv("SECRET"), Manifests: list("MANIFESTS"),
		},
		Keep: keep, Strict: strict, Out: os.Getenv("OUT"),
		Version: cli.Version, Stdout: os.Stdout, Stderr: os.Stderr,
	}, func(test func(*testing.T)) { test(t) })
	if err != nil {
		t.Fatal(err)
	}
}
