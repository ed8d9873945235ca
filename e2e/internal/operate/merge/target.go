package merge

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	kubeyaml "sigs.k8s.io/yaml"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/operate/yamledit"
)

// target is the mapping, at path below root, that becomes argocd-cm's data. It need not exist yet.
type target struct {
	root     *yaml.Node
	path     []string
	isValues bool
}

var (
	// chartKeys are top-level values of the Argo CD chart. Other charts have the common ones too.
	chartKeys = []string{
		"configs", "repoServer", "applicationSet", "dex", "redis-ha", "redisSecretInit", "commitServer",
		"createAggregateRoles",
	}
	commonChartKeys = []string{
		"global", "crds", "controller", "server", "redis", "externalRedis", "notifications", "nameOverride",
		"fullnameOverride", "extraObjects",
	}
	// dependencyNames are what an umbrella chart usually calls the Argo CD chart.
	dependencyNames = []string{"argo-cd", "argocd"}

	errOperator = errors.New("the Argo CD operator owns argocd-cm here, and reverts edits of it; " +
		"put the keys that `argohealth config` prints under spec.extraConfig of the ArgoCD resource")
)

func findTarget(documents []*yaml.Node) (target, error) {
	var found []target
	for _, document := range documents {
		targets, err := targetsIn(document.Content[0])
		if err != nil {
			return target{}, err
		}
		found = append(found, targets...)
	}
	switch len(found) {
	case 0:
		return target{}, fmt.Errorf("%s, and neither the ConfigMap argocd-cm nor values for the Argo CD chart; "+
			"merge into the file that holds one, or start one with `argohealth config --format values`",
			describe(documents))
	case 1:
		return found[0], nil
	}
	return target{}, fmt.Errorf("both %s and %s configure argocd-cm; keep one in the file", found[0], found[1])
}

// describe says what a file holds instead of a target, so that a misspelt kind or name shows.
func describe(documents []*yaml.Node) string {
	if len(documents) == 0 {
		return "the file holds nothing"
	}
	root := documents[0].Content[0]
	if kind := yamledit.Text(root, "kind"); kind != "" {
		return fmt.Sprintf("the file holds a %q named %q", kind, yamledit.Text(root, "metadata", "name"))
	}
	return "the file holds no kind"
}

func (t target) String() string {
	return fmt.Sprintf("%s (from line %d)", strings.Join(t.path, "."), t.root.Line)
}

func targetsIn(root *yaml.Node) ([]target, error) {
	kind := yamledit.Text(root, "kind")
	var found []target
	var err error
	switch {
	case kind == "":
		found = unkindedTargets(root)
	case kind == "ArgoCD":
		return nil, errOperator
	case strings.HasSuffix(kind, "List"):
		found, err = listTargets(root, strings.TrimSuffix(kind, "List"))
	case kind == "ConfigMap":
		found, err = configMapTarget(root)
	}
	if len(found) > 0 && yamledit.Get(root, "sops") != nil {
		return nil, errors.New(
			"the file is encrypted with SOPS, and an edit would break its checksum; merge into the decrypted file")
	}
	return found, err
}

func elements(sequence *yaml.Node) []*yaml.Node {
	if sequence == nil || sequence.Kind != yaml.SequenceNode {
		return nil
	}
	return sequence.Content
}

// listTargets searches a List. The items of a typed one, such as ConfigMapList, may leave their kind out.
func listTargets(list *yaml.Node, itemKind string) ([]target, error) {
	search := targetsIn
	if itemKind == "ConfigMap" {
		search = configMapTarget
	}
	var found []target
	for _, item := range elements(yamledit.Get(list, "items")) {
		targets, err := search(yamledit.Get(item))
		if err != nil {
			return nil, err
		}
		found = append(found, targets...)
	}
	return found, nil
}

func configMapTarget(root *yaml.Node) ([]target, error) {
	if yamledit.Text(root, "metadata", "name") != argocm.ConfigMapName {
		return nil, nil
	}
	for _, owner := range elements(yamledit.Get(root, "metadata", "ownerReferences")) {
		if yamledit.Text(owner, "kind") == "ArgoCD" {
			return nil, errOperator
		}
	}
	return []target{{root: root, path: []string{"data"}}}, nil
}

