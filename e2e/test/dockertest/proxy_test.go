//go:build e2e

package main

import (
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/types"
	. "github.com/onsi/gomega"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"

	"argohealth/e2e/test/livetest"
)

const chartRepository = `
apiVersion: v1
kind: Secret
metadata:
  name: charts
  namespace: argocd
  labels: {argocd.argoproj.io/secret-type: repository}
stringData: {type: helm, name: charts, url: charts.test/charts, enableOCI: "true", insecure: "true"}
`

func TestAChartThatOnlyAProxyReachesIsInstalled(t *testing.T) {
	g, mirror := NewWithT(t), mirror(t)
	binary := livetest.Binary(t)
	charts, version := serveStandInChart(t)
	proxy := serveProxy(t, docker(t, "network", "inspect", "bridge", "--format", "{{(index .IPAM.Config 0).Gateway}}"),
		charts)
	t.Setenv("HTTPS_PROXY", "http://me:hunter2@"+proxy)
	// It speaks no SOCKS, so nothing gets through it this way.
	t.Setenv("ALL_PROXY", "socks5://"+proxy)

	_, result, err := livetest.Pass(binary, t.TempDir(), "--registry-mirror", mirror, "--focus", "session-failure",
		"--chart", "oci://charts.test/charts/bridge-stand-in", "--chart-version", version,
		"--secret", livetest.File(t, "secret.yaml", chartRepository))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(result.Output).NotTo(ContainSubstring("hunter2"))
}

func serveStandInChart(t *testing.T) (address, version string) {
	g := NewWithT(t)
	server := httptest.NewUnstartedServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	chart, err := loader.Load("../../../manifests/bridge-stand-in")
	g.Expect(err).NotTo(HaveOccurred())
	path, err := chartutil.Save(chart, t.TempDir())
	g.Expect(err).NotTo(HaveOccurred())
	packed, err := os.ReadFile(path)
	g.Expect(err).NotTo(HaveOccurred())
	artifact, err := mutate.AppendLayers(mutate.MediaType(empty.Image, types.OCIManifestSchema1),
		static.NewLayer(packed, "application/vnd.cncf.helm.chart.content.v1.tar+gzip"))
	g.Expect(err).NotTo(HaveOccurred())
	address, version = server.Listener.Addr().String(), chart.Metadata.Version
	tag, err := name.NewTag(address + "/charts/bridge-stand-in:" + version)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(remote.Write(tag, mutate.ConfigMediaType(artifact, "application/vnd.cncf.helm.config.v1+json"),
		remote.WithTransport(server.Client().Transport))).To(Succeed())
	return address, version
}

// serveProxy leads charts.test, which no name server knows, to target.
func serveProxy(t *testing.T, host, target string) string {
	listener, err := net.Listen("tcp", net.JoinHostPort(host, "0"))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Host != "charts.test:443" || r.Header.Get("Proxy-Authorization") == "" {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		far, err := net.Dial("tcp", target)
		if err != nil {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		defer far.Close()
		near, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			return
		}
		defer near.Close()
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(near, far) }()
		_, _ = io.Copy(far, near)
	})}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return listener.Addr().String()
}
