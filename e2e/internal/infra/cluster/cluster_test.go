package cluster

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/images"
	"argohealth/e2e/internal/infra/node"
)

func TestABadRequestTouchesNothing(t *testing.T) {
	g := NewWithT(t)
	root := t.TempDir()
	t.Setenv("ARGOHEALTH_CACHE", root)
	for _, request := range []node.Options{
		{ArgoVersion: "3.5"},
		{ArgoVersion: "v3.5.2", Images: "sauce"},
		{ArgoVersion: "v3.5.2", RegistryMirror: "not a host"},
		{ArgoVersion: "v3.5.2", RegistryMirror: "127.0.0.1:5000", Images: images.Source},
	} {
		_, err := New(Request{Options: request}, progress.New(nil)).Create(t.Context())
		g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput), "%+v", request)
	}
	g.Expect(os.ReadDir(root)).To(BeEmpty())
}

func TestAnImageForAnotherProcessorIsRefusedBeforeTheBoot(t *testing.T) {
	g := NewWithT(t)
	c := New(Request{Load: []images.Archive{{Architecture: "amd64"}}}, progress.New(nil))
	c.spec = &node.Spec{}
	c.spec.Architecture = "arm64"
	err := c.boot(t.Context())
	g.Expect(err).To(MatchError(ContainSubstring("the node is linux/arm64")))
	g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput))
}

func TestAKeptClusterMustMatchInEverythingButArgosConfiguration(t *testing.T) {
	g := NewWithT(t)
	fingerprint := func(change func(*node.Spec, *Request)) string {
		spec, request := &node.Spec{}, Request{}
		change(spec, &request)
		fingerprint, err := fingerprintOf(spec, request)
		g.Expect(err).NotTo(HaveOccurred())
		return fingerprint
	}
	base := fingerprint(func(*node.Spec, *Request) {})
	g.Expect(fingerprint(func(_ *node.Spec, r *Request) { r.ArgoConfig = map[string]string{"a": "b"} })).To(Equal(base))

	built, err := images.FromSource(nil, nil, "v3.5.2", []string{"argocd:v3.5.2"})
	g.Expect(err).NotTo(HaveOccurred())
	for name, change := range map[string]func(*node.Spec, *Request){
		"namespace":  func(_ *node.Spec, r *Request) { r.ArgoNamespace = "other" },
		"revision":   func(_ *node.Spec, r *Request) { r.Revision = "other" },
		"egress":     func(_ *node.Spec, r *Request) { r.Egress = true },
		"engine":     func(p *node.Spec, _ *Request) { p.Engine = "docker" },
		"manifests":  func(p *node.Spec, _ *Request) { p.Argo.Key = "other" },
		"node":       func(p *node.Spec, _ *Request) { p.Images.Node = built.Node },
		"Argo image": func(p *node.Spec, _ *Request) { p.Images.Argo = built.Argo },
		"stand-in":   func(p *node.Spec, _ *Request) { p.StandIn = built.Node },
	} {
		g.Expect(fingerprint(change)).NotTo(Equal(base), name)
	}

	egress := func(_ *node.Spec, r *Request) { r.Egress = true }
	direct := fingerprint(egress)
	t.Setenv("https_proxy", "http://proxy.test:3128")
	g.Expect(fingerprint(egress)).NotTo(Equal(direct))
	g.Expect(fingerprint(func(*node.Spec, *Request) {})).To(Equal(base), "a cluster with no route out uses no proxy")
}

func TestArgoGetsTheProxiesThatAPodCanReach(t *testing.T) {
	g := NewWithT(t)
	variables, unreachable := proxyOf([]string{
		"HTTPS_PROXY=http://me:a=b@proxy.test:3128", "NO_PROXY=localhost", "no_proxy=", "TOKEN=secret", "",
		"HTTP_PROXY=localhost:3128", "http_proxy=http://me@127.0.0.1:3128/", "https_proxy=socks5://[::1]:1080",
	})
	g.Expect(variables).
		To(Equal(map[string]string{"HTTPS_PROXY": "http://me:a=b@proxy.test:3128", "NO_PROXY": "localhost"}))
	g.Expect(unreachable).To(ConsistOf("HTTP_PROXY", "http_proxy", "https_proxy"))
}

func TestABootDropsWhatItsOwnVersionOutgrewAWeekAgo(t *testing.T) {
	g, root := NewWithT(t), t.TempDir()
	var said strings.Builder
	boot := func(version, recipe string, ago time.Duration) string {
		c := New(Request{ArgoVersion: version}, progress.New(&said))
		c.spec = &node.Spec{Root: root}
		store, err := cache.Open(root, progress.New(nil))
		g.Expect(err).NotTo(HaveOccurred())
		defer store.Close()
		ctx, needs := cache.TrackNeeds(t.Context())
		dir, err := store.Get(ctx, cache.Recipe{
			Key: cache.Key(recipe), Build: func(context.Context, string, string) error { return nil },
		})
		g.Expect(err).NotTo(HaveOccurred())
		c.tendCache(needs)
		then := time.Now().Add(-ago)
		g.Expect(os.Chtimes(filepath.Join(dir, "..", "seal"), then, then)).To(Succeed())
		return dir
	}
	const day = 24 * time.Hour
	otherVersion, outgrown := boot("v3.6.7", "a", 30*day), boot("v3.5.2", "b", 8*day)
	otherCheckout, current := boot("v3.5.2", "c", 6*day), boot("v3.5.2", "d", 0)
	g.Expect([]string{otherVersion, otherCheckout, current}).To(HaveEach(BeADirectory()))
	g.Expect(outgrown).NotTo(BeADirectory())
	g.Expect(said.String()).To(MatchRegexp("^  removed .* from the cache that nothing needs any more\n$"))
}
