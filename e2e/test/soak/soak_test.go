//go:build e2e

// Package soak_test repeats the suite from no cluster, to find flakes.
package soak_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/test/livetest"
)

func TestEveryRunPassesAndLeavesNothing(t *testing.T) {
	binary := livetest.Binary(t)
	for _, series := range []struct {
		profile string
		runs    int
	}{{scenario.Core, 30}, {scenario.Full, 10}} {
		for i := range series.runs {
			t.Run(fmt.Sprintf("%s/%02d", series.profile, i+1), func(t *testing.T) {
				g, busy := NewWithT(t), i%3 == 0
				if busy {
					occupyEveryCore(t.Context())
				}
				// The evidence of a flake must outlive the test.
				run, err := livetest.Start(binary, fmt.Sprintf("../../../out/soak/%s-%02d", series.profile, i+1),
					"--profile", series.profile)
				g.Expect(err).NotTo(HaveOccurred())
				if busy && run.AwaitOutput("starting Kubernetes") != "" {
					giveOrdinaryCPUWeight(t, run.Cluster())
				}
				result, err := run.Pass()
				g.Expect(err).NotTo(HaveOccurred())
				g.Expect(run.Cluster().Leftovers()).To(BeEmpty())
				t.Logf("%d scenarios in %.1fs, busy: %t", len(result.Report.Results), result.Elapsed.Seconds(), busy)
			})
		}
	}
}

func occupyEveryCore(ctx context.Context) {
	for range runtime.NumCPU() {
		go func() {
			for ctx.Err() == nil {
				continue
			}
		}()
	}
}

// giveOrdinaryCPUWeight takes away the advantage that the private Podman gives its node, so that the node, the suite
// and each busy loop compete as equals.
func giveOrdinaryCPUWeight(t *testing.T, cluster livetest.ClusterName) {
	for _, cgroup := range cluster.Cgroups() {
		for file, ordinary := range map[string]string{"cpu.shares": "1024", "cpu.weight": "100"} {
			path := filepath.Join(cgroup, file)
			if _, err := os.Stat(path); err != nil || filepath.Base(cgroup) != string(cluster) {
				continue
			}
			if err := os.WriteFile(path, []byte(ordinary), 0o600); err != nil {
				t.Error(err)
			}
			t.Logf("set %s to %s", path, ordinary)
		}
	}
}

// Another team's check takes other paths through the judge, and is the one that a race would fail.
func TestACheckThatFollowsOnlyTheGuideAlwaysPassesTheGate(t *testing.T) {
	const check = "../checks/testdata/examples/right/guide-only.lua"
	g, binary := NewWithT(t), livetest.Binary(t)
	gate := []string{"gate", "--require", "v3.5.2", "--health-lua", check}
	for i := range 10 {
		out := fmt.Sprintf("../../../out/soak/guide-only-%02d", i+1)
		_, result, err := livetest.Pass(binary, out, "--health-lua", check)
		g.Expect(err).NotTo(HaveOccurred())
		t.Logf("run %d: %s in %s", i+1, result.Report.Tally(), result.Elapsed)
		gate = append(gate, out+"/report.json")
	}
	output, err := exec.CommandContext(t.Context(), binary, gate...).CombinedOutput()
	g.Expect(err).NotTo(HaveOccurred(), "%s", output)
}
