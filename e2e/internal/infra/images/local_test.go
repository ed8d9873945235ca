package images_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/random"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/infra/images"
)

func TestALocalImageComesFromAnArchiveOrAnEngineAndIsWhole(t *testing.T) {
	g, dir := NewWithT(t), t.TempDir()
	path := filepath.Join(dir, "image.tar")
	write := func(architecture string) v1.Hash {
		image, err := random.Image(8192, 1)
		g.Expect(err).NotTo(HaveOccurred())
		config, _ := image.ConfigFile()
		config.OS, config.Architecture = "linux", architecture
		image, err = mutate.ConfigFile(image, config)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(tarball.WriteToFile(path, name.MustParseReference("example.com/worker:dev"), image)).To(Succeed())
		id, _ := image.ConfigName()
		return id
	}
	refused := func(reference, cause string) {
		_, err := images.Local(t.Context(), reference, dir)
		g.Expect(err).To(MatchError(ContainSubstring(cause)))
		g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput))
	}
	write("s390x")
	foreign, err := images.Local(t.Context(), path, dir)
	g.Expect(foreign.RunsOn("s390x"), err).To(Succeed())
	g.Expect(foreign.RunsOn("arm64")).To(MatchError(ContainSubstring("is for linux/s390x")))

	facts := images.Facts{Name: "example.com/worker:dev", Digest: write(runtime.GOARCH).String()}
	g.Expect(images.Local(t.Context(), path, dir)).To(HaveField("Facts", facts))
	g.Expect(process.WriteScript(filepath.Join(dir, "podman"),
		`[ "$3" = example.com/worker:dev ] && [ -p /dev/stdout ] && /bin/cat `+process.Quote(path))).To(Succeed())
	t.Setenv("PATH", dir)
	g.Expect(images.Local(t.Context(), "example.com/worker:dev", dir)).To(HaveField("Facts", facts))
	refused("example.com/absent:dev", "no local engine")

	content, err := os.ReadFile(path)
	g.Expect(err).NotTo(HaveOccurred())
	content[len(content)/2] ^= 1
	g.Expect(os.WriteFile(path, content, 0o600)).To(Succeed())
	refused(path, "is damaged")
	g.Expect(os.WriteFile(path, content[:len(content)/2], 0o600)).To(Succeed())
	refused(path, "docker save")
}
