package yamledit

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// change is what one key is set to: a string, further keys, or more items in a list.
type change struct {
	key      string
	text     string
	children []change
	items    []string
}

func changesAt(path []string, values map[string]string) []change {
	if len(path) > 0 {
		return []change{{key: path[0], children: changesAt(path[1:], values)}}
	}
	var changes []change
	for _, key := range slices.Sorted(maps.Keys(values)) {
		changes = append(changes, change{key: key, text: values[key]})
	}
	return changes
}

// quote writes text so that JSON and YAML both read it back. encoding/json leaves control characters that YAML forbids.
func quote(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case unicode.IsPrint(r) || utf16.RuneLen(r) > 1:
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, `\u%04x`, r)
		}
	}
	return out.String() + `"`
}

// fitsLiteral reports whether the lines of text can stand as they are in a block scalar.
func fitsLiteral(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsGraphic(r) })
}

func indentLines(text string, indent int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			out.WriteString(strings.Repeat(" ", indent))
		}
		out.WriteString(strings.TrimSuffix(line, "\n") + "\n")
	}
	return out.String()
}

// blockValue renders the value of a key that is indented by indent: what follows the colon, and the lines below.
func (e *editor) blockValue(c change, indent int) (header, body string) {
	if c.children != nil {
		return "", e.blockEntries(c.children, indent+e.step)
	}
	if c.items != nil {
		return "", e.blockItems(c.items, indent+e.step)
	}
	if e.quoted || !strings.Contains(c.text, "\n") || isBlank(c.text) || !fitsLiteral(c.text) {
		return quote(c.text), ""
	}
	header = "|"
	if strings.ContainsAny(c.text[:1], " \t\n") {
		header += fmt.Sprint(e.step)
	}
	if !strings.HasSuffix(c.text, "\n") {
		header += "-"
	} else if strings.HasSuffix(c.text, "\n\n") {
		header += "+"
	}
	return header, indentLines(c.text, indent+e.step)
}

func (e *editor) blockEntries(changes []change, indent int) string {
	var out strings.Builder
	for _, c := range changes {
		header, body := e.blockValue(c, indent)
		out.WriteString(strings.Repeat(" ", indent) + strings.TrimSpace(c.key+": "+header) + "\n" + body)
	}
	return out.String()
}

func (e *editor) blockItems(items []string, indent int) string {
	var out strings.Builder
	for _, item := range items {
		header, body := e.blockValue(change{text: item}, indent)
		out.WriteString(strings.Repeat(" ", indent) + "- " + header + "\n" + body)
	}
	return out.String()
}

func flowItems(items []string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = quote(item)
	}
	return strings.Join(quoted, ", ")
}

func flowValue(c change) string {
	if c.items != nil {
		return "[" + flowItems(c.items) + "]"
	}
	if c.children == nil {
		return quote(c.text)
	}
	return "{" + flowEntries(c.children, " ") + "}"
}

func flowEntries(changes []change, space string) string {
	entries := make([]string, len(changes))
	for i, c := range changes {
		entries[i] = quote(c.key) + ": " + flowValue(c)
	}
	return strings.Join(entries, ","+space)
}
