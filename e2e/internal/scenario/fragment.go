package scenario

import (
	"encoding/json"

	"go.yaml.in/yaml/v3"
	kubejson "k8s.io/apimachinery/pkg/util/json"

	"argohealth/e2e/internal/exit"
	"argohealth/e2e/internal/input"
)

// DecodeFragments returns each YAML document of a file's text, with the value types of a Kubernetes object.
func DecodeFragments(file string, text []byte) ([]Fragment, error) {
	documents, err := input.Documents(file, text)
	if err != nil {
		return nil, err
	}
	fragments := make([]Fragment, len(documents))
	for i, document := range documents {
		encoded, err := toJSON(file, document)
		if err != nil {
			return nil, err
		}
		if err := kubejson.Unmarshal(encoded, &fragments[i]); err != nil {
			return nil, exit.BadInputf("%s: %w", file, err)
		}
	}
	return fragments, nil
}

// toJSON keeps the document's values out of its errors, because the file may be a Secret.
func toJSON(file string, document *yaml.Node) ([]byte, error) {
	line := document.Content[0].Line
	var plain map[string]any
	if err := document.Decode(&plain); err != nil {
		return nil, exit.BadInputf("%s:%d: the document is not a mapping of plain values", file, line)
	}
	encoded, err := json.Marshal(plain)
	if err != nil {
		return nil, exit.BadInputf("%s:%d: the document has a key that is not a string, or a number that JSON lacks; quote it", file, line)
	}
	return encoded, nil
}
