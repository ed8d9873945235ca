package argoinstall

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/toolchain"
)

const (
	manifestPath     = "manifests/install.yaml"
	maxManifestBytes = 32 << 20
)

// repositoryFiles serves the files of Argo CD's repository by tag.
var repositoryFiles = "https://raw.githubusercontent.com/argoproj/argo-cd"

// installManifest returns the release's install.yaml: from its Go module, whose checksum Go verifies,
// or from its repository where there is no Go or no such module.
func installManifest(ctx context.Context, store *cache.Cache, version string) ([]byte, error) {
	dir, err := store.Get(ctx, cache.Recipe{
		Key:   cache.Key("install-yaml-" + version),
		Doing: "fetching the install.yaml of Argo CD " + version,
		Build: func(ctx context.Context, out, scratch string) error {
			manifest, moduleErr := manifestFromModule(ctx, version, scratch)
			if moduleErr != nil {
				var err error
				if manifest, err = manifestFromRepository(ctx, version); err != nil {
					return errors.Join(moduleErr, err)
				}
			}
			return os.WriteFile(filepath.Join(out, "install.yaml"), manifest, 0o644)
		},
	})
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, "install.yaml"))
}

func manifestFromModule(ctx context.Context, version, scratch string) ([]byte, error) {
	dir, err := toolchain.GoModuleDir(ctx, argoversion.Module, version, scratch)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, manifestPath))
}

func manifestFromRepository(ctx context.Context, version string) ([]byte, error) {
	url := repositoryFiles + "/" + version + "/" + manifestPath
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("GET %s: %s", url, response.Status)
	}
	manifest, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxManifestBytes))
	if err != nil {
		return nil, fmt.Errorf("GET %s: %w", url, err)
	}
	// Checked before it is cached: a captive portal also answers 200.
	if !bytes.Contains(manifest, []byte("/argocd:"+version)) {
		return nil, fmt.Errorf("GET %s: the answer does not install Argo CD %s", url, version)
	}
	return manifest, nil
}
