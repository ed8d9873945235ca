package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const manifestType = "application/vnd.oci.image.manifest.v1+json"

// registry is a read-only OCI registry of Helm charts: content by URL path.
type registry map[string]content

type content struct {
	MediaType string `json:"mediaType"`
	Digest    string `json:"digest"`
	Size      int    `json:"size"`
	bytes     []byte
}

func newContent(mediaType string, data []byte) content {
	return content{mediaType, fmt.Sprintf("sha256:%x", sha256.Sum256(data)), len(data), data}
}

// runRegistry serves each NAME_VERSION.tgz of a folder as charts/NAME:VERSION.
func runRegistry(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: bridge-stand-in registry FOLDER")
	}
	archives, err := filepath.Glob(filepath.Join(args[0], "*.tgz"))
	if err != nil {
		return err
	}
	charts := registry{"/v2/": newContent("application/json", []byte("{}"))}
	for _, path := range archives {
		if err := charts.add(path); err != nil {
			return err
		}
	}
	certificate, err := selfSignedCertificate()
	if err != nil {
		return err
	}
	server := &http.Server{
		Addr: ":8443", Handler: charts, ReadHeaderTimeout: time.Minute,
		TLSConfig: &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12},
	}
	return server.ListenAndServeTLS("", "")
}

func (r registry) add(path string) error {
	archive, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	name, version, _ := strings.Cut(strings.TrimSuffix(filepath.Base(path), ".tgz"), "_")
	config := newContent("application/vnd.cncf.helm.config.v1+json",
		fmt.Appendf(nil, `{"apiVersion":"v2","name":%q,"version":%q}`, name, version))
	layer := newContent("application/vnd.cncf.helm.chart.content.v1.tar+gzip", archive)
	encoded, err := json.Marshal(struct {
		SchemaVersion int       `json:"schemaVersion"`
		Config        content   `json:"config"`
		Layers        []content `json:"layers"`
	}{2, config, []content{layer}})
	if err != nil {
		return err
	}
	manifest := newContent(manifestType, encoded)
	repository := "/v2/charts/" + name
	r[repository+"/manifests/"+version] = manifest
	r[repository+"/manifests/"+manifest.Digest] = manifest
	r[repository+"/blobs/"+config.Digest] = config
	r[repository+"/blobs/"+layer.Digest] = layer
	return nil
}

func (r registry) ServeHTTP(response http.ResponseWriter, request *http.Request) {
	found, ok := r[request.URL.Path]
	if !ok {
		http.NotFound(response, request)
		return
	}
	response.Header().Set("Content-Type", found.MediaType)
	response.Header().Set("Content-Length", strconv.Itoa(found.Size))
	response.Header().Set("Docker-Content-Digest", found.Digest)
	_, _ = response.Write(found.bytes)
}

// selfSignedCertificate exists because not every Argo CD 3.x can pull a chart over plain HTTP.
func selfSignedCertificate() (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{NotAfter: time.Now().AddDate(1, 0, 0)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, err
}
