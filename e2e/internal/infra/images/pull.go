package images

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"golang.org/x/sync/errgroup"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/base/timeout"
)

const (
	layersAtOnce  = 3
	helperTimeout = 20 * time.Second
)

// pull is one image on its way into the cache.
type pull struct {
	reference    name.Reference
	architecture string
	// tag is the name under which the archive loads, and publishedName the one that the report gives.
	tag, publishedName string
	log                *progress.Log

	credentials authn.Authenticator
	// whyAnonymous is what went wrong with the user's credentials.
	whyAnonymous error
}

func (p pull) run(ctx context.Context, out, scratch string) error {
	p.findCredentials(ctx)
	if p.copyFromEngine(ctx, out) {
		return nil
	}
	err := p.download(ctx, out, scratch)
	if p.credentials != authn.Anonymous && hasStatus(err, http.StatusUnauthorized, http.StatusForbidden) {
		p.goAnonymous(err)
		err = p.download(ctx, out, scratch)
	}
	if err != nil && p.whyAnonymous != nil {
		err = fmt.Errorf("%w\nThe pull was anonymous, because Docker's credentials failed: %w", err, p.whyAnonymous)
	}
	return err
}

// findCredentials fails nothing: the images are public, and a helper is often missing, locked or waiting for a screen.
func (p *pull) findCredentials(ctx context.Context) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout.Scaled(helperTimeout), errors.New("the helper gave no answer"))
	defer cancel()
	repository := p.reference.Context()
	var err error
	p.credentials, err = process.Await(ctx, func() (authn.Authenticator, error) {
		return authn.Resolve(ctx, authn.DefaultKeychain, repository)
	})
	if err != nil {
		p.goAnonymous(err)
	}
}

func (p *pull) goAnonymous(cause error) {
	p.credentials, p.whyAnonymous = authn.Anonymous, cause
	if !errors.Is(cause, context.Canceled) {
		p.log.Printf("  pulling %s without Docker's credentials: %s", p.publishedName, sanitize.Line(cause.Error()))
	}
}

func (p pull) options(ctx context.Context) []remote.Option {
	return []remote.Option{
		remote.WithContext(ctx), remote.WithAuth(p.credentials),
		remote.WithPlatform(v1.Platform{OS: "linux", Architecture: p.architecture}),
		// The library would repeat a request for four seconds, and never a download that broke off.
		remote.WithRetryBackoff(remote.Backoff{Steps: 1}),
	}
}

// download repeats only the part that failed, so that a rate limit on one layer does not cost the others.
func (p pull) download(ctx context.Context, out, scratch string) error {
	var descriptor *remote.Descriptor
	var image v1.Image
	var config *v1.ConfigFile
	retry := retrier{log: p.log, what: p.publishedName}
	err := retry.do(ctx, func(ctx context.Context, _ io.Writer) (err error) {
		if descriptor, err = remote.Get(p.reference, p.options(ctx)...); err != nil {
			return err
		}
		if image, err = descriptor.Image(); err == nil {
			config, err = image.ConfigFile()
		}
		return err
	})
	if err != nil {
		return err
	}
	if config.Architecture != p.architecture {
		return fmt.Errorf("the image is for %s, not for %s", config.Architecture, p.architecture)
	}
	layers, err := image.Layers()
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(layersAtOnce)
	for i, layer := range layers {
		stored := storedLayer{layer, filepath.Join(scratch, fmt.Sprint(i))}
		layers[i] = stored
		group.Go(func() error {
			return retry.do(ctx, func(ctx context.Context, arrivals io.Writer) error {
				return p.downloadLayer(ctx, stored, arrivals)
			})
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return save(out, p.tag, &storedImage{image, layers},
		Facts{Name: p.publishedName, Digest: descriptor.Digest.String()})
}

func (p pull) downloadLayer(ctx context.Context, layer storedLayer, arrivals io.Writer) error {
	digest, err := layer.Digest()
	if err != nil {
		return err
	}
	// Its reader checks the digest.
	blob, err := remote.Layer(p.reference.Context().Digest(digest.String()), p.options(ctx)...)
	if err != nil {
		return err
	}
	content, err := blob.Compressed()
	if err != nil {
		return err
	}
	defer content.Close()
	file, err := os.Create(layer.path)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.MultiWriter(file, arrivals), content)
	return errors.Join(err, file.Close())
}

// storedImage is a registry's image whose layers are read from files.
type storedImage struct {
	v1.Image
	layers []v1.Layer
}

func (i storedImage) Layers() ([]v1.Layer, error) { return i.layers, nil }

type storedLayer struct {
	v1.Layer
	path string
}

func (l storedLayer) Compressed() (io.ReadCloser, error) { return os.Open(l.path) }
