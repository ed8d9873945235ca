package configfile

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"helm.sh/helm/v4/pkg/strvals"

	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/yamlnode"
	"argohealth/e2e/internal/model/finding"
)

var (
	// chartKeys are top-level values that mark the Argo CD chart. Many charts have the common ones.
	chartKeys = []string{
		"repoServer", "applicationSet", "redisSecretInit", "commitServer", "createAggregateRoles",
	}
	commonChartKeys = []string{
		"configs", "controller", "server", "dex", "redis-ha", "global", "crds", "redis", "externalRedis",
		"notifications", "nameOverride", "fullnameOverride", "namespaceOverride", "extraObjects", "openshift", "sops",
	}
	configsKeys = []string{"cm", "params", "rbac", "cmp", "credentialTemplates", "clusterCredentials", "repositories"}
)

// chartName is what the chart is called, as a dependency too. Many charts have a value named argocd of their own.
const chartName = "argo-cd"

// isChartValues reports whether a mapping shows a sign of being values for the Argo CD chart.
func isChartValues(root *yaml.Node) bool {
	if yamlnode.HasAny(root, chartKeys...) || yamlnode.HasAny(yamlnode.Get(root, "configs"), configsKeys...) ||
		yamlnode.Get(root, "configs", "secret", "argocdServerAdminPassword") != nil ||
		yamlnode.HasAny(yamlnode.Get(root, "server", "config"), "admin.enabled", "dex.config", "oidc.config") {
		return true
	}
	for entry := range yamlnode.Written(root) {
		if !slices.Contains(commonChartKeys, entry.Key.Value) {
			return false
		}
	}
	return len(yamlnode.Entries(yamlnode.Get(root, "configs"))) == 0 && yamlnode.HasAny(root, "configs") ||
		yamlnode.HasAny(root, "dex") && yamlnode.HasAny(root, "redis-ha") ||
		yamlnode.HasAny(root, "controller") && yamlnode.HasAny(root, "server")
}

// values reads a mapping if it is the chart's values, at whatever depth.
func (f *finder) values(s site) site {
	current, old := yamlnode.Get(s.node, "configs", "cm"), yamlnode.Get(s.node, "server", "config")
	isNamed := len(s.path) == 1 && s.key() == chartName
	switch {
	case s.belongs != "" && s.key() == "server":
		return s
	case current == nil && !hasHealthKey(old) && !isNamed && (len(s.path) > 1 || !isChartValues(s.node)):
		return s
	}
	source := &Source{Shape: Values, At: s.at(), Home: s.place("configs", "cm"), implied: current == nil}
	source.path, source.isNested = s.pathTo("configs", "cm"), s.key() == chartName
	if configs := yamlnode.Get(s.node, "configs"); !yamlnode.IsNull(configs) && !yamlnode.IsMapping(configs) {
		return s
	}
	f.settings(source, s.child("configs.cm", current), true)
	if isFalse(yamlnode.Get(current, "create")) {
		source.Inert = "configs.cm.create is false, so the chart does not write argocd-cm"
	}
	const moved = "under server.config, which the Argo CD chart replaced with configs.cm in its version 6"
	if hasHealthKey(old) {
		f.settings(source, s.child("server.config", old), true)
		source.Home, source.implied = s.place("server", "config"), false
		source.report(finding.MisplacedKey, finding.Advice, s.text.at(old), "",
			"The health checks are "+moved+". Unless you use an older chart or Bitnami's, move them there.")
	} else if len(yamlnode.Entries(current)) == 0 && len(yamlnode.Entries(old)) > 0 {
		source.Unwritable = errors.New("the settings are " + moved +
			"; move them, or put the keys that `argohealth config` prints there")
	}
	if len(s.path) == 0 && s.text.Outer == nil && source.HasHealth() {
		f.reportUnnested(source)
	}
	s.belongs = strings.Join(source.path, ".")
	f.sources = append(f.sources, source)
	return s
}

// reportUnnested looks at the Chart.yaml beside some values. A parent chart hands on only what is under a dependency's
// name.
func (f *finder) reportUnnested(source *Source) {
	chart, _ := f.reader.readFile(filepath.Join(filepath.Dir(source.At.File), "Chart.yaml"))
	documents, _ := input.LenientDocuments("", chart)
	for _, document := range documents {
		for _, dependency := range yamlnode.Items(document.Content[0], "dependencies") {
			if yamlnode.Text(dependency, "name") == chartName {
				source.report(finding.MisplacedKey, finding.Advice, source.At, "",
					fmt.Sprintf("The Chart.yaml beside these "+
						"values has argo-cd as a dependency, which gets only what is under its name. Unless the "+
						"values "+
						"are "+
						"for another chart, move configs under %s.", cmp.Or(yamlnode.Text(dependency, "alias"),
						chartName)))
			}
		}
	}
}

