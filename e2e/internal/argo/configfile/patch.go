package configfile

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/yamlnode"
	"argohealth/e2e/internal/model/finding"
)

// jsonPatch reads a list of RFC 6902 operations, each as the part of an object that it writes.
func (f *finder) jsonPatch(s site) bool {
	operations := yamlnode.Items(s.node)
	if len(operations) == 0 || !yamlnode.HasAny(operations[0], "op") || !yamlnode.HasAny(operations[0], "path") {
		return false
	}
	source, others := &Source{Shape: JSONPatch, At: s.at()}, []*Source(nil)
	for _, operation := range operations {
		path := pointerOf(operation)
		value := yamlnode.Get(operation, "value")
		switch yamlnode.Text(operation, "op") {
		case "remove":
			value = &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}
		case "add", "replace":
		case "test", "move", "copy":
			continue
		default:
			f.loose.report(finding.Unreadable, finding.Error, s.text.at(operation), "",
				"This cannot be read: the op of a JSON patch is add, replace, remove, test, move or copy.")
			continue
		}
		if value == nil || len(path) > input.MaxDepth {
			continue
		}
		part := s
		part.node, part.path = nest(path, value, operation.Line), nil
		if data := yamlnode.Get(part.node, "data"); hasHealthKey(data) || yamlnode.HasAny(data, argocm.TrackingKey) {
			f.settings(source, part.child("data", data), false)
		}
		if spec := yamlnode.Get(part.node, "spec"); yamlnode.HasAny(spec, "resourceHealthChecks", "extraConfig",
			"resourceCustomizations") && !yamlnode.IsNull(value) {
			f.operatorSpec(source, part.child("spec", spec))
			source.replacesList = source.replacesList || path[len(path)-1] == "resourceHealthChecks"
		}
		others = append(others, f.during(func() { f.children(part) })...)
	}
	if source = source.layer(others...); len(source.Settings)+len(source.Findings) > 0 {
		// The mappings on the way to a value are made up, so only values in a string of the patch can take more keys.
		if source.Home != nil && source.Home.In == s.text {
			source.Home = nil
		}
		f.sources = append(f.sources, source)
	}
	return true
}

func pointerOf(operation *yaml.Node) []string {
	path := strings.Split(strings.TrimPrefix(yamlnode.Text(operation, "path"), "/"), "/")
	for i, segment := range path {
		path[i] = strings.NewReplacer("~1", "/", "~0", "~").Replace(segment)
	}
	return path
}

var listIndex = regexp.MustCompile(`^(-|\d+)$`)

// nest returns a document that has value at path.
func nest(path []string, value *yaml.Node, line int) *yaml.Node {
	for _, segment := range slices.Backward(path) {
		outer := &yaml.Node{Kind: yaml.SequenceNode, Line: line, Content: []*yaml.Node{value}}
		if !listIndex.MatchString(segment) {
			key := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: segment, Line: line}
			outer.Kind, outer.Content = yaml.MappingNode, []*yaml.Node{key, value}
		}
		value = outer
	}
	return value
}
