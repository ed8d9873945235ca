// Package images provides every image that a cluster runs, as archives in the cache:
// pulled from registries, or built from Go modules, Debian and conda-forge.
package images

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"golang.org/x/sync/errgroup"

	"argohealth/e2e/internal/infra/cache"
)

// The two origins of images.
const (
	Published = "published"
	Source    = "source"
)

// Kubernetes is the version that the node runs, whatever its origin.
const Kubernetes = "v1.34.3"

const (
	archiveFile = "image.tar"
	factsFile   = "facts.json"
)

// Set is what one cluster needs, apart from the stand-in. Nothing is built or pulled until it is asked for.
type Set struct {
	Node Image
	// ControlPlane is empty if the node image already holds it.
	ControlPlane []Image
	Argo         []Image
}

// Image is an image that can be had.
type Image struct {
	// Tag is the name under which its archive loads.
	Tag    string
	store  *cache.Cache
	recipe cache.Recipe
}

// Facts say what an image is.
type Facts struct {
	Name string
	// Digest is the registry's digest of a pulled image, and the image ID of a built one.
	Digest string
	// ArgoEngine is the gitops-engine in an Argo CD that was built from source.
	ArgoEngine string `json:",omitempty"`
}

// Archive is an image for one processor alone, in the format of `docker save`.
type Archive struct {
	Path string
	Facts
	// Architecture is known only of an archive that came from the user or their engine.
	Architecture string
}

// RunsOn refuses an archive that is for another processor than the node's.
func (a Archive) RunsOn(architecture string) error {
	if a.Architecture != architecture {
		return fmt.Errorf("%s is for linux/%s, and the node is linux/%s", a.Name, a.Architecture, architecture)
	}
	return nil
}

// Key changes whenever the image's inputs do.
func (i Image) Key() string { return i.recipe.Key }

// Archive returns the image from the cache, building or pulling it if need be.
func (i Image) Archive(ctx context.Context) (Archive, error) {
	dir, err := i.store.Get(ctx, i.recipe)
	if err != nil {
		return Archive{}, err
	}
	facts, err := os.ReadFile(filepath.Join(dir, factsFile))
	if err != nil {
		return Archive{}, err
	}
	archive := Archive{Path: filepath.Join(dir, archiveFile)}
	return archive, json.Unmarshal(facts, &archive.Facts)
}

// Archives returns the archives of several images, working on them all at once.
func Archives(ctx context.Context, list []Image) ([]Archive, error) {
	archives := make([]Archive, len(list))
	group, ctx := errgroup.WithContext(ctx)
	for i, image := range list {
		group.Go(func() (err error) {
			archives[i], err = image.Archive(ctx)
			return err
		})
	}
	return archives, group.Wait()
}

// FactsOf returns the facts of each archive.
func FactsOf(archives []Archive) []Facts {
	facts := make([]Facts, len(archives))
	for i, archive := range archives {
		facts[i] = archive.Facts
	}
	return facts
}

func save(out, tag string, image v1.Image, facts Facts) error {
	reference, err := name.NewTag(tag)
	if err != nil {
		return err
	}
	if err := tarball.WriteToFile(filepath.Join(out, archiveFile), reference, image); err != nil {
		return err
	}
	return saveFacts(out, facts)
}

func saveFacts(out string, facts Facts) error {
	encoded, err := json.Marshal(facts)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(out, factsFile), encoded, 0o644)
}
