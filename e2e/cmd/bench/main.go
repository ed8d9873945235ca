//go:build e2e

// Command bench times the suite against its baselines, and prints each figure as a ratio of medians from this one run.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"text/tabwriter"
	"time"

	"argohealth/e2e/entrypoint"
	"argohealth/e2e/test/livetest"
)

// work does the job once and says how long the part that counts took.
type work func(context.Context) (time.Duration, error)

type bench struct {
	dir, binary string
	// release is the baseline of some rows.
	release checkout
	repeats int
	kept    livetest.ClusterName
}

func main() {
	entrypoint.Init()
	log.SetOutput(os.Stderr)
	b := &bench{}
	flag.IntVar(&b.repeats, "repeats", 5, "how many timings each median is taken from")
	flag.StringVar(&b.release.commit, "release", "b3ac2d0", "the released commit to compare with")
	only := flag.String("only", "", "time only the rows whose names match this regexp")
	flag.Parse()
	ctx, stop := entrypoint.OwnClusters()
	err := b.run(ctx, *only)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(ctx context.Context, only string) (err error) {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	if b.dir, err = os.MkdirTemp("", "argohealth-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.dropKeptCluster(), os.RemoveAll(b.dir)) }()
	if b.binary, err = livetest.Build(ctx, b.dir); err != nil {
		return err
	}
	b.release.dir = filepath.Join(b.dir, "release")
	tenTables := filepath.Join(b.dir, "ten-tables")
	if err := livetest.CopyTable(tenTables, 10); err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "Work\tOurs\tBaseline\t\tRatio\tTarget\t")
	for _, r := range b.rows(tenTables) {
		if !wanted.MatchString(r.name) {
			continue
		}
		if obstacle := r.obstacle(); obstacle != "" {
			fmt.Fprintf(table, "%s\tnot timed: %s\n", r.name, obstacle)
			continue
		}
		line, err := b.measure(ctx, r)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		fmt.Fprintln(table, line)
	}
	return nil
}

// measure alternates the two sides, so that a slow spell of the machine hits both.
func (b *bench) measure(ctx context.Context, r row) (string, error) {
	repeats := 1
	if !r.cold {
		repeats = b.repeats
		// One run that does not count fills the caches.
		if _, err := r.ours(ctx); err != nil {
			return "", err
		}
	}
	var timings [2][]time.Duration
	for range repeats {
		for side, do := range []work{r.ours, r.baseline} {
			elapsed, err := do(ctx)
			if err := errors.Join(err, ctx.Err()); err != nil {
				return "", err
			}
			timings[side] = append(timings[side], elapsed)
		}
	}
	log.Printf("%s: ours %v, baseline %v", r.name, timings[0], timings[1])
	ours, baseline := slices.Sorted(slices.Values(timings[0]))[repeats/2],
		slices.Sorted(slices.Values(timings[1]))[repeats/2]
	ratio, verdict := ours.Seconds()/baseline.Seconds(), "met"
	if ratio > r.limit {
		verdict = "MISSED"
	}
	return fmt.Sprintf("%s\t%.3g s\t%.3g s\t%s\t%.2f\tat most %g\t%s",
		r.name, ours.Seconds(), baseline.Seconds(), r.baselineName, ratio, r.limit, verdict), nil
}

func (b *bench) suite(flags ...string) work {
	return func(context.Context) (time.Duration, error) {
		_, result, err := livetest.Pass(b.binary, filepath.Join(b.dir, "out"), flags...)
		return result.Elapsed, err
	}
}

// luaVM takes one of the two figures of the benchmark in which the scripts take turns, for a worker under the guide's
// settings.
func luaVM(script string) work {
	return func(ctx context.Context) (time.Duration, error) {
		output, err := exec.CommandContext(ctx, "go", "test", "-run=^$", "-cpu=1",
			"-bench=^BenchmarkPodCheck$/^worker$/=true", "argohealth/e2e/test/podcheck").CombinedOutput()
		figure := regexp.MustCompile(`([\d.]+) ` + script + `-µs`).FindSubmatch(output)
		if err != nil || figure == nil {
			return 0, fmt.Errorf("no figure from go test: %s", output)
		}
		return time.ParseDuration(string(figure[1]) + "µs")
	}
}
