package images

import (
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/infra/cache"
)

// PublishedNode is kind's node image. What is pulled must have this digest, from a mirror too.
const PublishedNode = "kindest/node:" + Kubernetes +
	"@sha256:08497ee19eace7b4b5348db5c6a1591d7752b164530a36f855cb0f2bdcbadd48"

// FromRegistries describes the node image and argoTags as published. A mirror, HOST[:PORT][/PREFIX],
// takes the place of the registry in every name.
func FromRegistries(store *cache.Cache, mirror, nodeImage, architecture string, argoTags []string) (Set, error) {
	node, err := name.NewDigest(nodeImage)
	if err != nil {
		return Set{}, exit.BadInputf("the node image must be pinned, as NAME@sha256:DIGEST: %w", err)
	}
	// An archive cannot carry a digest as its name, and kind would pull a name that the engine lacks.
	localTag := fmt.Sprintf("localhost/argohealth-node:%.16s", strings.TrimPrefix(node.DigestStr(), "sha256:"))
	var set Set
	if set.Node, err = pulled(store, mirror, nodeImage, localTag, architecture); err != nil {
		return Set{}, err
	}
	for _, tag := range argoTags {
		image, err := pulled(store, mirror, tag, tag, architecture)
		if err != nil {
			return Set{}, err
		}
		set.Argo = append(set.Argo, image)
	}
	return set, nil
}

// CheckMirror refuses a mirror that is neither empty nor of the form HOST[:PORT][/PREFIX].
func CheckMirror(mirror string) error {
	_, err := mirrored(mirror, PublishedNode)
	return err
}

func mirrored(mirror, image string) (name.Reference, error) {
	reference, err := name.ParseReference(image)
	if err != nil || mirror == "" {
		return reference, err
	}
	host, prefix, _ := strings.Cut(strings.TrimPrefix(mirror, "https://"), "/")
	registry, err := name.NewRegistry(host, name.StrictValidation)
	repository := registry.Repo(prefix, reference.Context().RepositoryStr())
	if err == nil {
		_, err = name.NewRepository(repository.Name())
	}
	// The value is not repeated: a mistaken one may hold a password.
	if err != nil || strings.Contains(mirror, "@") || strings.HasSuffix(host, ":") || !strings.ContainsAny(host, ".:") {
		return nil, exit.BadInputf(
			"a registry mirror is written HOST[:PORT][/PREFIX], with its credentials in Docker's configuration")
	}
	if digest, pinned := reference.(name.Digest); pinned {
		return repository.Digest(digest.DigestStr()), nil
	}
	return repository.Tag(reference.Identifier()), nil
}

func pulled(store *cache.Cache, mirror, image, tag, architecture string) (Image, error) {
	reference, err := mirrored(mirror, image)
	if err != nil {
		return Image{}, err
	}
	unpinned, _, _ := strings.Cut(image, "@")
	doing := "pulling " + unpinned
	if mirror != "" {
		doing += " from " + reference.Context().Name()
	}
	return Image{Tag: tag, store: store, recipe: cache.Recipe{
		Key:   cache.Key("pulled-"+path.Base(reference.Context().Name()), reference.Name(), tag, architecture),
		Doing: doing,
		Build: func(ctx context.Context, out, scratch string) error {
			err := pull{
				reference: reference, architecture: architecture, tag: tag, publishedName: unpinned, log: store.Log(),
			}.run(ctx, out, scratch)
			if err != nil {
				return fmt.Errorf("%w\nTry a registry mirror, or IMAGES=source, which needs no registry", err)
			}
			return nil
		},
	}}, nil
}
