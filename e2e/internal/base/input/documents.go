package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/base/yamlnode"
)

const (
	// MaxDepth limits how deep mappings and sequences nest, with aliases expanded.
	MaxDepth = 100
	// MaxAliasedValues limits how many values the aliases of one text expand to, all told.
	MaxAliasedValues = 100_000
	// MaxValues limits the keys and values of a file or of one object, each of which takes 200 bytes once it is parsed.
	MaxValues = 800_000
)

// Documents parses YAML or JSON into document nodes, without the empty ones.
// They are safe to walk or decode: bounded in depth and expansion, and free of duplicate keys.
func Documents(name string, text []byte) ([]*yaml.Node, error) {
	documents, err := parseDocuments(spellOutSurrogates(text), limits{})
	if err != nil {
		return nil, unreadable(name, err)
	}
	return documents, nil
}

// LenientDocuments is Documents with repeated keys allowed, as Helm allows them.
func LenientDocuments(name string, text []byte) ([]*yaml.Node, error) {
	documents, err := parseDocuments(spellOutSurrogates(text), limits{duplicatesAllowed: true})
	if err != nil {
		return nil, unreadable(name, err)
	}
	return documents, nil
}

// ReadFixture reads the first document of a file as Argo CD's unit tests do: of duplicate keys, which
// some of Argo's own fixtures have, the last one counts.
func ReadFixture(path string) (*unstructured.Unstructured, error) {
	text, err := Read(path)
	if err != nil {
		return nil, err
	}
	documents, err := parseDocuments(text, limits{duplicatesAllowed: true})
	if err != nil {
		return nil, unreadable(path, err)
	}
	if len(documents) == 0 || documents[0].Content[0].Kind != yaml.MappingNode {
		return nil, unreadable(path, errNoObject)
	}
	fields, err := mappingValue(documents[0].Content[0])
	if err != nil {
		return nil, unreadable(path, err)
	}
	return &unstructured.Unstructured{Object: fields}, nil
}

func parseDocuments(text []byte, bounds limits) ([]*yaml.Node, error) {
	if mostValuesIn(text) > MaxValues {
		return nil, errTooMany
	}
	var documents []*yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		document := new(yaml.Node)
		err := decoder.Decode(document)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err != nil && strings.Contains(err.Error(), "cannot start any token") {
			return nil, fmt.Errorf("%w (a tab in the indentation, or a Markdown fence?)", err)
		}
		if err != nil {
			return nil, err
		}
		root := document.Content[0]
		if root.Kind == yaml.ScalarNode && root.ShortTag() == "!!null" {
			continue
		}
		if err := bounds.check(root, 1, nil); err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
}

var errTooMany = fmt.Errorf("has more than the limit of %d keys and values", MaxValues)

// mostValuesIn counts the marks that can open a key or a value, since the parser cannot be stopped part of the way.
func mostValuesIn(text []byte) (count int) {
	for mark, opens := range map[string]int{
		":": 2, "://": -2, ",": 2, "?": 2, "{": 2, "[": 1, "---": 3,
	} {
		count += opens * bytes.Count(text, []byte(mark))
	}
	for _, space := range []byte(" \t\r\n") {
		count += bytes.Count(text, []byte{'-', space})
	}
	return count
}

type limits struct {
	aliasedValues, aliasedBytes int
	duplicatesAllowed           bool
}

// check follows aliases as a decoder would; via is the alias that led to node, if any.
func (l *limits) check(node *yaml.Node, depth int, via *yaml.Node) error {
	if via != nil {
		l.aliasedValues++
		l.aliasedBytes += len(node.Value)
		if l.aliasedValues > MaxAliasedValues || l.aliasedBytes > MaxBytes {
			return fmt.Errorf("line %d: aliases expand past the limit of %d values or %d MiB",
				via.Line, MaxAliasedValues, MaxBytes>>20)
		}
	}
	switch {
	case node.Kind == yaml.ScalarNode:
		return nil
	case node.Kind == yaml.AliasNode:
		return l.check(node.Alias, depth, node)
	case depth > MaxDepth:
		return fmt.Errorf("line %d: %w", node.Line, errTooDeep)
	case node.Kind == yaml.MappingNode && via == nil:
		if err := l.checkKeys(node); err != nil {
			return err
		}
	}
	for _, child := range node.Content {
		if err := l.check(child, depth+1, via); err != nil {
			return err
		}
	}
	return nil
}

var errTooDeep = fmt.Errorf("nested deeper than the limit of %d levels", MaxDepth)

func (l *limits) checkKeys(mapping *yaml.Node) error {
	lines := make(map[string]int, len(mapping.Content)/2)
	for i := 0; i < len(mapping.Content); i += 2 {
		key := yamlnode.Resolve(mapping.Content[i])
		if key.Kind != yaml.ScalarNode {
			return fmt.Errorf("line %d: a key must be text, not a mapping or a list (an unrendered template?)",
				key.Line)
		}
		if first, seen := lines[key.Value]; seen && !l.duplicatesAllowed {
			return fmt.Errorf("line %d: duplicate key %q, first at line %d", mapping.Content[i].Line, key.Value, first)
		}
		lines[key.Value] = mapping.Content[i].Line
	}
	return nil
}
