package images

import (
	"archive/tar"
	"bytes"
	"context"
	"debug/elf"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/validate"
	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/cache"
)

const argoTag = "quay.io/argoproj/argocd:v3.5.2"

func newStore(t *testing.T) *cache.Cache {
	t.Helper()
	t.Setenv("DOCKER_CONFIG", t.TempDir())
	store, err := cache.Open(t.TempDir(), progress.New(nil))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return store
}

func newMirror(t *testing.T, handler http.Handler) string {
	t.Helper()
	// A pull looks in the user's own engines first.
	engines := localEngines
	t.Cleanup(func() { localEngines = engines })
	localEngines = nil
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

func quietRegistry() http.Handler { return registry.New(registry.Logger(log.New(io.Discard, "", 0))) }

// push publishes an index whose first platform is not this machine's, and returns its digest.
func push(t *testing.T, tag string) string {
	t.Helper()
	g := NewWithT(t)
	var index v1.ImageIndex = empty.Index
	for _, architecture := range []string{"s390x", runtime.GOARCH} {
		image, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{OS: "linux", Architecture: architecture})
		g.Expect(err).NotTo(HaveOccurred())
		index = mutate.AppendManifests(index, mutate.IndexAddendum{
			Add: image, Platform: &v1.Platform{OS: "linux", Architecture: architecture},
		})
	}
	reference, err := name.NewTag(tag)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(remote.WriteIndex(reference, index)).To(Succeed())
	digest, err := index.Digest()
	g.Expect(err).NotTo(HaveOccurred())
	return digest.String()
}

func TestAPullKeepsThePublishedNameAndOnePlatform(t *testing.T) {
	g := NewWithT(t)
	mirror := newMirror(t, quietRegistry()) + "/proxy"
	digest := push(t, mirror+"/argoproj/argocd:v3.5.2")
	set, err := FromRegistries(newStore(t), mirror, PublishedNode, runtime.GOARCH, []string{argoTag})
	g.Expect(err).NotTo(HaveOccurred())
	archive, err := set.Argo[0].Archive(t.Context())
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(archive.Facts).To(Equal(Facts{Name: argoTag, Digest: digest}))
	g.Expect(tarball.LoadManifest(func() (io.ReadCloser, error) { return os.Open(archive.Path) })).
		To(ConsistOf(HaveField("RepoTags", ConsistOf(argoTag))))
	image, err := tarball.ImageFromPath(archive.Path, nil)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(image.ConfigFile()).To(HaveField("Architecture", runtime.GOARCH))
}

func TestImagesAreForTheEnginesProcessor(t *testing.T) {
	g, store, mirror := NewWithT(t), newStore(t), newMirror(t, quietRegistry())
	push(t, mirror+"/argoproj/argocd:v3.5.2")
	for _, architecture := range []string{runtime.GOARCH, "s390x"} {
		set, err := FromRegistries(store, mirror, PublishedNode, architecture, []string{argoTag})
		g.Expect(err).NotTo(HaveOccurred())
		archive, err := set.Argo[0].Archive(t.Context())
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(examine(archive.Path)).To(HaveField("Architecture", architecture))
	}

	other, machine := "arm64", elf.EM_AARCH64
	if runtime.GOARCH == other {
		other, machine = "amd64", elf.EM_X86_64
	}
	standIn, err := BridgeStandIn(store, other)
	g.Expect(err).NotTo(HaveOccurred())
	archive, err := standIn.Archive(t.Context())
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(examine(archive.Path)).To(HaveField("Architecture", other))
	image, err := tarball.ImageFromPath(archive.Path, nil)
	g.Expect(err).NotTo(HaveOccurred())
	files := tar.NewReader(mutate.Extract(image))
	g.Expect(files.Next()).To(HaveField("Name", standInProgram))
	program, err := io.ReadAll(files)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(elf.NewFile(bytes.NewReader(program))).To(HaveField("Machine", machine))

	t.Setenv("PATH", t.TempDir())
	standIn, err = BridgeStandIn(newStore(t), other)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(standIn.Archive(t.Context())).Error().To(MatchError(ContainSubstring("the archive for " + other)))
}

