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

func manifestFromRepository(ctx context.Context, version string) (manifest []byte, err error) {
	err = download(ctx, repositoryFiles+"/"+version+"/"+manifestPath, maxManifestBytes, func(body io.Reader) error {
		if manifest, err = io.ReadAll(body); err != nil {
			return err
		}
		// Checked before it is cached: a captive portal also answers 200.
		if !bytes.Contains(manifest, []byte("/argocd:"+version)) {
			return fmt.Errorf("the answer does not install Argo CD %s", version)
		}
		return nil
	})
	return manifest, err
}

var errNotFound = errors.New("404 Not Found")

// download has read take in the body of an address, of which it gets at most limit bytes.
func download(ctx context.Context, url string, limit int64, read func(body io.Reader) error) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	switch response.StatusCode {
	case http.StatusOK:
		err = read(http.MaxBytesReader(nil, response.Body, limit))
	case http.StatusNotFound:
		err = errNotFound
	default:
		err = errors.New(response.Status)
	}
	if err != nil {
		return fmt.Errorf("GET %s: %w", url, err)
	}
	return nil
}
