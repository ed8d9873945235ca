package engine

import (
	"context"
	_ "embed"
	"encoding/json"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/images"
	"argohealth/e2e/internal/infra/toolchain"
)

//go:embed scripts/preload.sh
var preloadScript string

const (
	storageDir    = "storage"
	containerdDir = "containerd"
	factsFile     = "facts.json"
)

// imageStore is a Podman store that holds the node image. Every private Podman reads it in place.
func imageStore(log *progress.Log, node images.Image) cache.Recipe {
	const script = `podman load --input "$3"`
	return cache.Recipe{
		Key:   cache.Key("node-store", node.Key(), script),
		Doing: "unpacking the node image",
		Build: func(ctx context.Context, out, scratch string) error {
			archive, err := node.Archive(ctx)
			if err != nil {
				return err
			}
			if err := inSandbox(ctx, log, script, scratch, "", archive.Path); err != nil {
				return err
			}
			return putUnpacked(out, filepath.Join(scratch, storageDir), []images.Archive{archive})
		},
	}
}

// preloaded is the state of the node's own containerd after it has unpacked the images.
func preloaded(store *cache.Cache, log *progress.Log, setup Setup) cache.Recipe {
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
			group.Go(func() (err error) {
				nodeStore, err = store.Get(groupCtx, imageStore(log, setup.Node))
				return err
			})
			group.Go(func() (err error) { archives, err = images.Archives(groupCtx, setup.Preload); return err })
			if err := group.Wait(); err != nil {
				return err
			}
			args := []string{setup.Node.Tag}
			for _, archive := range archives {
				args = append(args, archive.Path)
			}
			if err := inSandbox(ctx, log, `mkdir "$1/containerd"; share "$1/containerd" $home/containerd rw`+"\n"+
				preloadScript, scratch, filepath.Join(nodeStore, storageDir), args...); err != nil {
				return err
			}
			return putUnpacked(out, filepath.Join(scratch, containerdDir), archives)
		},
	}
}

// NodeStore returns the directory in which a private Podman finds the node image, and the image's facts.
func NodeStore(
	ctx context.Context, store *cache.Cache, log *progress.Log, node images.Image,
) (string, []images.Facts, error) {
	return getUnpacked(ctx, store, imageStore(log, node), storageDir)
}

// Preloaded returns the directory that the node's containerd has after unpacking setup.Preload, and their facts.
func Preloaded(
	ctx context.Context, store *cache.Cache, log *progress.Log, setup Setup,
) (string, []images.Facts, error) {
	return getUnpacked(ctx, store, preloaded(store, log, setup), containerdDir)
}

// inSandbox runs a script with a private Podman that lasts as long as the script. Its own arguments start at $3.
func inSandbox(ctx context.Context, log *progress.Log, script, dir, imageStore string, args ...string) error {
	if err := toolchain.AptInstall(ctx, log, podmanPackages...); err != nil {
		return err
	}
	return process.Run(process.Command(ctx, "unshare", append([]string{
		"--net", "--mount", "--pid", "--fork", "--kill-child", "bash", "-euc", sandboxScript + script, "bash",
		dir, imageStore,
	}, args...)...))
}

func putUnpacked(out, dir string, archives []images.Archive) error {
	facts, err := json.Marshal(images.FactsOf(archives))
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(out, factsFile), facts, 0o644); err != nil {
		return err
	}
	return os.Rename(dir, filepath.Join(out, filepath.Base(dir)))
}

func getUnpacked(
	ctx context.Context, store *cache.Cache, recipe cache.Recipe, name string,
) (dir string, facts []images.Facts, err error) {
	entry, err := store.Get(ctx, recipe)
	if err != nil {
		return "", nil, err
	}
	encoded, err := os.ReadFile(filepath.Join(entry, factsFile))
	if err == nil {
		err = json.Unmarshal(encoded, &facts)
	}
	return filepath.Join(entry, name), facts, err
}
