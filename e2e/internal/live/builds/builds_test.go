package builds_test

import (
	"bytes"
	"errors"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	. "github.com/onsi/gomega"
	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"argohealth/e2e/internal/live/builds"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/workload"
)

func read(g Gomega, install workload.Install) builds.Build {
	b, err := builds.Read(workload.Workload{Name: "w", Labels: []string{"a"}, Install: install})
	g.Expect(err).NotTo(HaveOccurred())
	return b
}

func TestAFolderAndItsArchiveAreTheSameBuild(t *testing.T) {
	g, archive := NewWithT(t), filepath.Join(t.TempDir(), "chart.tgz")
	folder := read(g, workload.Install{Chart: "../../../../manifests/bridge-stand-in"})
	packed, err := folder.Chart.Files.Pack("chart")
	g.Expect(errors.Join(err, os.WriteFile(archive, packed, 0o600))).To(Succeed())
	g.Expect(read(g, workload.Install{Chart: archive}).Identity).To(Equal(folder.Identity))
	g.Expect(folder.Identity.String()).To(HavePrefix("the local chart bridge-stand-in 2.1.0, sha256:"))
	g.Expect(folder.Egress).To(BeFalse())
}

func TestManifestsReachArgoAsTheyAre(t *testing.T) {
	g, file := NewWithT(t), filepath.Join(t.TempDir(), "all.yaml")
	const manifests = `{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: Secret, metadata: {name: s}}]}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {alert: "{{ .Values.a }}"}}`
	g.Expect(os.WriteFile(file, []byte(manifests), 0o600)).To(Succeed())
	b := read(g, workload.Install{Manifests: []string{file}})
	g.Expect(b.Secrets).To(HaveLen(1), "a Secret among them is masked")

	packed, err := b.Chart.Files.Pack(b.Chart.Name)
	g.Expect(err).NotTo(HaveOccurred())
	chart, err := loader.LoadArchive(bytes.NewReader(packed))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(builds.Render(chart, "w", "")).
		To(And(ContainSubstring(`"alert":"{{ .Values.a }}"`), ContainSubstring(`"kind":"Secret"`)))
}

func TestOnlyTheVendorsAddressIsTheVendorsAndARegistryGivesItsDigest(t *testing.T) {
	g := NewWithT(t)
	g.Expect(read(g, workload.Install{Chart: report.VendorChart}).Identity.IsVendors()).To(BeTrue())

	t.Setenv("DOCKER_CONFIG", t.TempDir())
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	address := server.Listener.Addr().String() + "/charts/bridge-chart"
	tag, err := name.NewTag(address + ":2.2.0_dev")
	g.Expect(errors.Join(err, remote.Write(tag, empty.Image))).To(Succeed())
	digest, _ := empty.Image.Digest()
	b := read(g, workload.Install{Chart: "oci://" + address, ChartVersion: "2.2.0+dev"})
	g.Expect(b.Identity.Kind).To(Equal(report.Other))
	g.Expect(b.RegistryDigest(t.Context())).To(Equal(digest.String()))
}
