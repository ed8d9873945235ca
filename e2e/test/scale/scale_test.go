//go:build e2e && linux

// Package scale_test turns a large pool of real workers over, and measures Argo's lag.
package scale_test

import (
	"cmp"
	"slices"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/test/livetest"
)

const (
	poolOf100 = "worker: {replicas: {session: 50, proxy: 50}}"
	// Each copy of the table uses six workers, so the pool turns over three times.
	copies      = 50
	memoryLimit = 500e6
)

// A pass means that the judge found no wrong pair in any timeline.
func TestAPoolOf100WorkersTurnsOver(t *testing.T) {
	g, dir := NewWithT(t), t.TempDir()
	g.Expect(livetest.CopyTable(dir, copies)).To(Succeed())
	run, result, err := livetest.Pass(livetest.Binary(t), t.TempDir(), "--scenarios", dir, "--values",
		livetest.File(t, "values.yaml", poolOf100))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(result.Report.Results).To(HaveLen(6 * copies))

	var lags []int64
	versions := 0
	for _, scenario := range result.Report.Results {
		// The first version dates from before its scenario.
		for _, moment := range scenario.Timeline[1:] {
			versions++
			if moment.LagMillis != nil {
				lags = append(lags, *moment.LagMillis)
			}
		}
	}
	slices.Sort(lags)
	g.Expect(len(lags)).To(BeNumerically(">=", 6*copies))
	t.Logf("%d workers in %.0fs, at most %d started at once; Argo showed %d of %d Pod versions; lag: median %d ms, "+
		"99th percentile %d ms",
		6*copies, result.Elapsed.Seconds(), mostAtOnce(result.Report), len(lags), versions, lags[len(lags)/2],
		lags[len(lags)*99/100])

	// Linux counts in KiB, and takes the greatest of the process and its children.
	peak := run.ProcessState.SysUsage().(*syscall.Rusage).Maxrss * 1024
	t.Logf("the suite's peak memory: %d MB", peak/1e6)
	g.Expect(peak).To(BeNumerically("<", memoryLimit))
}

// mostAtOnce counts the workers between the end of their scheduling gate and their last version.
func mostAtOnce(r report.Report) int {
	type change struct {
		at int64
		by int
	}
	var changes []change
	for _, result := range r.Results {
		started := slices.IndexFunc(result.Timeline, func(m report.Moment) bool { return m.State == "Pending" })
		if started >= 0 {
			changes = append(changes, change{result.Timeline[started].AtMillis, 1},
				change{result.Timeline[len(result.Timeline)-1].AtMillis, -1})
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.at, b.at) })
	most, now := 0, 0
	for _, c := range changes {
		now += c.by
		most = max(most, now)
	}
	return most
}
