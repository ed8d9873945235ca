// Package yamledit sets strings in a YAML or JSON file and leaves every other byte as it was.
// Encoders lose blank lines, indentation and quoting, so it splices text at the parser's
// positions, and then parses the result to prove that nothing else changed.
package yamledit

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/yamlnode"
)

// ErrEntangled means that the keys cannot be set without changing something else.
var ErrEntangled = errors.New(
	"the keys cannot be set without changing other values, as when an anchor shares them with another place")

// layout is one way to write the same change.
type layout struct {
	// beforeLast puts new keys above the last one: a block scalar that ends the file can take in what follows it.
	beforeLast bool
	// quoted writes no block scalar, which can take in the comments below it.
	quoted bool
}

// Set returns text, which was parsed into documents, with values set in the mapping at path below the mapping root.
// Missing parts of path are created. Keys must need no quoting.
func Set(
	text string, documents []*yaml.Node, root *yaml.Node, path []string, values map[string]string,
) (string, error) {
	if len(values) == 0 {
		return text, nil
	}
	return change{children: changesAt(path, values)}.make(text, documents, root)
}

// Prepend is Set for the list under a key of root, which gets more items at its front.
func Prepend(text string, documents []*yaml.Node, root *yaml.Node, key string, items []string) (string, error) {
	return change{children: []change{{key: key, items: items}}}.make(text, documents, root)
}

// Replace is Set for one scalar, wherever it is.
func Replace(text string, documents []*yaml.Node, scalar *yaml.Node, value string) (string, error) {
	parent, index := parentOf(&yaml.Node{Content: documents}, scalar)
	switch {
	case yamlnode.IsMapping(parent):
		return Set(text, documents, parent, nil, map[string]string{parent.Content[index-1].Value: value})
	case parent == nil || scalar.Anchor != "":
		return "", ErrEntangled
	}
	return edit(text, documents, proof{item: scalar, text: value}, func(e *editor) {
		if entry := (yamlnode.Entry{Key: parent, Value: scalar}); isFlow(parent) {
			e.flowEntry(entry, change{text: value})
		} else {
			e.blockEntry(entry, change{text: value})
		}
	})
}

func parentOf(node, child *yaml.Node) (*yaml.Node, int) {
	for i, candidate := range node.Content {
		if candidate == child {
			return node, i
		}
		if parent, index := parentOf(candidate, child); parent != nil {
			return parent, index
		}
	}
	return nil, 0
}

func (c change) make(text string, documents []*yaml.Node, root *yaml.Node) (string, error) {
	return edit(text, documents, proof{root: root, changes: c.children}, func(e *editor) {
		e.mapping(root, c.children)
	})
}

func edit(text string, documents []*yaml.Node, p proof, splice func(*editor)) (string, error) {
	source := newSource(text)
	for _, layout := range []layout{{}, {beforeLast: true}, {quoted: true}, {beforeLast: true, quoted: true}} {
		e := editor{source: source, layout: layout, step: 2}
		splice(&e)
		edited := e.apply()
		after, err := input.LenientDocuments("", []byte(edited))
		if err == nil && slices.EqualFunc(documents, after, p.same) {
			return edited, nil
		}
	}
	return "", ErrEntangled
}

type splice struct {
	start, end int
	text       string
}

type editor struct {
	source
	layout
	// step is the file's own unit of indentation.
	step    int
	splices []splice
}

func (e *editor) replace(start, end int, text string) {
	e.splices = append(e.splices, splice{start, end, strings.ReplaceAll(text, "\n", e.newline)})
}

// replaceLines replaces the lines from first up to end by whole lines.
func (e *editor) replaceLines(first, end int, lines string) {
	if first == end && lines == "" {
		return
	}
	start := e.lineStart(first)
	if start == len(e.text) && strings.TrimRight(e.text, lineBreaks) == e.text {
		lines = "\n" + lines
	}
	e.replace(start, e.lineStart(end), lines)
}

