package input

import (
	"bytes"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"argohealth/e2e/internal/base/exit"
)

var (
	unknownAnchor = regexp.MustCompile(`unknown anchor '(.*)' referenced`)
	// quotedText is how the parser and our own checks repeat a file's words. A single sign, as in ':', is the parser's
	// own.
	quotedText = regexp.MustCompile(` ?("(?:[^"\\]|\\.)*"|'[\w-]{2,}')`)
)

// ConfidentialDocuments is Documents for a file that may hold passwords. Its errors give the place and the cause, never
// the text.
func ConfidentialDocuments(name string, text []byte) ([]*yaml.Node, error) {
	documents, err := parseDocuments(spellOutSurrogates(text), limits{})
	if err == nil {
		for _, document := range documents {
			if node := swallowedValue(document); node != nil {
				return nil, exit.BadInputf(
					"%s:%d: YAML takes a value that starts with ! or & for markup; quote this value", name, node.Line)
			}
		}
		return documents, nil
	}
	if anchor := unknownAnchor.FindStringSubmatch(err.Error()); anchor != nil {
		at := regexp.MustCompile(`(?m)^[^#\n]*\*` + regexp.QuoteMeta(anchor[1])).FindIndex(text)
		if at == nil {
			at = []int{0, max(0, bytes.Index(text, []byte("*"+anchor[1])))}
		}
		line := bytes.Count(text[:at[1]], []byte("\n")) + 1
		return nil, exit.BadInputf("%s:%d: YAML takes a value that starts with * for an alias; quote this value",
			name, line)
	}
	return nil, exit.BadInputf("%s: %s; if it is in a value, quote this value",
		name, quotedText.ReplaceAllString(err.Error(), ""))
}

// swallowedValue finds a scalar that was meant as text, and was read as a tag or an anchor with nothing after it.
func swallowedValue(node *yaml.Node) *yaml.Node {
	isOwnTag := node.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(node.Tag, "!!")
	if node.Kind == yaml.ScalarNode && (isOwnTag || node.Anchor != "" && node.Value == "" && node.Style == 0) {
		return node
	}
	for _, child := range node.Content {
		if found := swallowedValue(child); found != nil {
			return found
		}
	}
	return nil
}