func TestAMirrorCannotSwapTheNode(t *testing.T) {
	g := NewWithT(t)
	honest := quietRegistry()
	mirror := newMirror(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, pinned, _ := strings.Cut(PublishedNode, "@")
		r.URL.Path = strings.Replace(r.URL.Path, pinned, Kubernetes, 1)
		honest.ServeHTTP(w, r)
	}))
	push(t, mirror+"/kindest/node:"+Kubernetes)
	set, err := FromRegistries(newStore(t), mirror, PublishedNode, runtime.GOARCH, nil)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(set.Node.Archive(t.Context())).Error().To(MatchError(ContainSubstring("does not match requested digest")))

	_, err = FromRegistries(newStore(t), mirror, "kindest/node:"+Kubernetes, runtime.GOARCH, nil)
	g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput))
}

func TestAFailedPullNamesTheImageAndTheWayOut(t *testing.T) {
	g := NewWithT(t)
	set, err := FromRegistries(newStore(t), newMirror(t, quietRegistry()), PublishedNode, runtime.GOARCH,
		[]string{argoTag})
	g.Expect(err).NotTo(HaveOccurred())
	_, err = Archives(t.Context(), set.Argo)
	g.Expect(err).To(MatchError(And(ContainSubstring(argoTag), ContainSubstring("IMAGES=source"))))
	g.Expect(exit.CodeOf(err)).To(Equal(exit.Environment))
}

func TestCheckMirror(t *testing.T) {
	g := NewWithT(t)
	for _, mirror := range []string{"", "mirror.test", "mirror.test:5000/a/b", "https://mirror.test/"} {
		g.Expect(CheckMirror(mirror)).To(Succeed(), mirror)
	}
	for _, mirror := range []string{
		"me:secret@mirror.test", "ftp://mirror.test", "two words", "mirror.test/UPPER", "/path", "mirror",
	} {
		err := CheckMirror(mirror)
		g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput), mirror)
		g.Expect(err.Error()).NotTo(ContainSubstring("secret"))
	}
}

func TestTheStandInIsOneProgramOnScratch(t *testing.T) {
	g := NewWithT(t)
	program := filepath.Join(t.TempDir(), standInProgram)
	g.Expect(os.WriteFile(program, []byte("program"), 0o644)).To(Succeed())
	archive, err := standIn(newStore(t), runtime.GOARCH, "hash",
		func(context.Context, string) (string, error) { return program, nil }).
		Archive(t.Context())
	g.Expect(err).NotTo(HaveOccurred())
	image, err := tarball.ImageFromPath(archive.Path, nil)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(validate.Image(image)).To(Succeed())
	g.Expect(image.ConfigName()).To(HaveField("String()", archive.Digest))
	g.Expect(image.ConfigFile()).To(HaveField("Config",
		And(HaveField("Entrypoint", ConsistOf("/bridge-stand-in")), HaveField("User", "65532:65532"))))
	g.Expect(tar.NewReader(mutate.Extract(image)).Next()).
		To(And(HaveField("Name", standInProgram), HaveField("Mode", BeEquivalentTo(0o755))))
}

func TestOnlyArgosImageDependsOnItsVersion(t *testing.T) {
	g := NewWithT(t)
	one, err := FromSource(nil, nil, "v3.5.2", []string{argoTag})
	g.Expect(err).NotTo(HaveOccurred())
	other, err := FromSource(nil, nil, "v3.5.3", []string{argoTag})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(one.Node.Key()).To(Equal(other.Node.Key()))
	g.Expect(one.Argo[0].Key()).NotTo(Equal(other.Argo[0].Key()))
	g.Expect(FromSource(nil, nil, "v3.9.0", []string{"registry.test/valkey:9"})).Error().
		To(MatchError(ContainSubstring("registry.test/valkey:9")))
}

func TestMissingMicromambaSaysHowToGetIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	NewWithT(t).Expect(newStore(t).Get(t.Context(), kubernetesPrograms())).Error().To(MatchError(errNoMicromamba))
}
