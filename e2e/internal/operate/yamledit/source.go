package yamledit

import (
	"regexp"
	"sort"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"argohealth/e2e/internal/base/yamlnode"
)

// source maps the parser's positions, which only say where a node starts, to byte ranges.
type source struct {
	text string
	// starts holds the offset of each line, and then len(text).
	starts  []int
	newline string
}

// lineBreaks are what the parser counts as the end of a line.
const lineBreaks = "\n\r\u0085\u2028\u2029"

func newSource(text string) source {
	s := source{text: text, starts: []int{0}, newline: "\n"}
	for i, r := range text {
		if r >= ' ' && r < utf8.RuneSelf || !strings.ContainsRune(lineBreaks, r) ||
			strings.HasPrefix(text[i:], "\r\n") {
			continue
		}
		if next := i + utf8.RuneLen(r); next < len(text) {
			s.starts = append(s.starts, next)
		}
	}
	s.starts = append(s.starts, len(text))
	if first := s.line(0); strings.HasSuffix(first, "\r\n") {
		s.newline = "\r\n"
	} else if strings.HasSuffix(first, "\r") {
		s.newline = "\r"
	}
	return s
}

func (s source) lineCount() int { return len(s.starts) - 1 }

// lineStart returns the offset of line n, counted from 0, or the end of the text.
func (s source) lineStart(n int) int { return s.starts[min(n, s.lineCount())] }

func (s source) line(n int) string { return s.text[s.lineStart(n):s.lineStart(n+1)] }

func (s source) lineOf(offset int) int {
	return min(sort.SearchInts(s.starts, offset+1), s.lineCount()) - 1
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func isBlank(line string) bool { return strings.Trim(line, " \t"+lineBreaks) == "" }

func isComment(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " \t"), "#") }

// position returns where node starts, its anchor and tag included.
func (s source) position(node *yaml.Node) int {
	offset := s.lineStart(node.Line - 1)
	for range node.Column - 1 {
		_, size := utf8.DecodeRuneInString(s.text[offset:])
		offset += size
	}
	return offset
}

var (
	properties   = regexp.MustCompile(`^(?:[&!][^\s,\[\]{}]*(?:\s+#.*)*\s*)*`)
	doubleQuoted = regexp.MustCompile(`^"(?s:[^"\\]|\\.)*"`)
	singleQuoted = regexp.MustCompile(`^'(?:[^']|'')*'`)
	blockHeader  = regexp.MustCompile(`^[|>][-+1-9]*`)
	colon        = regexp.MustCompile(`^\s*:`)
	emptyMapping = regexp.MustCompile(`^\{\s*\}`)
)

// start returns where the content of node starts.
func (s source) start(node *yaml.Node) int {
	offset := s.position(node)
	prefix := properties.FindString(s.text[offset:])
	if node.Kind == yaml.ScalarNode && node.Value == "" && node.Style&^yaml.TaggedStyle == 0 {
		prefix = strings.TrimRight(prefix, " \t"+lineBreaks)
	}
	return offset + len(prefix)
}

// token returns the range of an alias, an empty flow mapping or a scalar; of a block scalar, the range of its header.
func (s source) token(node *yaml.Node) (start, end int) {
	start = s.start(node)
	rest := s.text[start:]
	switch {
	case node.Kind == yaml.AliasNode:
		return start, min(start+len("*")+len(node.Value), len(s.text))
	case node.Kind == yaml.MappingNode:
		return start, start + len(emptyMapping.FindString(rest))
	case node.Style&yaml.DoubleQuotedStyle != 0:
		return start, start + len(doubleQuoted.FindString(rest))
	case node.Style&yaml.SingleQuotedStyle != 0:
		return start, start + len(singleQuoted.FindString(rest))
	case isBlockScalar(node):
		return start, start + len(blockHeader.FindString(rest))
	}
	// A plain scalar is its words, however they were folded.
	end = start
	for word := range strings.FieldsSeq(node.Value) {
		if at := strings.Index(s.text[end:], word); at >= 0 {
			end += at + len(word)
		}
	}
	return start, end
}

// body returns the first line of a block scalar's content, the line after its last non-blank one, and its indentation.
func (s source) body(node *yaml.Node) (first, end, indent int) {
	first = s.lineOf(s.start(node)) + 1
	text := first
	for text < s.lineCount() && isBlank(s.line(text)) {
		text++
	}
	for line := range strings.Lines(node.Value) {
		if !isBlank(line) {
			indent = indentOf(s.line(text)) - indentOf(line)
			return first, s.skipIndented(first, indent), indent
		}
	}
	return first, first, 0
}

// skipIndented returns the line after the last non-blank one in the run, from first on, that is indented by at least
// indent.
func (s source) skipIndented(first, indent int) int {
	end := first
	for n := first; n < s.lineCount(); n++ {
		if isBlank(s.line(n)) {
			continue
		}
		if indentOf(s.line(n)) < indent {
			break
		}
		end = n + 1
	}
	return end
}

// lineAfter returns the line that follows a block mapping, and the comments indented below its last key.
func (s source) lineAfter(mapping *yaml.Node) int {
	indent := mapping.Content[0].Column - 1
	last := mapping
	for len(last.Content) > 0 {
		last = last.Content[len(last.Content)-1]
	}
	_, end := s.token(last)
	line := s.lineOf(end) + 1
	// The closing bracket of a flow collection, and a comment at the margin, can stand left of what they belong to.
	for n := line; n < s.lineCount(); n++ {
		text := s.line(n)
		switch {
		case isBlank(text), isComment(text) && indentOf(text) <= indent:
		case indentOf(text) > indent, strings.ContainsAny(text[indentOf(text):][:1], "]}"):
			line = n + 1
		default:
			return line
		}
	}
	return line
}

// written returns the entry that counts, as it stands in the mapping's own text.
func written(mapping *yaml.Node, key string) (yamlnode.Entry, bool) {
	for i := len(mapping.Content) - 2; i >= 0; i -= 2 {
		if yamlnode.Resolve(mapping.Content[i]).Value == key {
			return yamlnode.Entry{Key: mapping.Content[i], Value: mapping.Content[i+1]}, true
		}
	}
	return yamlnode.Entry{}, false
}

func isFlow(node *yaml.Node) bool { return node.Style&yaml.FlowStyle != 0 }

func isBlockScalar(node *yaml.Node) bool {
	return node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
}
