package merge

import (
	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/operate/yamledit"
)

// Values returns our settings alone, as values for the Argo CD Helm chart.
func Values(opts argocm.Options) ([]byte, error) {
	data, err := argocm.Data(opts)
	if err != nil {
		return nil, err
	}
	// The YAML encoder writes a script that starts with a tab in a way that no parser reads.
	const empty = "configs:\n"
	documents, err := input.Documents("values", []byte(empty))
	if err != nil {
		return nil, err
	}
	values, err := yamledit.Set(empty, documents, documents[0].Content[0], []string{"configs", "cm"}, data)
	return []byte(values), err
}
