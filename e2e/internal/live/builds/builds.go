// Package builds reads what a workload installs, and refuses before any cluster boots what Argo CD would fail on.
package builds

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/workload"
)

// Build is ready to be installed.
type Build struct {
	testbed.Build
	Identity report.Build
	// Egress says that the chart comes from outside the cluster.
	Egress bool
	// Values and Secrets are the user's, and must reach no log or report.
	Values  scenario.Fragment
	Secrets []*unstructured.Unstructured
}

// localVersion is the tag under which the cluster's registry serves a local build, whatever its Chart.yaml says.
const localVersion = "1.0.0"

// Read returns the build that a workload names, or the stand-in. After an error only its Values and Secrets are of use.
func Read(w workload.Workload) (b Build, err error) {
	b.Workload = w
	install := w.Install
	secrets, err := readSecrets(install.Secret)
	if b.Secrets = secrets; err != nil {
		return b, err
	}
	valuesText, err := b.readValues()
	if err != nil {
		return b, err
	}
	b.Chart = testbed.Chart{Name: "build-" + w.Name, Version: localVersion, ValuesText: valuesText}
	switch {
	case len(install.Manifests) > 0:
		err = b.readManifests()
	case strings.Contains(install.Chart, "://"):
		err = b.addressChart()
	case install.Chart != "":
		err = b.readChart()
	case cmp.Or(install.ChartVersion, testbed.StandInVersion) != testbed.StandInVersion:
		err = exit.BadInputf("--chart-version: the stand-in has only version %s; another needs --chart",
			testbed.StandInVersion)
	default:
		b.Chart = testbed.StandInFor(w, b.Values)
		b.Identity = report.Build{Kind: report.StandIn, ChartVersion: testbed.StandInVersion}
	}
	b.Chart.Secrets = secrets
	return b, err
}

func (b *Build) addressChart() error {
	// The address is not quoted back, because a wrong one may hold a password.
	address, err := url.Parse(b.Install.Chart)
	if err != nil || address.Scheme != "oci" || address.Host == "" || address.User != nil || address.RawQuery != "" ||
		strings.Trim(address.Path, "/") == "" || strings.ContainsAny(address.Path, ":@") {
		return exit.BadInputf("--chart must be a folder or a .tgz file, or look like oci://REGISTRY/PATH/NAME; " +
			"the version goes in --chart-version, and credentials in --secret")
	}
	repository, name := path.Split(path.Join(address.Host, address.Path))
	b.Chart.Repository, b.Chart.Name = path.Clean(repository), name
	b.Chart.Version = cmp.Or(b.Install.ChartVersion, testbed.StandInVersion)
	b.Egress = !strings.HasSuffix(address.Hostname(), ".svc")
	b.Identity = report.Build{Kind: report.Other, Chart: b.Install.Chart, ChartVersion: b.Chart.Version}
	if b.Install.Chart == report.VendorChart {
		b.Identity.Kind = report.Vendor
	}
	return nil
}

func readSecrets(file string) ([]*unstructured.Unstructured, error) {
	if file == "" {
		return nil, nil
	}
	secrets, err := readObjects(file)
	if err != nil {
		return nil, err
	}
	if len(secrets) == 0 {
		return nil, exit.BadInputf("%s: holds no Secret", file)
	}
	for i, secret := range secrets {
		if !isSecret(secret) || secret.GetName() == "" {
			return nil, exit.BadInputf("%s: document %d is not a v1 Secret with a name", file, i+1)
		}
	}
	return secrets, nil
}

func isSecret(object *unstructured.Unstructured) bool {
	return object.GetAPIVersion() == "v1" && object.GetKind() == "Secret"
}

func readObjects(file string) ([]*unstructured.Unstructured, error) {
	text, err := input.Read(file)
	if err != nil {
		return nil, err
	}
	return testbed.DecodeObjects(file, text)
}

func (b *Build) readValues() (string, error) {
	file := b.Install.Values
	if file == "" {
		return "", nil
	}
	text, err := input.Read(file)
	if err != nil {
		return "", err
	}
	documents, err := scenario.DecodeFragments(file, text)
	if err != nil || len(documents) == 0 {
		return "", err
	}
	if len(documents) > 1 {
		return "", exit.BadInputf("%s: holds %d YAML documents; Helm values are one", file, len(documents))
	}
	b.Values = documents[0]
	return string(text), nil
}
