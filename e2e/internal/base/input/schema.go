package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"argohealth/e2e/internal/base/exit"
)

// Schema reads one of our own file formats with the JSON Schema that editors use, so that the two never disagree.
type Schema struct {
	noun     string
	compiled func() (*jsonschema.Schema, error)
}

// NewSchema takes what a file holds, as a noun, and its JSON Schema.
func NewSchema(noun string, text []byte) Schema {
	return Schema{noun, sync.OnceValues(func() (*jsonschema.Schema, error) {
		url, compiler := "urn:argohealth:"+noun, jsonschema.NewCompiler()
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
		if err == nil {
			err = compiler.AddResource(url, document)
		}
		if err != nil {
			return nil, err
		}
		return compiler.Compile(url)
	})}
}

// Decode reads the one document in a file's text. The function that it returns gives the line of a field.
func (s Schema) Decode(file string, text []byte, into any) (func(path ...string) int, error) {
	documents, err := Documents(file, text)
	if err != nil {
		return nil, err
	}
	if len(documents) != 1 {
		return nil, exit.BadInputf("%s: holds %d YAML documents; a file holds one %s", file, len(documents), s.noun)
	}
	line := func(path ...string) int { return lineOf(documents[0], path) }
	fields, err := Mapping(file, documents[0])
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(fields)
	if err == nil {
		err = s.validate(encoded)
	}
	if violation, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		path, cause := explain(violation)
		return nil, exit.BadInputf("%s:%d: %s", file, line(path...), cause)
	}
	if err == nil {
		err = json.Unmarshal(encoded, into)
	}
	if err != nil {
		return nil, exit.BadInputf("%s: %w", file, err)
	}
	return line, nil
}

// Mapping keeps the document's values out of its error, because the file may be a Secret.
func Mapping(file string, document *yaml.Node) (map[string]any, error) {
	value, err := Value(document)
	fields, isMapping := value.(map[string]any)
	if err != nil || !isMapping {
		return nil, exit.BadInputf("%s:%d: the document is not a mapping of plain values",
			file, document.Content[0].Line)
	}
	return fields, nil
}

func (s Schema) validate(encoded []byte) error {
	schema, err := s.compiled()
	if err != nil {
		return err
	}
	instance, err := jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	return schema.Validate(instance)
}

func explain(violation *jsonschema.ValidationError) (path []string, cause string) {
	for len(violation.Causes) > 0 {
		// A misspelt field is also a missing one; the misspelling is the useful half.
		violation = violation.Causes[max(0, slices.IndexFunc(violation.Causes, isUnknownField))]
	}
	path = violation.InstanceLocation
	if unknown, ok := violation.ErrorKind.(*kind.AdditionalProperties); ok {
		field := slices.Min(unknown.Properties)
		return append(path, field), "unknown field " + strconv.Quote(field)
	}
	cause = violation.ErrorKind.LocalizedString(message.NewPrinter(language.English))
	if _, ok := violation.ErrorKind.(*kind.OneOf); ok {
		cause = "takes exactly one of its fields"
	}
	if len(path) > 0 {
		cause = path[len(path)-1] + ": " + cause
	}
	return path, strings.TrimSpace(cause)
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
