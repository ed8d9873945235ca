package images

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/random"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/progress"
)

// mirrorBench is a mirror that holds one image as Argo CD and as the node, on a machine with no program on its PATH.
type mirrorBench struct {
	*WithT
	t                 *testing.T
	mirror, bin, node string
	image             v1.Image
	digest            string
	// interfere answers in place of the registry, if it returns true.
	interfere atomic.Pointer[func(http.ResponseWriter, *http.Request) bool]
	registry  http.Handler
}

func newMirrorBench(t *testing.T) *mirrorBench {
	b := &mirrorBench{WithT: NewWithT(t), t: t, bin: t.TempDir(), registry: quietRegistry()}
	t.Setenv("PATH", b.bin)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if interfere := b.interfere.Load(); interfere == nil || !(*interfere)(w, r) {
			b.registry.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	b.mirror = server.Listener.Addr().String()
	image, err := random.Image(4096, 2)
	b.Expect(err).NotTo(HaveOccurred())
	config, _ := image.ConfigFile()
	config.OS, config.Architecture = "linux", runtime.GOARCH
	b.image, err = mutate.ConfigFile(image, config)
	b.Expect(err).NotTo(HaveOccurred())
	for _, path := range []string{"/argoproj/argocd:v3.5.2", "/kindest/node:" + Kubernetes} {
		tag, err := name.NewTag(b.mirror + path)
		b.Expect(err).NotTo(HaveOccurred())
		b.Expect(remote.Write(tag, b.image)).To(Succeed())
	}
	digest, _ := b.image.Digest()
	b.digest, b.node = digest.String(), "kindest/node:"+Kubernetes+"@"+digest.String()
	return b
}

func (b *mirrorBench) on(interfere func(http.ResponseWriter, *http.Request) bool) {
	b.interfere.Store(&interfere)
}

func (b *mirrorBench) set() Set {
	set, err := FromRegistries(newStore(b.t), b.mirror, b.node, runtime.GOARCH, []string{argoTag})
	b.Expect(err).NotTo(HaveOccurred())
	return set
}

func (b *mirrorBench) expectWhole(image Image) {
	b.t.Helper()
	archive, err := image.Archive(b.t.Context())
	b.Expect(err).NotTo(HaveOccurred())
	b.Expect(archive.Digest).To(Equal(b.digest))
	id, _ := b.image.ConfigName()
	b.Expect(examine(archive.Path)).To(HaveField("Facts", Facts{Name: image.Tag, Digest: id.String()}))
}

func (b *mirrorBench) configureDocker(config string) {
	b.Expect(os.WriteFile(filepath.Join(os.Getenv("DOCKER_CONFIG"), "config.json"), []byte(config), 0o600)).
		To(Succeed())
}

// install adds an engine that has the image under one name, and saves it only to a pipe, as one from a snap must.
func (b *mirrorBench) install(engine, known string, image engineImage) (archive string) {
	archive, image.ID = filepath.Join(b.bin, "saved.tar"), "id"
	b.Expect(tarball.WriteToFile(archive, name.MustParseReference("other.test/name"), b.image)).To(Succeed())
	listing, _ := json.Marshal([]engineImage{image})
	b.Expect(process.WriteScript(filepath.Join(b.bin, engine), fmt.Sprintf(`case $* in
"image inspect %s") echo %s ;;
"save id") [ -p /dev/stdout ] && /bin/cat %s ;;
*) exit 1 ;;
esac`, known, process.Quote(string(listing)), process.Quote(archive)))).To(Succeed())
	return archive
}

func TestAPullOutlastsARateLimitAndABrokenDownloadAndRepeatsNothingElse(t *testing.T) {
	b := newMirrorBench(t)
	manifest, _ := b.image.Manifest()
	broken, sound := manifest.Layers[0].Digest.String(), manifest.Layers[1].Digest.String()
	var mu sync.Mutex
	asked := map[string]int{}
	b.on(func(w http.ResponseWriter, r *http.Request) bool {
		mu.Lock()
		defer mu.Unlock()
		what := filepath.Base(r.URL.Path)
		switch asked[what]++; {
		case what == "v3.5.2" && asked[what] == 1:
			http.Error(w, "slow down", http.StatusTooManyRequests)
		case what == broken && asked[what] == 1:
			whole := httptest.NewRecorder()
			b.registry.ServeHTTP(whole, r)
			w.Header().Set("Content-Length", fmt.Sprint(whole.Body.Len()))
			_, _ = w.Write(whole.Body.Bytes()[:100])
		default:
			return false
		}
		return true
	})
	b.expectWhole(b.set().Argo[0])
	mu.Lock()
	defer mu.Unlock()
	b.Expect(asked).To(And(HaveKeyWithValue("v3.5.2", 2), HaveKeyWithValue(broken, 2), HaveKeyWithValue(sound, 1)))
}

func TestOnlyWhatMayPassIsRetriedAndForAMinute(t *testing.T) {
	for failure, retried := range map[error]bool{
		&transport.Error{StatusCode: http.StatusTooManyRequests}:                  true,
		&transport.Error{StatusCode: http.StatusBadGateway}:                       true,
		&net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}:                       true,
		&net.OpError{Op: "dial", Err: &net.DNSError{IsTemporary: true}}:           true,
		errors.New("stream error: stream ID 3; INTERNAL_ERROR"):                   true,
		&net.OpError{Op: "dial", Err: &net.DNSError{IsNotFound: true}}:            false,
		&transport.Error{StatusCode: http.StatusNotFound}:                         false,
		&transport.Error{StatusCode: http.StatusUnauthorized}:                     false,
		&os.PathError{Op: "write", Path: "layer.tar", Err: error(syscall.ENOSPC)}: false,
	} {
		synctest.Test(t, func(t *testing.T) {
			g, began := NewWithT(t), time.Now()
			retry := retrier{log: progress.New(nil)}
			g.Expect(retry.do(t.Context(), func(context.Context, io.Writer) error { return failure })).
				To(MatchError(failure))
			if retried {
				g.Expect(time.Since(began)).To(BeNumerically("~", 67*time.Second, 7*time.Second), "%v", failure)
			} else {
				g.Expect(time.Since(began)).To(BeZero(), "%v", failure)
			}
		})
	}
}

