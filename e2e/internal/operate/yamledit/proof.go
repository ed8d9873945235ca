package yamledit

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"argohealth/e2e/internal/base/yamlnode"
)

// proof compares what a file meant before an edit with what it means after. It follows aliases,
// so a change that leaks through an anchor shows as a difference.
type proof struct {
	root    *yaml.Node
	changes []change
	// item, in place of the changes, is the one string that becomes text.
	item *yaml.Node
	text string
}

func (p proof) same(before, after *yaml.Node) bool {
	before, after = yamlnode.Resolve(before), yamlnode.Resolve(after)
	switch {
	case before == p.root:
		return p.changed(before, after, p.changes)
	case before == p.item:
		return isString(after, p.text)
	case before.Kind != after.Kind || before.Value != after.Value || before.ShortTag() != after.ShortTag():
		return false
	case before.Kind == yaml.MappingNode:
		return p.sameEntries(yamlnode.Entries(before), yamlnode.Entries(after))
	}
	return slices.EqualFunc(before.Content, after.Content, p.same)
}

func (p proof) sameEntries(before, after []yamlnode.Entry) bool {
	return slices.EqualFunc(before, after, func(a, b yamlnode.Entry) bool {
		return p.same(a.Key, b.Key) && p.same(a.Value, b.Value)
	})
}

// changed reports whether after is the mapping before with exactly these changes.
func (p proof) changed(before, after *yaml.Node, changes []change) bool {
	for _, c := range changes {
		value := yamlnode.Get(after, c.key)
		switch {
		case value == nil:
			return false
		case c.children != nil:
			if !p.changed(yamlnode.Get(before, c.key), value, c.children) {
				return false
			}
		case c.items != nil:
			if !p.extended(yamlnode.Items(before, c.key), yamlnode.Items(value), c.items) {
				return false
			}
		case !isString(value, c.text):
			return false
		}
	}
	isChanged := func(entry yamlnode.Entry) bool {
		return slices.ContainsFunc(changes, func(c change) bool { return c.key == entry.Key.Value })
	}
	return p.sameEntries(slices.DeleteFunc(yamlnode.Entries(before), isChanged),
		slices.DeleteFunc(yamlnode.Entries(after), isChanged))
}

// extended reports whether after is the list before with these items in front.
func (p proof) extended(before, after []*yaml.Node, items []string) bool {
	return len(after) >= len(items) && slices.EqualFunc(after[:len(items)], items, isString) &&
		slices.EqualFunc(before, after[len(items):], p.same)
}

func isString(node *yaml.Node, text string) bool {
	return node.ShortTag() == "!!str" && node.Value == text
}
