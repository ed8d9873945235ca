package builds

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	commonutil "helm.sh/helm/v4/pkg/chart/common/util"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"helm.sh/helm/v4/pkg/engine"
	releaseutil "helm.sh/helm/v4/pkg/release/v1/util"
	"k8s.io/client-go/kubernetes/scheme"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/infra/images"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/report"
)

// readChart takes a folder or an archive as Helm does.
func (b *Build) readChart() error {
	source := b.Install.Chart
	if _, err := os.Stat(source); err != nil {
		// An address without its scheme may hold a password.
		if strings.Contains(source, "@") {
			source = "--chart"
		}
		return exit.BadInputf("%s: %w; a chart is a folder, a .tgz file or oci://REGISTRY/PATH/NAME",
			source, errors.Unwrap(err))
	}
	loaded, err := loader.Load(source)
	if err != nil {
		return exit.BadInputf("%s: is not a Helm chart: %w", source, err)
	}
	if wanted := b.Install.ChartVersion; wanted != "" && wanted != loaded.Metadata.Version {
		return exit.BadInputf("%s: has version %s, not %s", source, loaded.Metadata.Version, wanted)
	}
	b.Chart.Files = testbed.Files{}
	for _, file := range loaded.Raw {
		b.Chart.Files[file.Name] = file.Data
	}
	b.Identity = report.Build{
		Kind: report.Other, Chart: loaded.Name(), ChartVersion: loaded.Metadata.Version, Digest: b.Chart.Files.Digest(),
	}
	if _, err := Render(loaded, b.Namespace(), b.Chart.ValuesText); err != nil {
		return exit.BadInputf("%s: %w", source, err)
	}
	return nil
}

// Render returns a chart's manifests as one text.
func Render(c *chart.Chart, namespace, valuesText string) (string, error) {
	for _, needed := range c.Metadata.Dependencies {
		if !slices.ContainsFunc(c.Dependencies(), func(d *chart.Chart) bool { return d.Name() == needed.Name }) {
			return "", fmt.Errorf("its dependency %s is not in charts/; run `helm dependency build`", needed.Name)
		}
	}
	values, err := common.ReadValues([]byte(valuesText))
	if err != nil {
		return "", errors.New("Helm cannot read the values")
	}
	capabilities := common.DefaultCapabilities.Copy()
	version, err := common.ParseKubeVersion(images.Kubernetes)
	if err := errors.Join(err, chartutil.ProcessDependencies(c, values)); err != nil {
		return "", err
	}
	if capabilities.KubeVersion = *version; c.Metadata.KubeVersion != "" &&
		!chartutil.IsCompatibleRange(c.Metadata.KubeVersion, images.Kubernetes) {
		return "", fmt.Errorf("needs Kubernetes %s, and the node has %s", c.Metadata.KubeVersion, images.Kubernetes)
	}
	// Argo CD tells Helm of each kind too.
	for kind := range scheme.Scheme.AllKnownTypes() {
		capabilities.APIVersions = append(slices.Clip(capabilities.APIVersions),
			kind.GroupVersion().String()+"/"+kind.Kind)
	}
	release := common.ReleaseOptions{Name: namespace, Namespace: namespace, Revision: 1, IsInstall: true}
	scope, err := commonutil.ToRenderValues(c, values, release, capabilities)
	if err != nil {
		return "", err
	}
	rendered, err := engine.Render(c, scope)
	if err != nil {
		return "", err
	}
	maps.DeleteFunc(rendered, func(name, _ string) bool { return strings.HasSuffix(name, "NOTES.txt") })
	_, manifests, err := releaseutil.SortManifests(rendered, nil, releaseutil.InstallOrder)
	var all strings.Builder
	for _, manifest := range manifests {
		fmt.Fprintf(&all, "---\n%s\n", manifest.Content)
	}
	return all.String(), err
}
