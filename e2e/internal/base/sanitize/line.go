// Package sanitize makes other people's text safe to show: free of terminal escapes, and of their secrets.
package sanitize

import (
	"strconv"
	"strings"
	"unicode"
)

// Line makes one harmless line of text that came from a Pod or a file: line breaks,
// terminal escapes and whatever XML cannot hold are spelt out, as in a Go string.
func Line(text string) string {
	var line strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			line.WriteRune(r)
		} else {
			line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return line.String()
}

// Text is Line for each line of a text.
func Text(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\t", "    "), "\n")
	for i, line := range lines {
		lines[i] = Line(line)
	}
	return strings.Join(lines, "\n")
}

// Strings returns a copy of decoded JSON in which each string has gone through change.
func Strings(value any, change func(string) string) any {
	switch value := value.(type) {
	case map[string]any:
		changed := make(map[string]any, len(value))
		for key, child := range value {
			changed[key] = Strings(child, change)
		}
		return changed
	case []any:
		changed := make([]any, len(value))
		for i, child := range value {
			changed[i] = Strings(child, change)
		}
		return changed
	case string:
		return change(value)
	}
	return value
}
