// Package argorelease finds the files of an Argo CD release: its install.yaml and its Go module.
package argorelease

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"

	"argohealth/e2e/internal/cache"
	"argohealth/e2e/internal/exit"
	"argohealth/e2e/internal/gobuild"
)

// Module is the path of Argo CD's Go module.
const Module = "github.com/argoproj/argo-cd/v3"

const (
	manifestPath     = "manifests/install.yaml"
	maxManifestBytes = 32 << 20
)

// repositoryFiles serves the files of Argo CD's repository by tag.
var repositoryFiles = "https://raw.githubusercontent.com/argoproj/argo-cd"

var versionPattern = regexp.MustCompile(`^v3\.(0|[1-9]\d*)\.(0|[1-9]\d*)(-rc\d+)?$`)

// CheckVersion refuses anything but the tag of a 3.x release.
func CheckVersion(version string) error {
	if !versionPattern.MatchString(version) {
		return exit.BadInputf("%q is not an Argo CD 3.x version: write a release's tag, such as v3.5.2", version)
	}
	return nil
}

// InstallManifest returns the release's install.yaml: from its Go module, whose checksum Go verifies,
// or from its repository where there is no Go or no such module.
func InstallManifest(ctx context.Context, store *cache.Cache, version string) ([]byte, error) {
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
	dir, err := gobuild.ModuleDir(ctx, Module, version, scratch)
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
