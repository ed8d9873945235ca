//go:build e2e

// Package soak_test repeats the suite from no cluster, to find flakes.
package soak_test

import (
	"context"
	"fmt"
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
				run, result, err := livetest.Pass(binary, fmt.Sprintf("../../../out/soak/%s-%02d", series.profile, i+1),
					"--profile", series.profile)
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
