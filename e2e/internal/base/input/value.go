package input

import (
	"fmt"

	"go.yaml.in/yaml/v3"

	"argohealth/e2e/internal/base/yamlnode"
)

// Kubernetes reads YAML 1.1, in which these are booleans too.
var oldBooleans = map[string]bool{
	"y": true, "Y": true, "yes": true, "Yes": true, "YES": true, "on": true, "On": true, "ON": true,
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false,
}

// Value returns what kubectl would read from a node of Documents, in the types of an unstructured object.
func Value(node *yaml.Node) (any, error) {
	switch node.Kind {
	case yaml.DocumentNode:
		return Value(node.Content[0])
	case yaml.AliasNode:
		return Value(node.Alias)
	case yaml.MappingNode:
		return mappingValue(node)
	case yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, child := range node.Content {
			var err error
			if items[i], err = Value(child); err != nil {
				return nil, err
			}
		}
		return items, nil
	default:
		return scalarValue(node)
	}
}

func mappingValue(node *yaml.Node) (map[string]any, error) {
	fields := make(map[string]any, len(node.Content)/2)
	for i := 0; i < len(node.Content); i += 2 {
		key := yamlnode.Resolve(node.Content[i])
		value, err := Value(node.Content[i+1])
		if err != nil {
			return nil, err
		}
		if key.Tag != "!!merge" {
			fields[key.Value] = value
			continue
		}
		sources, several := value.([]any)
		if !several {
			sources = []any{value}
		}
		for _, source := range sources {
			inherited, ok := source.(map[string]any)
			if !ok {
				return nil, fmt.Errorf("line %d: << can merge only mappings", key.Line)
			}
			for name, value := range inherited {
				if _, own := fields[name]; !own {
					fields[name] = value
				}
			}
		}
	}
	return fields, nil
}

func scalarValue(node *yaml.Node) (any, error) {
	if truth, ok := oldBooleans[node.Value]; ok && node.Style == 0 {
		return truth, nil
	}
	if node.Tag == "!!str" || node.Tag == "!!timestamp" {
		return node.Value, nil
	}
	var value any
	if err := node.Decode(&value); err != nil {
		return nil, fmt.Errorf("line %d: %w", node.Line, err)
	}
	switch number := value.(type) {
	case int:
		return int64(number), nil
	case uint64:
		return float64(number), nil
	}
	return value, nil
}
