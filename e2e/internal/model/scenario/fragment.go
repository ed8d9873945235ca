package scenario

import (
	"go.yaml.in/yaml/v3"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
)

// DecodeFragments returns each YAML document of a file's text, as kubectl would read it. The file may be a Secret.
func DecodeFragments(file string, text []byte) ([]Fragment, error) {
	documents, err := input.ConfidentialDocuments(file, text)
	if err != nil {
		return nil, err
	}
	fragments := make([]Fragment, len(documents))
	for i, document := range documents {
		if fragments[i], err = decodeFragment(file, document); err != nil {
			return nil, err
		}
	}
	return fragments, nil
}

// decodeFragment keeps the document's values out of its error, because the file may be a Secret.
func decodeFragment(file string, document *yaml.Node) (Fragment, error) {
	value, err := input.Value(document)
	fields, isMapping := value.(map[string]any)
	if err != nil || !isMapping {
		return nil, exit.BadInputf("%s:%d: the document is not a mapping of plain values",
			file, document.Content[0].Line)
	}
	return fields, nil
}
