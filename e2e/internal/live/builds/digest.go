package builds

import (
	"context"
	"strings"
	"time"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/remote"

	"argohealth/e2e/internal/base/timeout"
)

const registryTimeout = 10 * time.Second

// RegistryDigest asks a chart's registry for its digest, since Argo CD reports only the version.
func (b Build) RegistryDigest(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout.Scaled(registryTimeout))
	defer cancel()
	// Helm stores a version's + as _, which a tag may hold.
	tag, err := name.NewTag(b.Chart.Repository + "/" + b.Chart.Name + ":" +
		strings.ReplaceAll(b.Chart.Version, "+", "_"))
	if err != nil {
		return "", err
	}
	found, err := remote.Head(tag, remote.WithContext(ctx), remote.WithAuthFromKeychain(authn.DefaultKeychain))
	if err != nil {
		return "", err
	}
	return found.Digest.String(), nil
}