func (e *editor) apply() string {
	slices.SortStableFunc(e.splices, func(a, b splice) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for _, s := range e.splices {
		out.WriteString(e.text[done:max(done, s.start)])
		out.WriteString(s.text)
		done = max(done, s.end)
	}
	out.WriteString(e.text[done:])
	return out.String()
}

func (e *editor) mapping(mapping *yaml.Node, changes []change) {
	var added []change
	for _, c := range changes {
		entry, exists := written(mapping, c.key)
		switch {
		case !exists:
			added = append(added, c)
		case c.children != nil && entry.Value.Kind == yaml.MappingNode &&
			(len(entry.Value.Content) > 0 || !e.isBareBraces(entry.Value)):
			if !isFlow(entry.Value) {
				e.step = min(max(entry.Value.Content[0].Column-entry.Key.Column, 1), 9)
			}
			e.mapping(entry.Value, c.children)
		case c.items != nil && entry.Value.Kind == yaml.SequenceNode:
			e.prepend(entry.Value, c.items)
		case isFlow(mapping):
			e.flowEntry(entry, c)
		default:
			e.blockEntry(entry, c)
		}
	}
	switch {
	case len(added) == 0:
	case isFlow(mapping):
		e.addToFlow(mapping, added)
	default:
		e.addToBlock(mapping, added)
	}
}

func (e *editor) isBareBraces(mapping *yaml.Node) bool {
	start, end := e.token(mapping)
	return start < end
}

// spaceBefore returns the space that a value needs where there was none before.
func (e *editor) spaceBefore(offset int) string {
	if strings.ContainsAny(e.text[offset-1:offset], " \t\r\n") {
		return ""
	}
	return " "
}

// flowEntry replaces the value of an entry in a flow mapping, where an empty one may even lack its colon.
func (e *editor) flowEntry(entry yamlnode.Entry, c change) {
	start, end := e.token(entry.Value)
	if start < end {
		e.replace(start, end, e.spaceBefore(start)+flowValue(c))
		return
	}
	_, start = e.token(entry.Key)
	e.replace(start, start+len(colon.FindString(e.text[start:])), ": "+flowValue(c))
}

// blockEntry replaces the value of an entry in a block mapping, keeping any comment after it.
func (e *editor) blockEntry(entry yamlnode.Entry, c change) {
	if entry.Value.Style&yaml.LiteralStyle != 0 && !e.quoted && e.editLiteral(entry.Value, c.text) {
		return
	}
	indent := entry.Key.Column - 1
	header, body := e.blockValue(c, indent)
	if c.children != nil && entry.Value.Kind == yaml.AliasNode && !yamlnode.IsNull(entry.Value.Alias) {
		body = indentLines("<<: *"+entry.Value.Value, indent+e.step) + body
	}
	start, end := e.token(entry.Value)
	first := e.lineOf(end) + 1
	last := first
	if isBlockScalar(entry.Value) {
		first, last, _ = e.body(entry.Value)
	}
	if header == "" {
		start = len(strings.TrimRight(e.text[:start], " \t"))
	} else {
		header = e.spaceBefore(start) + header
	}
	e.replace(start, end, header)
	e.replaceLines(first, last, body)
}

// editLiteral rewrites only the lines of a literal scalar that differ. It declines when the end of the text
// changes, because the scalar's header describes that.
func (e *editor) editLiteral(node *yaml.Node, text string) bool {
	before, after := slices.Collect(strings.Lines(node.Value)), slices.Collect(strings.Lines(text))
	tail := 0
	for tail < min(len(before), len(after)) && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	head := 0
	for head < min(len(before), len(after))-tail && before[head] == after[head] {
		head++
	}
	lines := strings.Join(after[head:len(after)-tail], "")
	if isBlank(strings.Join(before[len(before)-tail:], "")) || !fitsLiteral(lines) {
		return false
	}
	first, _, indent := e.body(node)
	e.replaceLines(first+head, first+len(before)-tail, indentLines(lines, max(indent, 0)))
	return true
}

func (e *editor) addToBlock(mapping *yaml.Node, added []change) {
	indent := mapping.Content[0].Column - 1
	line := e.lineAfter(mapping)
	if e.beforeLast {
		line = mapping.Content[len(mapping.Content)-2].Line - 1
		for line > 0 && isComment(e.line(line-1)) && indentOf(e.line(line-1)) == indent {
			line--
		}
	}
	e.replaceLines(line, line, e.blockEntries(added, indent))
}

// addToFlow adds entries at the front, the one place in a flow mapping whose position the parser reports.
func (e *editor) addToFlow(mapping *yaml.Node, added []change) {
	if len(mapping.Content) == 0 {
		inside := min(e.start(mapping)+len("{"), len(e.text))
		e.replace(inside, inside, flowEntries(added, " "))
		return
	}
	first := e.position(mapping.Content[0])
	space := " "
	if margin := e.text[e.lineStart(e.lineOf(first)):first]; isBlank(margin) {
		space = "\n" + margin
	}
	e.replace(first, first, flowEntries(added, space)+","+space)
}

func (e *editor) prepend(list *yaml.Node, items []string) {
	if !isFlow(list) {
		e.replaceLines(list.Line-1, list.Line-1, e.blockItems(items, list.Column-1))
		return
	}
	inside, text := min(e.start(list)+len("["), len(e.text)), flowItems(items)
	if len(list.Content) > 0 {
		text += ", "
	}
	e.replace(inside, inside, text)
}
