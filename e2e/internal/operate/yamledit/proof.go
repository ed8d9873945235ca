package yamledit

import (
	"slices"

	"go.yaml.in/yaml/v3"
)

// proof compares what a file meant before an edit with what it means after. It follows aliases,
// so a change that leaks through an anchor shows as a difference.
type proof struct {
	root    *yaml.Node
	changes []change
}

func (p proof) same(before, after *yaml.Node) bool {
	before, after = resolve(before), resolve(after)
	switch {
	case before == p.root:
		return p.changed(before, after, p.changes)
	case before.Kind != after.Kind || before.Value != after.Value || before.ShortTag() != after.ShortTag():
		return false
	case before.Kind == yaml.MappingNode:
		return p.sameEntries(Entries(before), Entries(after))
	}
	return slices.EqualFunc(before.Content, after.Content, p.same)
}

func (p proof) sameEntries(before, after []Entry) bool {
	return slices.EqualFunc(before, after, func(a, b Entry) bool {
		return p.same(a.Key, b.Key) && p.same(a.Value, b.Value)
	})
}

// changed reports whether after is the mapping before with exactly these changes.
func (p proof) changed(before, after *yaml.Node, changes []change) bool {
	for _, c := range changes {
		value := Get(after, c.key)
		switch {
		case value == nil, isShadowed(after, c.key):
			return false
		case c.children != nil:
			if !p.changed(Get(before, c.key), value, c.children) {
				return false
			}
		case value.ShortTag() != "!!str" || value.Value != c.text:
			return false
		}
	}
	isChanged := func(entry Entry) bool {
		return slices.ContainsFunc(changes, func(c change) bool { return c.key == entry.Key.Value })
	}
	return p.sameEntries(slices.DeleteFunc(Entries(before), isChanged), slices.DeleteFunc(Entries(after), isChanged))
}

// isShadowed reports whether a `<<` after key sets it too. Helm and kubectl, against the specification, let the later
// one win.
func isShadowed(mapping *yaml.Node, key string) bool {
	for i := 0; i < len(mapping.Content); i += 2 {
		if resolve(mapping.Content[i]).Value == key {
			return Get(&yaml.Node{Kind: yaml.MappingNode, Content: mapping.Content[i+2:]}, key) != nil
		}
	}
	return false
}
