// Command rehearse runs a release archive on a machine like a user's: an emulated guest with cgroup v2.
// docs/rehearsal.md describes it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"argohealth/e2e/entrypoint"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/toolchain"
	"argohealth/e2e/test/testregistry"
)

type options struct {
	archive, argoVersion, engines, focus, out string
	shell                                     bool
}

func main() {
	entrypoint.Init()
	var o options
	flag.StringVar(&o.archive, "archive", "", "the release archive for linux/amd64")
	flag.StringVar(&o.argoVersion, "argo-version", "v3.5.2", "Argo CD release to install")
	flag.StringVar(&o.engines, "engines", strings.Join(engineNames(), ","), "the engines to rehearse")
	flag.StringVar(&o.focus, "focus", "", "run the scenarios that match this regexp, in place of the usual ones")
	flag.StringVar(&o.out, "out", "out/rehearsal", "folder for each engine's report and logs")
	flag.BoolVar(&o.shell, "shell", false, "open a shell in the guest, in place of the run")
	serve := flag.String("serve", "", "be the guest's registry, for this folder")
	flag.Parse()
	var err error
	if *serve != "" {
		err = testregistry.Serve(*serve, registryAddress)
	} else {
		ctx, _ := entrypoint.OwnClusters()
		err = rehearse(ctx, o)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "rehearse:", err)
	}
	os.Exit(int(exit.CodeOf(err))) //nolint:forbidigo // this is main
}

func rehearse(ctx context.Context, o options) error {
	chosen, err := chooseEngines(o.engines)
	if err != nil {
		return err
	}
	wanted, err := chooseScenarios(o.focus)
	if err != nil {
		return err
	}
	if _, err := os.Stat(o.archive); err != nil {
		return exit.BadInputf("-archive: %w", err)
	}
	if !toolchain.IsRootOnDebian() || runtime.GOARCH != "amd64" {
		return errors.New("the guest and its images can be built only as root on Debian or a derivative, on amd64")
	}
	root, err := cache.Root()
	if err != nil {
		return err
	}
	log := progress.New(os.Stderr)
	store, err := cache.Open(root, log)
	if err != nil {
		return err
	}
	// Beside the cache, whose entries it links.
	g := &guest{dir: filepath.Join(root, "rehearsal"), shell: o.shell}
	if err := g.claimDir(); err != nil {
		return err
	}
	defer g.remove()
	// A pass of an earlier rehearsal must not be found in this one's place.
	for _, e := range chosen {
		if err := os.RemoveAll(filepath.Join(o.out, e.name)); err != nil {
			return err
		}
	}
	if err := g.build(ctx, store, log, o); err != nil {
		return err
	}
	var failures []error
	for _, e := range chosen {
		log.Printf("Rehearsing on %s", e.name)
		began, out := time.Now(), filepath.Join(o.out, e.name)
		err := g.boot(ctx, e.name, e.command(o.argoVersion, wanted), out)
		if o.shell || ctx.Err() != nil {
			return progress.WithCause(ctx, err)
		}
		if err == nil {
			err = e.judge(out, wanted)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w; see %s", e.name, err, out))
			continue
		}
		fmt.Printf("PASS %s: %d scenarios, %.0f s\n", e.name, len(wanted), time.Since(began).Seconds())
	}
	return errors.Join(failures...)
}

func chooseEngines(list string) (chosen []userEngine, err error) {
	for name := range strings.SplitSeq(list, ",") {
		i := slices.Index(engineNames(), name)
		if i < 0 {
			return nil, exit.BadInputf("the engines are %s, not %q", strings.Join(engineNames(), ", "), name)
		}
		chosen = append(chosen, engines[i])
	}
	return chosen, nil
}
