package images

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/process"
)

// Local returns a user's image: a file as `docker save` writes it, or the name of one that their Docker or Podman has,
// which is saved to scratch.
func Local(ctx context.Context, reference, scratch string) (Archive, error) {
	path := reference
	_, notAName := name.ParseReference(reference)
	isPath := notAName != nil || strings.ContainsAny(reference[:1], "./") ||
		slices.Contains([]string{".tar", ".tgz", ".gz"}, filepath.Ext(reference))
	if file, err := os.Stat(reference); (err != nil || file.IsDir()) && !isPath {
		if path, err = export(ctx, reference, scratch); err != nil {
			return Archive{}, err
		}
	} else if err != nil {
		return Archive{}, exit.BadInputf("--load-image: %w", err)
	}
	archive, err := examine(path)
	if err != nil {
		return Archive{}, exit.BadInputf("%s: %w", reference, err)
	}
	return archive, nil
}

func export(ctx context.Context, reference, scratch string) (string, error) {
	if err := os.MkdirAll(scratch, 0o700); err != nil {
		return "", err
	}
	path := filepath.Join(scratch, rand.Text()+".tar")
	var causes []string
	for _, engine := range localEngines {
		file, err := os.Create(path)
		if err != nil {
			return "", err
		}
		// Docker from a snap has a /tmp of its own, so it cannot be given the path.
		err = errors.Join(process.Stream(process.Command(ctx, engine, "save", "--", reference), file), file.Close())
		if err == nil || ctx.Err() != nil {
			return path, err
		}
		causes = append(causes, err.Error())
	}
	return "", exit.BadInputf("--load-image: %s is no file, and no local engine gives an image of that name: %s",
		reference, strings.Join(causes, "; "))
}

// examine reads the whole archive, so that a damaged one is refused before a cluster boots.
func examine(path string) (Archive, error) {
	open := func() (io.ReadCloser, error) { return os.Open(path) }
	manifest, err := tarball.LoadManifest(open)
	if err != nil {
		return Archive{}, fmt.Errorf("is not an uncompressed archive as `docker save` writes it: %w", err)
	}
	if len(manifest) != 1 {
		return Archive{}, fmt.Errorf("holds %d images; save each to a file of its own", len(manifest))
	}
	if len(manifest[0].RepoTags) == 0 {
		return Archive{}, errors.New("its image has no name, so no Pod could use it; save it by name, not by ID")
	}
	image, err := tarball.Image(open, nil)
	if err != nil {
		return Archive{}, fmt.Errorf("is damaged: %w", err)
	}
	id, idErr := image.ConfigName()
	config, err := image.ConfigFile()
	if err := errors.Join(idErr, err); err != nil {
		return Archive{}, fmt.Errorf("is damaged: %w", err)
	}
	if config.OS != "linux" {
		return Archive{}, fmt.Errorf("its image is for %s, and the node is Linux", config.OS)
	}
	for _, diffID := range config.RootFS.DiffIDs {
		if err := checkLayer(image, diffID); err != nil {
			return Archive{}, fmt.Errorf("its layer %.19s is damaged: %w", diffID, err)
		}
	}
	facts := Facts{Name: strings.Join(manifest[0].RepoTags, ", "), Digest: id.String()}
	return Archive{path, facts, config.Architecture}, nil
}

func checkLayer(image v1.Image, diffID v1.Hash) error {
	layer, err := image.LayerByDiffID(diffID)
	if err != nil {
		return err
	}
	content, err := layer.Uncompressed()
	if err != nil {
		return err
	}
	defer content.Close()
	sum, _, err := v1.SHA256(content)
	if err == nil && sum != diffID {
		err = errors.New("it has another digest")
	}
	return err
}
