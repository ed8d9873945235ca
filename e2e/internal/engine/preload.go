package engine

import (
	"context"
	_ "embed"
	"encoding/json"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"argohealth/e2e/internal/cache"
	"argohealth/e2e/internal/images"
	"argohealth/e2e/internal/process"
)

//go:embed scripts/preload.sh
var preloadScript string

const (
	storageDir    = "storage"
	containerdDir = "containerd"
	factsFile     = "facts.json"
)

// imageStore is a Podman store that holds the node image. Every private Podman reads it in place.
func imageStore(node images.Image) cache.Recipe {
	const script = `podman load --input "$3"`
	return cache.Recipe{
		Key:   cache.Key("node-store", node.Key(), script),
		Doing: "unpacking the node image",
		Build: func(ctx context.Context, out, scratch string) error {
			archive, err := node.Archive(ctx)
			if err != nil {
				return err
			}
			if err := inSandbox(ctx, script, scratch, "", archive.Path); err != nil {
				return err
			}
			return publish(out, filepath.Join(scratch, storageDir), []images.Archive{archive})
		},
	}
}

// preloaded is the state of the node's own containerd after it has unpacked the images.
func preloaded(store *cache.Cache, setup Setup) cache.Recipe {
	inputs := []string{preloadScript, setup.Node.Key()}
	for _, image := range setup.Preload {
		inputs = append(inputs, image.Key())
	}
	return cache.Recipe{
		Key:   cache.Key("preloaded", inputs...),
		Doing: "preparing the images that the node runs",
		Build: func(ctx context.Context, out, scratch string) error {
			var nodeStore string
			var archives []images.Archive
			group, groupCtx := errgroup.WithContext(ctx)
			group.Go(func() (err error) { nodeStore, err = store.Get(groupCtx, imageStore(setup.Node)); return err })
			group.Go(func() (err error) { archives, err = images.Archives(groupCtx, setup.Preload); return err })
			if err := group.Wait(); err != nil {
				return err
			}
			args := []string{setup.Node.Tag}
			for _, archive := range archives {
				args = append(args, archive.Path)
			}
			if err := inSandbox(ctx, preloadScript, scratch, filepath.Join(nodeStore, storageDir), args...); err != nil {
				return err
			}
			return publish(out, filepath.Join(scratch, containerdDir), archives)
		},
	}
}

// linkPreloaded gives the cluster its own containerd state. Layers are never written to, so they are linked;
// the databases are copied.
func (e Engine) linkPreloaded(ctx context.Context, store *cache.Cache, setup Setup) ([]images.Facts, error) {
	dir, err := store.Get(ctx, preloaded(store, setup))
	if err != nil {
		return nil, err
	}
	const script = `mkdir -p "$1"; cp --archive --link . "$1"; cp --parents --remove-destination */*.db "$1"`
	link := process.Command(ctx, "sh", "-euc", script, "sh", filepath.Join(e.Claim.Dir, containerdDir))
	link.Dir = filepath.Join(dir, containerdDir)
	if err := process.Run(link); err != nil {
		return nil, err
	}
	return readFacts(dir)
}

// inSandbox runs a script with a private Podman that lasts as long as the script. Its own arguments start at $3.
func inSandbox(ctx context.Context, script, dir, imageStore string, args ...string) error {
	return process.Run(process.Command(ctx, "unshare", append([]string{
		"--net", "--mount", "--pid", "--fork", "--kill-child", "bash", "-euc", sandboxScript + script, "bash", dir, imageStore,
	}, args...)...))
}

func publish(out, dir string, archives []images.Archive) error {
	facts, err := json.Marshal(images.FactsOf(archives))
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(out, factsFile), facts, 0o644); err != nil {
		return err
	}
	return os.Rename(dir, filepath.Join(out, filepath.Base(dir)))
}

func readFacts(dir string) (facts []images.Facts, err error) {
	encoded, err := os.ReadFile(filepath.Join(dir, factsFile))
	if err == nil {
		err = json.Unmarshal(encoded, &facts)
	}
	return facts, err
}
