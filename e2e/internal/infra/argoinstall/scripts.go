package argoinstall

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/infra/cache"
)

const (
	scriptsDir      = "resource_customizations"
	scriptName      = "health.lua"
	maxArchiveBytes = 1 << 30
	maxScriptBytes  = 1 << 20
)

// repositoryArchives serves Argo CD's repository as an archive for each tag.
var repositoryArchives = "https://github.com/argoproj/argo-cd/archive/refs/tags"

// HealthScripts returns the health.lua files that a release bundles, each in the folder of its kind.
func HealthScripts(ctx context.Context, store *cache.Cache, version string) (fs.FS, error) {
	if err := argoversion.Check(version); err != nil {
		return nil, err
	}
	return part{"health-scripts", "the health checks", scriptsFromModule, scriptsFromRepository}.
		fetch(ctx, store, version)
}

// errNoScripts keeps an empty set out of the cache, where it would say that the release has no checks.
var errNoScripts = errors.New("it has no " + scriptName + " under " + scriptsDir)

func scriptsFromModule(module fs.FS) (releaseFiles, error) {
	scripts := releaseFiles{}
	err := fs.WalkDir(module, scriptsDir, func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Base(name) == scriptName {
			scripts[strings.TrimPrefix(name, scriptsDir+"/")], err = fs.ReadFile(module, name)
		}
		return err
	})
	if err == nil && len(scripts) == 0 {
		err = fmt.Errorf("the Go module: %w", errNoScripts)
	}
	return scripts, err
}

func scriptsFromRepository(ctx context.Context, version string) (scripts releaseFiles, err error) {
	err = download(ctx, repositoryArchives+"/"+version+".tar.gz", maxArchiveBytes, func(body io.Reader) error {
		scripts, err = scriptsInArchive(body, version)
		return err
	})
	return scripts, err
}

func scriptsInArchive(compressed io.Reader, version string) (releaseFiles, error) {
	unpacked, err := gzip.NewReader(compressed)
	if err != nil {
		return nil, fmt.Errorf("the answer is not an archive: %w", err)
	}
	archive, scripts, stamp := tar.NewReader(unpacked), releaseFiles{}, []byte(nil)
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
