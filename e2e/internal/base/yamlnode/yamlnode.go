// Package yamlnode reads parsed YAML as Helm and kubectl do, without losing where each value is written.
package yamlnode

import (
	"iter"
	"slices"

	"go.yaml.in/yaml/v3"
)

// Entry is one key of a mapping and its value.
type Entry struct {
	Key, Value *yaml.Node
}

// Resolve follows an alias.
func Resolve(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// IsNull reports whether node is absent or null.
func IsNull(node *yaml.Node) bool {
	return node == nil || node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null"
}

// IsMapping reports whether node is present and a mapping.
func IsMapping(node *yaml.Node) bool { return node != nil && node.Kind == yaml.MappingNode }

// Written yields every entry of a mapping, repeated keys included, with aliases followed and `<<` replaced by the
// entries that it adds. Of two with one key, the later counts. Anything but a mapping has none.
func Written(node *yaml.Node) iter.Seq[Entry] {
	return func(yield func(Entry) bool) { written(Resolve(node), yield) }
}

func written(node *yaml.Node, yield func(Entry) bool) bool {
	for i := 0; IsMapping(node) && i < len(node.Content); i += 2 {
		key, value := Resolve(node.Content[i]), Resolve(node.Content[i+1])
		if key.Value != "<<" || key.ShortTag() != "!!merge" {
			if !yield(Entry{key, value}) {
				return false
			}
			continue
		}
		merged := []*yaml.Node{value}
		if value.Kind == yaml.SequenceNode {
			merged = value.Content
		}
		for _, source := range slices.Backward(merged) {
			if !written(Resolve(source), yield) {
				return false
			}
		}
	}
	return true
}

// Entries returns the entries of a mapping that count.
func Entries(node *yaml.Node) (entries []Entry) {
	places := map[string]int{}
	for entry := range Written(node) {
		if place, repeated := places[entry.Key.Value]; repeated {
			entries[place] = entry
		} else {
			places[entry.Key.Value], entries = len(entries), append(entries, entry)
		}
	}
	return entries
}

// Get returns the value at path below node, or nil.
func Get(node *yaml.Node, path ...string) *yaml.Node {
	for _, key := range path {
		var value *yaml.Node
		for entry := range Written(node) {
			if entry.Key.Value == key {
				value = entry.Value
			}
		}
		node = value
	}
	return Resolve(node)
}

// Text returns the scalar at path below node, or "".
func Text(node *yaml.Node, path ...string) string {
	if value := Get(node, path...); !IsNull(value) {
		return value.Value
	}
	return ""
}

// Items returns the items of the sequence at path below node.
func Items(node *yaml.Node, path ...string) (items []*yaml.Node) {
	if sequence := Get(node, path...); sequence != nil && sequence.Kind == yaml.SequenceNode {
		for _, item := range sequence.Content {
			items = append(items, Resolve(item))
		}
	}
	return items
}

// HasAny reports whether a mapping has one of the keys.
func HasAny(mapping *yaml.Node, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return Get(mapping, key) != nil })
}
