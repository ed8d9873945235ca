package argoinstall

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/toolchain"
)

const (
	manifestName     = "install.yaml"
	manifestPath     = "manifests/" + manifestName
	maxManifestBytes = 32 << 20
)

// repositoryFiles serves the files of Argo CD's repository by tag.
var repositoryFiles = "https://raw.githubusercontent.com/argoproj/argo-cd"

// releaseFiles holds files of a release by their paths.
type releaseFiles map[string][]byte

// part is some files of a release, and the two ways to them.
type part struct {
	key, name      string
	fromModule     func(module fs.FS) (releaseFiles, error)
	fromRepository func(ctx context.Context, version string) (releaseFiles, error)
}

// fetch returns the cache's copy of the files. They come from the release's Go module, whose checksum Go verifies,
// or from its repository where there is no Go or no such module.
func (p part) fetch(ctx context.Context, store *cache.Cache, version string) (fs.FS, error) {
	dir, err := store.Get(ctx, cache.Recipe{
		Key:   cache.Key(p.key + "-" + version),
		Doing: "fetching " + p.name + " of Argo CD " + version,
		Build: func(ctx context.Context, out, scratch string) error {
			var files releaseFiles
			module, moduleErr := toolchain.GoModuleDir(ctx, argoversion.Module, version, scratch)
			if moduleErr == nil {
				files, moduleErr = p.fromModule(os.DirFS(module))
			}
			if moduleErr != nil {
				var err error
				if files, err = p.fromRepository(ctx, version); errors.Is(err, errNotFound) {
					return exit.BadInputf("there is no such release: %w", err)
				} else if err != nil {
					return errors.Join(moduleErr, err)
				}
			}
			return files.writeTo(out)
		},
	})
	if err != nil {
		return nil, err
	}
	return os.DirFS(dir), nil
}

func (f releaseFiles) writeTo(dir string) error {
	for name, text := range f {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, text, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

func installManifest(ctx context.Context, store *cache.Cache, version string) ([]byte, error) {
	files, err := part{"install-yaml", "the " + manifestName, manifestFromModule, manifestFromRepository}.
		fetch(ctx, store, version)
	if err != nil {
		return nil, err
	}
	return fs.ReadFile(files, manifestName)
}

func manifestFromModule(module fs.FS) (releaseFiles, error) {
	manifest, err := fs.ReadFile(module, manifestPath)
	return releaseFiles{manifestName: manifest}, err
}

func manifestFromRepository(ctx context.Context, version string) (releaseFiles, error) {
	var manifest []byte
	url := repositoryFiles + "/" + version + "/" + manifestPath
	err := download(ctx, url, maxManifestBytes, func(body io.Reader) (err error) {
		if manifest, err = io.ReadAll(body); err != nil {
			return err
		}
		// Checked before it is cached: a captive portal also answers 200.
		if !bytes.Contains(manifest, []byte("/argocd:"+version)) {
			return fmt.Errorf("the answer does not install Argo CD %s", version)
		}
		return nil
	})
	return releaseFiles{manifestName: manifest}, err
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