func isFalse(node *yaml.Node) bool {
	if node == nil {
		return false
	}
	value, _ := input.Value(node)
	return value == false
}

// release reads what installs a chart and holds values for it: the source of an Application, or a Flux HelmRelease.
func (f *finder) release(s site, kind string) bool {
	chart, section := yamlnode.Text(s.node, "chart"), "helm"
	field := "valuesObject"
	if kind == "HelmRelease" {
		section, field = "spec", "values"
		chart = cmp.Or(yamlnode.Text(s.node, "spec", "chart", "spec", "chart"),
			yamlnode.Text(s.node, "spec", "chartRef", "name"))
	} else if s.key() != "source" && !slices.Contains(s.path, "sources") ||
		chart == "" && !yamlnode.HasAny(s.node, section) {
		return false
	}
	helm := s.child(section, yamlnode.Get(s.node, section))
	object, text := yamlnode.Get(helm.node, field), yamlnode.Get(helm.node, "values")
	home := s.place(section, field, "configs", "cm")
	if text != nil && text.Kind == yaml.ScalarNode && text.Value != "" {
		if yamlnode.IsNull(object) {
			home = embeddedHome(s.text.inner(text))
		} else {
			hidden := helm.child("values", text)
			hidden.hiddenBy = "valuesObject takes the place of values"
			f.walk(hidden)
			f.claimed[text] = true
		}
	}
	parameters := f.during(func() { f.walk(helm.child("parameters", yamlnode.Get(helm.node, "parameters"))) })
	f.claimed[yamlnode.Get(helm.node, "parameters")] = true
	found := f.during(func() { f.children(s) })
	if len(found) == 0 && (strings.ReplaceAll(path.Base(chart), "-", "") == "argocd" || len(parameters) > 0) {
		found = []*Source{{Shape: Values, At: s.at(), Home: home, implied: true}}
	}
	for _, source := range found {
		if path.Base(chart) == chartName && source.isNested && source.HasHealth() {
			source.report(finding.MisplacedKey, finding.Advice, source.At, "",
				"These values are under argo-cd, as for "+
					"a parent chart, and the chart is argo-cd itself. Unless it is a wrapper of that name, move "+
					"configs "+
					"to the top.")
		}
		for _, files := range []string{"valueFiles", "valuesFrom", "fileParameters"} {
			if len(yamlnode.Items(helm.node, files)) > 0 {
				source.Beneath = "the values in " + files
			}
		}
		f.sources = append(f.sources, source.layer(parameters...))
	}
	return true
}

func embeddedHome(values *Text) *Place {
	if values.parse() != nil || len(values.Documents) != 1 || !yamlnode.IsMapping(values.Documents[0].Content[0]) {
		return nil
	}
	return &Place{In: values, Root: values.Documents[0].Content[0], Path: []string{"configs", "cm"}}
}

// parameters reads a list of names and values, each of which is one --set of Helm.
func (f *finder) parameters(s site) bool {
	if s.key() != "parameters" && s.key() != "set" {
		return false
	}
	var found []*Source
	for _, item := range yamlnode.Items(s.node) {
		name, value := yamlnode.Text(item, "name"), yamlnode.Get(item, "value")
		if !mentions(name) && !strings.Contains(name, "resourceTrackingMethod") {
			f.walk(s.child("[]", item))
			continue
		}
		parsed, err := strvals.ParseString(name + "=x")
		if err != nil || value == nil {
			f.loose.report(finding.Unread, finding.Advice, s.text.at(item), name,
				"This parameter sets a health check in a form that is not read. Lint the output of `helm template`.")
			continue
		}
		part := s
		part.node, part.path = nest(onlyPath(parsed), value, item.Line), nil
		found = append(found, f.during(func() { f.walk(part) })...)
	}
	if len(found) > 0 {
		source := Source{Shape: Values, At: s.at()}.layer(found...)
		source.Home = nil
		f.sources = append(f.sources, source)
	}
	return true
}

// onlyPath returns the keys that lead to the one value in nested maps.
func onlyPath(value any) []string {
	fields, _ := value.(map[string]any)
	for key, child := range fields {
		return append([]string{key}, onlyPath(child)...)
	}
	return nil
}
