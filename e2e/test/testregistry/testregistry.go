// Package testregistry is a registry that holds images from source under their published names.
package testregistry

import (
	"context"
	"fmt"
	"io"
	stdlog "log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/engine"
	"argohealth/e2e/internal/infra/images"
)

const (
	nodeTag       = "kindest/node:" + images.Kubernetes
	tagAnnotation = "org.opencontainers.image.ref.name"
)

// Fill returns the cache's directory that holds a set of images for Serve.
func Fill(ctx context.Context, store *cache.Cache, log *progress.Log, set images.Set) (string, error) {
	inputs := []string{set.Node.Key()}
	for _, image := range append(set.ControlPlane, set.Argo...) {
		inputs = append(inputs, image.Key())
	}
	return store.Get(ctx, cache.Recipe{
		Key:   cache.Key("test-registry", inputs...),
		Doing: "filling the test registry",
		Build: func(ctx context.Context, out, scratch string) error {
			return fill(ctx, store, log, set, out, scratch)
		},
	})
}

func fill(ctx context.Context, store *cache.Cache, log *progress.Log, set images.Set, out, scratch string) error {
	content, err := layout.Write(out, empty.Index)
	if err != nil {
		return err
	}
	archives, err := images.Archives(ctx, append([]images.Image{set.Node}, set.Argo...))
	if err != nil {
		return err
	}
	for i, archive := range archives {
		image, err := tarball.ImageFromPath(archive.Path, nil)
		if i == 0 {
			archive.Name = nodeTag
		}
		if i == 0 && err == nil && len(set.ControlPlane) > 0 {
			image, err = withControlPlane(ctx, store, log, set, image, scratch)
		}
		if err != nil {
			return err
		}
		// Published images are indexes over several platforms.
		index := mutate.AppendManifests(empty.Index,
			mutate.IndexAddendum{Add: empty.Image,
				Platform: &v1.Platform{OS: "linux", Architecture: "s390x"}},
			mutate.IndexAddendum{Add: image,
				Platform: &v1.Platform{OS: "linux", Architecture: runtime.GOARCH}})
		if err := content.AppendIndex(index,
			layout.WithAnnotations(map[string]string{tagAnnotation: archive.Name})); err != nil {
			return err
		}
	}
	return nil
}

// withControlPlane puts the control plane's images into the node, where kind's published node has them.
func withControlPlane(
	ctx context.Context, store *cache.Cache, log *progress.Log, set images.Set, node v1.Image, scratch string,
) (v1.Image, error) {
	state, _, err := engine.Preloaded(ctx, store, log, engine.Setup{Node: set.Node, Preload: set.ControlPlane})
	if err != nil {
		return nil, err
	}
	file := filepath.Join(scratch, "containerd.tar.gz")
	pack := process.Command(ctx, "tar", "--create", "--use-compress-program", "gzip -1", "--numeric-owner",
		"--file", file, "--directory", state, "--transform", `s|^\.|var/lib/containerd|S`, ".")
	if err := process.Run(pack); err != nil {
		return nil, err
	}
	layer, err := tarball.LayerFromFile(file)
	if err != nil {
		return nil, err
	}
	return mutate.AppendLayers(node, layer)
}

// Serve serves a directory from Fill, and prints the node image's pinned name when it is ready.
func Serve(dir, address string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	handler := registry.New(registry.WithBlobHandler(blobs(filepath.Join(dir, "blobs"))),
		registry.Logger(stdlog.New(io.Discard, "", 0)))
	served := make(chan error)
	go func() { served <- http.Serve(listener, handler) }()
	node, err := publish(dir, address)
	if err != nil {
		return err
	}
	fmt.Println(node)
	return <-served
}

// blobs is a folder of them. The library's own would hash a blob at each request, which takes minutes in a guest.
type blobs string

func (b blobs) path(digest v1.Hash) string {
	return filepath.Join(string(b), digest.Algorithm, digest.Hex)
}

func (b blobs) Get(_ context.Context, _ string, digest v1.Hash) (io.ReadCloser, error) {
	return os.Open(b.path(digest))
}

func (b blobs) Stat(_ context.Context, _ string, digest v1.Hash) (int64, error) {
	info, err := os.Stat(b.path(digest))
	if err != nil {
		return 0, registry.ErrNotFound
	}
	return info.Size(), nil
}

// publish pushes the manifests; the registry has the blobs already.
func publish(dir, address string) (node string, err error) {
	content, err := layout.ImageIndexFromPath(dir)
	if err != nil {
		return "", err
	}
	listing, err := content.IndexManifest()
	if err != nil {
		return "", err
	}
	for _, entry := range listing.Manifests {
		tag, err := name.NewTag(entry.Annotations[tagAnnotation])
		if err != nil {
			return "", err
		}
		if tag.Registry, err = name.NewRegistry(address); err != nil {
			return "", err
		}
		index, err := content.ImageIndex(entry.Digest)
		if err != nil {
			return "", err
		}
		if err := remote.WriteIndex(tag, index); err != nil {
			return "", err
		}
		if entry.Annotations[tagAnnotation] == nodeTag {
			node = nodeTag + "@" + entry.Digest.String()
		}
	}
	return node, nil
}
