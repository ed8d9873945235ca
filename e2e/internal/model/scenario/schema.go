package scenario

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"argohealth/scenarios"
)

// mistake is a fault at one place in a scenario file.
type mistake struct {
	path []string
	text string
}

func (m *mistake) Error() string { return m.text }

var compiledSchema = sync.OnceValues(func() (*jsonschema.Schema, error) {
	const url = "urn:argohealth:scenario"
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(scenarios.Schema))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(url, document); err != nil {
		return nil, err
	}
	return compiler.Compile(url)
})

// checkSchema applies the schema that editors use, so that the two never disagree.
func checkSchema(encoded io.Reader) error {
	schema, err := compiledSchema()
	if err != nil {
		return err
	}
	instance, err := jsonschema.UnmarshalJSON(encoded)
	if err != nil {
		return err
	}
	err = schema.Validate(instance)
	violation, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return err
	}
	for len(violation.Causes) > 0 {
		// A misspelt field is also a missing one; the misspelling is the useful half.
		violation = violation.Causes[max(0, slices.IndexFunc(violation.Causes, isUnknownField))]
	}
	path := violation.InstanceLocation
	if unknown, ok := violation.ErrorKind.(*kind.AdditionalProperties); ok {
		field := slices.Min(unknown.Properties)
		return &mistake{append(path, field), "unknown field " + strconv.Quote(field)}
	}
	text := violation.ErrorKind.LocalizedString(message.NewPrinter(language.English))
	if len(path) > 0 {
		text = path[len(path)-1] + ": " + text
	}
	return &mistake{path, strings.TrimSpace(text)}
}

func isUnknownField(violation *jsonschema.ValidationError) bool {
	_, ok := violation.ErrorKind.(*kind.AdditionalProperties)
	return ok
}

// lineOf follows path as far as the document goes.
func lineOf(document *yaml.Node, path []string) int {
	node := document.Content[0]
	line := node.Line
	for _, name := range path {
		parent := node
		for i, child := range parent.Content {
			if parent.Kind == yaml.SequenceNode && strconv.Itoa(i) == name {
				node, line = child, child.Line
			}
			if parent.Kind == yaml.MappingNode && i%2 == 0 && child.Value == name {
				node, line = parent.Content[i+1], child.Line
			}
		}
	}
	return line
}
