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
