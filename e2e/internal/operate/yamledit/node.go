package yamledit

import "go.yaml.in/yaml/v3"

// Entry is one key of a mapping and its value.
type Entry struct {
	Key, Value *yaml.Node
}

func resolve(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// IsNull reports whether node is absent or null.
func IsNull(node *yaml.Node) bool {
	return node == nil || node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null"
}

func isMergeKey(key *yaml.Node) bool {
	return key.Kind == yaml.ScalarNode && key.ShortTag() == "!!merge"
}

// Entries returns what a mapping means: aliases followed, and `<<` replaced by the entries that it adds.
// Anything but a mapping has none.
func Entries(node *yaml.Node) []Entry {
	node = resolve(node)
	if node == nil || node.Kind != yaml.MappingNode {
		return nil
	}
	entries := make([]Entry, 0, len(node.Content)/2)
	var merged []*yaml.Node
	for i := 0; i < len(node.Content); i += 2 {
		key, value := resolve(node.Content[i]), resolve(node.Content[i+1])
		switch {
		case !isMergeKey(key):
			entries = append(entries, Entry{key, value})
		case value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		default:
			merged = append(merged, value)
		}
	}
	if len(merged) == 0 {
		return entries
	}
	seen := make(map[string]bool, len(entries))
	for _, entry := range entries {
		seen[entry.Key.Value] = true
	}
	for _, source := range merged {
		for _, entry := range Entries(source) {
			if !seen[entry.Key.Value] {
				seen[entry.Key.Value] = true
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// Get returns the value at path below node, or nil.
func Get(node *yaml.Node, path ...string) *yaml.Node {
	if len(path) == 0 {
		return resolve(node)
	}
	for _, entry := range Entries(node) {
		if entry.Key.Value == path[0] {
			return Get(entry.Value, path[1:]...)
		}
	}
	return nil
}

// Text returns the scalar at path below node, or "".
func Text(node *yaml.Node, path ...string) string {
	if value := Get(node, path...); !IsNull(value) {
		return value.Value
	}
	return ""
}

// written returns the entry as it stands in the mapping's own text.
func written(mapping *yaml.Node, key string) (Entry, bool) {
	for i := 0; i < len(mapping.Content); i += 2 {
		if resolve(mapping.Content[i]).Value == key {
			return Entry{mapping.Content[i], mapping.Content[i+1]}, true
		}
	}
	return Entry{}, false
}

func isFlow(node *yaml.Node) bool { return node.Style&yaml.FlowStyle != 0 }

func isBlockScalar(node *yaml.Node) bool {
	return node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
}
