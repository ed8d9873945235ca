package scenario

import "argohealth/e2e/internal/base/input"

// DecodeFragments returns each YAML document of a file's text, as kubectl would read it. The file may be a Secret.
func DecodeFragments(file string, text []byte) ([]Fragment, error) {
	documents, err := input.ConfidentialDocuments(file, text)
	if err != nil {
		return nil, err
	}
	fragments := make([]Fragment, len(documents))
	for i, document := range documents {
		if fragments[i], err = input.Mapping(file, document); err != nil {
			return nil, err
		}
	}
	return fragments, nil
}
