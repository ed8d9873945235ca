package images

import (
	"archive/tar"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/base/timeout"
)

// lookTimeout is for a question whose answer only saves a download.
const lookTimeout = 10 * time.Second

// localEngines are the commands that may hold a user's images.
var localEngines = []string{"docker", "podman"}

// engineImage is what `image inspect` says.
type engineImage struct {
	ID           string `json:"Id"`
	Architecture string
	RepoDigests  []string
}

// copyFromEngine takes the image from the user's Docker or Podman, and reports whether it did.
func (p pull) copyFromEngine(ctx context.Context, out string) bool {
	for _, engine := range localEngines {
		id, digest := p.findIn(ctx, engine)
		if id == "" {
			continue
		}
		err := p.export(ctx, engine, id, filepath.Join(out, archiveFile))
		if err == nil {
			err = saveFacts(out, Facts{Name: p.publishedName, Digest: digest})
		}
		if err == nil {
			p.log.Printf("  took %s from %s", p.publishedName, engine)
			return true
		}
		if ctx.Err() == nil {
			p.log.Printf("  %s has %s, but cannot give it: %s", engine, p.publishedName, sanitize.Line(err.Error()))
		}
	}
	return false
}

// findIn returns the ID and the registry's digest of an engine's copy. Anything can be given a release's tag, so the
// copy must have come from the release's repository, and with the digest that is pinned or that the registry names now.
func (p pull) findIn(ctx context.Context, engine string) (id, digest string) {
	published, err := name.ParseReference(p.publishedName)
	if err != nil {
		return "", ""
	}
	repositories := slices.Compact([]string{p.reference.Context().Name(), published.Context().Name()})
	for _, repository := range repositories {
		image := inspect(ctx, engine, repository, p.reference)
		var digests []string
		for _, origin := range image.RepoDigests {
			if pinned, err := name.NewDigest(origin); err == nil && pinned.Context().Name() == repository {
				digests = append(digests, pinned.DigestStr())
			}
		}
		if len(digests) == 0 || image.Architecture != p.architecture {
			continue
		}
		switch wanted := p.wantedDigest(ctx); {
		case wanted == "":
			return image.ID, digests[0]
		case slices.Contains(digests, wanted):
			return image.ID, wanted
		}
	}
	return "", ""
}

// inspect returns nothing unless the engine has an image of the repository with the tag or digest of like.
func inspect(ctx context.Context, engine, repository string, like name.Reference) engineImage {
	ctx, cancel := context.WithTimeout(ctx, timeout.Scaled(lookTimeout))
	defer cancel()
	separator := ":"
	if _, pinned := like.(name.Digest); pinned {
		separator = "@"
	}
	// Podman knows Docker Hub only by its short name.
	if path, onHub := strings.CutPrefix(repository, name.DefaultRegistry+"/"); onHub {
		repository = "docker.io/" + path
	}
	listing, err := process.Output(process.Command(ctx, engine, "image", "inspect",
		repository+separator+like.Identifier()))
	var found []engineImage
	if err != nil || json.Unmarshal(listing, &found) != nil || len(found) != 1 {
		return engineImage{}
	}
	return found[0]
}

// wantedDigest is empty if the registry does not say, as on a machine that is offline or rate-limited.
func (p pull) wantedDigest(ctx context.Context) string {
	if pinned, ok := p.reference.(name.Digest); ok {
		return pinned.DigestStr()
	}
	ctx, cancel := context.WithTimeout(ctx, timeout.Scaled(lookTimeout))
	defer cancel()
	descriptor, err := remote.Head(p.reference, p.options(ctx)...)
	if err != nil {
		return ""
	}
	return descriptor.Digest.String()
}

func (p pull) export(ctx context.Context, engine, id, path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	saved, saving := io.Pipe()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		saving.CloseWithError(process.Stream(process.Command(ctx, engine, "save", id), saving))
	}()
	if err = rename(tar.NewWriter(file), tar.NewReader(saved), p.tag); err == nil {
		_, err = io.Copy(io.Discard, saved)
	}
	_ = saved.Close()
	<-ended
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	archive, err := examine(path)
	return cmp.Or(err, archive.RunsOn(p.architecture))
}

// rename copies an archive of one image, and gives that a tag. Its layers are not packed again, which takes minutes.
func rename(to *tar.Writer, from *tar.Reader, tag string) error {
	for {
		header, err := from.Next()
		if errors.Is(err, io.EOF) {
			return to.Close()
		}
		if err != nil {
			return err
		}
		var content io.Reader = from
		switch header.Name {
		case "index.json", "oci-layout", "repositories":
			// A loader would prefer these, which have the old name and may list platforms that the engine lacks.
			continue
		case "manifest.json":
			var manifest tarball.Manifest
			if err := json.NewDecoder(from).Decode(&manifest); err != nil {
				return fmt.Errorf("manifest.json: %w", err)
			}
			for i := range manifest {
				manifest[i].RepoTags = []string{tag}
			}
			renamed, err := json.Marshal(manifest)
			if err != nil {
				return err
			}
			content, header.Size = bytes.NewReader(renamed), int64(len(renamed))
		}
		if err := to.WriteHeader(header); err != nil {
			return err
		}
		if _, err := io.Copy(to, content); err != nil {
			return err
		}
	}
}
