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
	"sync"
	"text/tabwriter"
	"time"

	"argohealth/e2e/entrypoint"
	"argohealth/e2e/test/livetest"
)

// work does the job once and says how long the part that counts took.
type work func(context.Context) (time.Duration, error)

type row struct {
	name, baselineName string
	ours, baseline     work
	// limit is the target for ours divided by the baseline.
	limit float64
	// needs is the rival's program, which must be on PATH.
	needs string
}

type bench struct {
	dir, binary string
	// release is the commit whose build is the baseline of some rows.
	release string
	repeats int
	kept    livetest.ClusterName
}

func main() {
	entrypoint.Init()
	log.SetOutput(os.Stderr)
	b := &bench{}
	flag.IntVar(&b.repeats, "repeats", 5, "how many timings each median is taken from")
	flag.StringVar(&b.release, "release", "b3ac2d0", "the released commit to compare with")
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
	tenTables := filepath.Join(b.dir, "ten-tables")
	if err := livetest.CopyTable(tenTables, 10); err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "Work\tOurs\tBaseline\t\tRatio\tTarget\t")
	// The rows on a kept cluster come last, so that it takes no CPU from the others.
	for _, r := range []row{
		{"eval of one object", "the release", b.eval(b.ours), b.eval(sync.OnceValues(b.buildRelease)), 0.6, ""},
		{"lint of the bundled scripts", "argocd, once a script", b.lint, b.argocdOnEachScript, 0.1, "argocd"},
		{"The shipped check, per Pod", "an empty script", luaVM("shipped"), luaVM("empty"), 3, ""},
		{"Cached images to core verdict", "the plain way", b.suite("--profile", "core"), b.plainWay, 0.25, "chainsaw"},
		{
			"The table, kept cluster", "tuned Chainsaw",
			b.suiteOnKept("--focus", livetest.TableFocus), b.chainsawOnKept(1), 0.8, "chainsaw",
		},
		{
			"Ten tables, kept cluster", "tuned Chainsaw",
			b.suiteOnKept("--scenarios", tenTables), b.chainsawOnKept(10), 0.5, "chainsaw",
		},
	} {
		switch _, missing := exec.LookPath(r.needs); {
		case !wanted.MatchString(r.name):
		case r.needs != "" && missing != nil:
			fmt.Fprintf(table, "%s\tnot timed: %s is not on PATH\n", r.name, r.needs)
		default:
			line, err := b.measure(ctx, r)
			if err != nil {
				return fmt.Errorf("%s: %w", r.name, err)
			}
			fmt.Fprintln(table, line)
		}
	}
	return nil
}

// measure alternates the two sides, so that a slow spell of the machine hits both.
func (b *bench) measure(ctx context.Context, r row) (string, error) {
	// One run that does not count fills the caches.
	if _, err := r.ours(ctx); err != nil {
		return "", err
	}
	var timings [2][]time.Duration
	for range b.repeats {
		for side, do := range []work{r.ours, r.baseline} {
			elapsed, err := do(ctx)
			if err := errors.Join(err, ctx.Err()); err != nil {
				return "", err
			}
			timings[side] = append(timings[side], elapsed)
		}
	}
	log.Printf("%s: ours %v, baseline %v", r.name, timings[0], timings[1])
	ours, baseline := slices.Sorted(slices.Values(timings[0]))[b.repeats/2],
		slices.Sorted(slices.Values(timings[1]))[b.repeats/2]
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