// unkindedTargets recognises a merge patch, the chart's values, and an umbrella chart's.
func unkindedTargets(root *yaml.Node) []target {
	entries := yamledit.Entries(root)
	if len(entries) == 1 && entries[0].Key.Value == "data" {
		return []target{{root: root, path: []string{"data"}}}
	}
	values := func(prefix ...string) target {
		return target{root: root, path: append(prefix, "configs", "cm"), isValues: true}
	}
	// Strong evidence first: a dependency's name or an existing configs.cm, then the chart's own keys.
	var strong, weak []target
	if yamledit.Get(root, "configs", "cm") != nil {
		strong = append(strong, values())
	}
	for _, entry := range entries {
		switch name := entry.Key.Value; {
		case slices.Contains(dependencyNames, name), yamledit.Get(entry.Value, "configs", "cm") != nil:
			strong = append(strong, values(name))
		case hasAnyKey(entry.Value, chartKeys) && !slices.Contains(chartKeys, name) &&
			!slices.Contains(commonChartKeys, name):
			weak = append(weak, values(name))
		}
	}
	if len(strong) > 0 {
		return strong
	}
	if hasAnyKey(root, chartKeys) || len(weak) == 0 && hasAnyKey(root, commonChartKeys) {
		weak = append(weak, values())
	}
	return weak
}

func hasAnyKey(mapping *yaml.Node, keys []string) bool {
	return slices.ContainsFunc(yamledit.Entries(mapping), func(entry yamledit.Entry) bool {
		return slices.Contains(keys, entry.Key.Value)
	})
}

// data returns what Argo would find in argocd-cm, as far as this file says.
func (t target) data() (map[string]string, error) {
	for depth := range t.path {
		if node := yamledit.Get(t.root, t.path[:depth+1]...); !yamledit.IsNull(node) && node.Kind != yaml.MappingNode {
			return nil, fmt.Errorf("line %d: %s must be a mapping", node.Line, strings.Join(t.path[:depth+1], "."))
		}
	}
	data := map[string]string{}
	for _, entry := range yamledit.Entries(yamledit.Get(t.root, t.path...)) {
		key, value := entry.Key.Value, entry.Value
		switch {
		case yamledit.IsNull(value), t.isValues && key == "annotations":
		case value.Kind == yaml.ScalarNode && t.isValues:
			data[key] = helmString(value)
		case value.Kind == yaml.ScalarNode:
			data[key] = value.Value
		case !t.isValues || strings.HasPrefix(key, "resource.") || key == argocm.TrackingKey:
			return nil, fmt.Errorf("line %d: %s must be a string; is a | missing after the colon?", entry.Key.Line, key)
		}
	}
	if !t.isValues {
		return data, nil
	}
	if data["create"] == "false" {
		return nil, fmt.Errorf("%s.create is false, so the chart does not write argocd-cm; "+
			"merge into the file that does", strings.Join(t.path, "."))
	}
	chart := yamledit.Get(t.root, t.path[:len(t.path)-len([]string{"configs", "cm"})]...)
	if len(data) == 0 && len(yamledit.Entries(yamledit.Get(chart, "server", "config"))) > 0 {
		return nil,
			errors.New("the settings are under server.config, which the Argo CD chart replaced with configs.cm; " +
				"move them, or put the keys that `argohealth config` prints there")
	}
	// The chart leaves empty values out.
	maps.DeleteFunc(data, func(_, value string) bool { return value == "" })
	return data, nil
}

// helmString is the text that the chart makes of a value. Helm reads YAML 1.1, in which a bare yes is true.
func helmString(value *yaml.Node) string {
	var flag bool
	if value.Style == 0 && value.Value != "" && len(value.Value) <= len("false") &&
		kubeyaml.Unmarshal([]byte(value.Value), &flag) == nil {
		return strconv.FormatBool(flag)
	}
	return value.Value
}
