package configfile

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/model/finding"
)

// Text is the content of a file, or of a string in another Text.
type Text struct {
	File    string
	Content string
	// Outer has this text in the scalar Node, after Prefix. It is nil for a file.
	Outer  *Text
	Node   *yaml.Node
	Prefix string
	// Documents are set once the text has been read as YAML.
	Documents []*yaml.Node

	lines []string
}

func (t *Text) inner(node *yaml.Node) *Text {
	return &Text{File: t.File, Content: node.Value, Outer: t, Node: node}
}

func (t *Text) parse() (err error) {
	t.Documents, err = input.LenientDocuments(t.File, []byte(t.Content))
	return err
}

func (t *Text) at(node *yaml.Node) finding.Position { return t.Position(node.Line) }

// Position returns where a line of the text, counted from 1, is written.
func (t *Text) Position(line int) finding.Position {
	if t.Outer == nil {
		return finding.Position{File: t.File, Line: line}
	}
	return t.Outer.Position(t.outerLine(max(line, 1)))
}

// Line returns a line of the text, counted from 1, or "".
func (t *Text) Line(number int) string {
	if t.lines == nil {
		t.lines = strings.Split(t.Content, "\n")
	}
	if number < 1 || number > len(t.lines) {
		return ""
	}
	return t.lines[number-1]
}

func (t *Text) outerLine(line int) int {
	first := t.Node.Line
	if t.Node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		first++
	}
	if t.Node.Style&yaml.LiteralStyle != 0 {
		return first + line - 1
	}
	// Other styles fold lines, so what precedes the line is counted out: escaped line breaks, or else words.
	count, before := func(text string) int { return len(strings.Fields(text)) }, 0
	for number := 1; number < line; number++ {
		before += count(t.Line(number))
	}
	if t.Node.Style&yaml.DoubleQuotedStyle != 0 {
		count, before = func(text string) int { return strings.Count(text, `\n`) }, line-2
		if strings.Count(t.Outer.Line(first), `"`) > 1 {
			return first
		}
	} else if first == t.Node.Line {
		opening := []rune(t.Outer.Line(first))
		before += count(string(opening[:min(max(t.Node.Column-1, 0), len(opening))]))
	}
	for ; first <= len(t.Outer.lines) || t.Outer.lines == nil; first++ {
		text := strings.TrimSpace(t.Outer.Line(first))
		switch before -= count(text); {
		case before == -1 && strings.HasSuffix(text, `\n\`):
			return first + 1
		case before < 0:
			return first
		}
	}
	return t.Node.Line
}