func TestAStalledDownloadIsRepeatedAndASlowOneIsNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, tries := NewWithT(t), 0
		retry := retrier{log: progress.New(nil)}
		g.Expect(retry.do(t.Context(), func(ctx context.Context, arrivals io.Writer) error {
			if tries++; tries == 1 {
				<-ctx.Done()
			}
			for range 100 {
				time.Sleep(stallTimeout / 2)
				fmt.Fprint(arrivals, "a little")
			}
			return ctx.Err()
		})).To(Succeed())
		g.Expect(tries).To(Equal(2))
	})
}

func TestCredentialsThatFailStopNoPublicPull(t *testing.T) {
	b := newMirrorBench(t)
	b.Expect(process.WriteScript(filepath.Join(b.bin, "docker-credential-locked"), "echo no screen; exit 1")).
		To(Succeed())
	var isPrivate atomic.Bool
	b.on(func(w http.ResponseWriter, r *http.Request) bool {
		_, password, given := r.BasicAuth()
		if password == "right" || !given && !isPrivate.Load() && r.URL.Path != "/v2/" {
			return false
		}
		w.Header().Set("WWW-Authenticate", `Basic realm="mirror"`)
		w.WriteHeader(http.StatusUnauthorized)
		return true
	})
	login := `{"auths": {"` + b.mirror + `": {"username": "me", "password": "%s"}}}`
	for config, cause := range map[string]string{
		`{"credsStore": "absent"}`: "docker-credential-absent", `{"credsStore": "locked"}`: "no screen",
		`{"auths": `: "config.json", fmt.Sprintf(login, "expired"): "401",
	} {
		for _, private := range []bool{false, true} {
			isPrivate.Store(private)
			image := b.set().Argo[0]
			if b.configureDocker(config); private {
				b.Expect(image.Archive(t.Context())).Error().To(MatchError(MatchRegexp("was anonymous.*" + cause)))
			} else {
				b.expectWhole(image)
			}
		}
	}
	image := b.set().Argo[0]
	b.configureDocker(fmt.Sprintf(login, "right"))
	b.expectWhole(image)
}

func TestAnImageThatAnEngineHasNeedsNoRegistry(t *testing.T) {
	b := newMirrorBench(t)
	b.on(func(w http.ResponseWriter, r *http.Request) bool { http.NotFound(w, r); return true })
	has := func(repository string) engineImage {
		return engineImage{Architecture: runtime.GOARCH, RepoDigests: []string{repository + "@" + b.digest}}
	}
	b.install("podman", argoTag, has("quay.io/argoproj/argocd"))
	b.expectWhole(b.set().Argo[0])
	b.install("docker", "docker.io/kindest/node@"+b.digest, has("kindest/node"))
	b.expectWhole(b.set().Node)
}

func TestAnEnginesImageMustBeTheReleaseAndWhole(t *testing.T) {
	b := newMirrorBench(t)
	var downloaded atomic.Bool
	b.on(func(_ http.ResponseWriter, r *http.Request) bool {
		downloaded.CompareAndSwap(false, strings.Contains(r.URL.Path, "/blobs/"))
		return false
	})
	downloads := func() bool {
		b.expectWhole(b.set().Argo[0])
		return downloaded.Swap(false)
	}
	genuine := []string{"quay.io/argoproj/argocd@" + b.digest}
	for what, image := range map[string]engineImage{
		"built locally":     {Architecture: runtime.GOARCH},
		"a fork":            {Architecture: runtime.GOARCH, RepoDigests: []string{"fork.test/argocd@" + b.digest}},
		"another processor": {Architecture: "s390x", RepoDigests: genuine},
		"another release": {
			Architecture: runtime.GOARCH,
			RepoDigests:  []string{"quay.io/argoproj/argocd@sha256:" + strings.Repeat("0", 64)},
		},
	} {
		b.install("docker", argoTag, image)
		b.Expect(downloads()).To(BeTrue(), what)
	}
	archive := b.install("docker", argoTag, engineImage{Architecture: runtime.GOARCH, RepoDigests: genuine})
	b.Expect(downloads()).To(BeFalse())
	b.Expect(os.Truncate(archive, 3000)).To(Succeed())
	b.Expect(downloads()).To(BeTrue(), "damaged")
}
