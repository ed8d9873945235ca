package argoinstall

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/toolchain"
)

const (
	scriptsDir      = "resource_customizations"
	scriptName      = "health.lua"
	maxArchiveBytes = 1 << 30
	maxScriptBytes  = 1 << 20
)

// repositoryArchives serves Argo CD's repository as an archive for each tag.
var repositoryArchives = "https://github.com/argoproj/argo-cd/archive/refs/tags"

// HealthScripts returns the health.lua files that a release bundles, each in the folder of its kind. They come from
// where its install.yaml does: the Go module, or else the repository.
func HealthScripts(ctx context.Context, store *cache.Cache, version string) (fs.FS, error) {
	if err := argoversion.Check(version); err != nil {
		return nil, err
	}
	dir, err := store.Get(ctx, cache.Recipe{
		Key:   cache.Key("health-scripts-" + version),
		Doing: "fetching the health checks of Argo CD " + version,
		Build: func(ctx context.Context, out, scratch string) error {
			scripts, moduleErr := scriptsFromModule(ctx, version, scratch)
			if moduleErr != nil {
				var err error
				if scripts, err = scriptsFromRepository(ctx, version); errors.Is(err, errNotFound) {
					return exit.BadInputf("there is no such release: %w", err)
				} else if err != nil {
					return errors.Join(moduleErr, err)
				}
			}
			return scripts.writeTo(out)
		},
	})
	if err != nil {
		return nil, err
	}
	return os.DirFS(dir), nil
}

// scriptFiles holds scripts by their paths within scriptsDir.
type scriptFiles map[string][]byte

// errNoScripts keeps an empty set out of the cache, where it would say that the release has no checks.
var errNoScripts = errors.New("it has no " + scriptName + " under " + scriptsDir)

func (s scriptFiles) writeTo(dir string) error {
	for name, text := range s {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, text, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

func scriptsFromModule(ctx context.Context, version, scratch string) (scriptFiles, error) {
	dir, err := toolchain.GoModuleDir(ctx, argoversion.Module, version, scratch)
	if err != nil {
		return nil, err
	}
	files, scripts := os.DirFS(filepath.Join(dir, scriptsDir)), scriptFiles{}
	err = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Base(name) == scriptName {
			scripts[name], err = fs.ReadFile(files, name)
		}
		return err
	})
	if err == nil && len(scripts) == 0 {
		err = fmt.Errorf("%s: %w", dir, errNoScripts)
	}
	return scripts, err
}

func scriptsFromRepository(ctx context.Context, version string) (scripts scriptFiles, err error) {
	err = download(ctx, repositoryArchives+"/"+version+".tar.gz", maxArchiveBytes, func(body io.Reader) error {
		scripts, err = scriptsInArchive(body, version)
		return err
	})
	return scripts, err
}

func scriptsInArchive(compressed io.Reader, version string) (scriptFiles, error) {
	unpacked, err := gzip.NewReader(compressed)
	if err != nil {
		return nil, fmt.Errorf("the answer is not an archive: %w", err)
	}
	archive, scripts, stamp := tar.NewReader(unpacked), scriptFiles{}, []byte(nil)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		// Everything lies in one folder, whose name is the host's choice.
		_, name, _ := strings.Cut(header.Name, "/")
		script, isBundled := strings.CutPrefix(name, scriptsDir+"/")
		switch isScript := isBundled && path.Base(script) == scriptName; {
		case !isScript && name != "VERSION":
		case header.Typeflag != tar.TypeReg || header.Size > maxScriptBytes || !fs.ValidPath(name):
			err = fmt.Errorf("%q is not a small, plain file within the archive", header.Name)
		case isScript:
			scripts[script], err = io.ReadAll(archive)
		default:
			stamp, err = io.ReadAll(archive)
		}
		if err != nil {
			return nil, err
		}
	}
	// The checksum is verified only at the very end.
	if _, err := io.Copy(io.Discard, unpacked); err != nil {
		return nil, err
	}
	if argoversion.Tag(string(stamp)) != version {
		return nil, fmt.Errorf("the archive is not that of Argo CD %s", version)
	}
	if len(scripts) == 0 {
		return nil, errNoScripts
	}
	return scripts, nil
}
