// Package argoinstall installs Argo CD from a release's own install.yaml and the overlay in manifests/argo.
package argoinstall

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"argohealth/e2e/internal/infra/cache"
	"argohealth/manifests"
)

// Overlay names a folder of manifests/argo.
type Overlay string

const (
	// Tuned is what the suite runs.
	Tuned Overlay = "overlay"
	// Stock changes only what a cluster without a registry needs.
	Stock Overlay = "stock"
)

// Manifest is the objects of one installation, in no namespace yet.
type Manifest struct {
	// Key changes whenever the objects do.
	Key     string
	objects []*unstructured.Unstructured
}

// Load returns a release's install.yaml under an overlay.
func Load(ctx context.Context, store *cache.Cache, version string, overlay Overlay) (Manifest, error) {
	files, err := fs.Sub(manifests.Files, "argo/"+string(overlay))
	if err != nil {
		return Manifest{}, err
	}
	hash, err := cache.HashFiles(files)
	if err != nil {
		return Manifest{}, err
	}
	const renderedFile = "objects.json"
	manifest := Manifest{Key: cache.Key("argo-objects-"+version, hash)}
	dir, err := store.Get(ctx, cache.Recipe{
		Key:   manifest.Key,
		Doing: "rendering the manifests of Argo CD " + version,
		Quiet: true,
		Build: func(ctx context.Context, out, scratch string) error {
			install, err := installManifest(ctx, store, version)
			if err != nil {
				return err
			}
			rendered, err := render(withImageOf(version, install), files, scratch)
			if err != nil {
				return err
			}
			return os.WriteFile(filepath.Join(out, renderedFile), rendered, 0o644)
		},
	})
	if err != nil {
		return Manifest{}, err
	}
	rendered, err := os.ReadFile(filepath.Join(dir, renderedFile))
	if err != nil {
		return Manifest{}, err
	}
	return manifest, json.Unmarshal(rendered, &manifest.objects)
}

var argoImage = regexp.MustCompile(`(?m)^([ -]*image: \S+/argocd):\S+$`)

// withImageOf makes the manifest run the release that was asked for. The module of v3.0.0 names v3.0.0-rc1.
func withImageOf(version string, install []byte) []byte {
	return argoImage.ReplaceAll(install, []byte("${1}:"+version))
}

func render(install []byte, overlay fs.FS, scratch string) ([]byte, error) {
	if err := os.CopyFS(scratch, overlay); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(scratch, "install.yaml"), install, 0o644); err != nil {
		return nil, err
	}
	resources, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), scratch)
	if err != nil {
		return nil, err
	}
	return json.Marshal(resources.Resources())
}

// Images returns the name of every image that the installation runs.
func (m Manifest) Images() []string {
	var names []string
	for _, object := range m.objects {
		for _, list := range []string{"initContainers", "containers"} {
			containers, _, _ := unstructured.NestedSlice(object.Object, "spec", "template", "spec", list)
			for _, container := range containers {
				fields, _ := container.(map[string]any)
				image, _, _ := unstructured.NestedString(fields, "image")
				names = append(names, image)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
