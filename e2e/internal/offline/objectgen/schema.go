package objectgen

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// Schema says which fields a kind has.
type Schema = apiextensionsv1.JSONSchemaProps

// alwaysSet are the fields of Kubernetes' own kinds that may be left out of a manifest, and that the API server fills.
var alwaysSet = []string{"phase", "restartPolicy", "replicas", "type", "containers", "strategy"}

// phases are the values of the Go types that health checks go by.
var phases = map[string][]string{
	"PodPhase":                   {"Pending", "Running", "Succeeded", "Failed", "Unknown"},
	"PersistentVolumeClaimPhase": {"Pending", "Bound", "Lost"},
	"PersistentVolumePhase":      {"Pending", "Available", "Bound", "Released", "Failed"},
	"NamespacePhase":             {"Active", "Terminating"},
}

// SchemaOf returns the schema of one of Kubernetes' Go types. Required are the fields that are always served.
func SchemaOf(t reflect.Type) *Schema {
	switch t.Name() {
	case "Time", "MicroTime":
		return &Schema{Type: "string", Format: "date-time"}
	case "Quantity", "IntOrString", "Duration":
		return &Schema{XIntOrString: true}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return SchemaOf(t.Elem())
	case reflect.String:
		text := &Schema{Type: "string"}
		for _, phase := range phases[t.Name()] {
			text.Enum = append(text.Enum, apiextensionsv1.JSON{Raw: []byte(strconv.Quote(phase))})
		}
		return text
	case reflect.Bool:
		return &Schema{Type: "boolean"}
	case reflect.Slice:
		return &Schema{Type: "array", Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: SchemaOf(t.Elem())}}
	case reflect.Map:
		values := &apiextensionsv1.JSONSchemaPropsOrBool{Schema: SchemaOf(t.Elem())}
		return &Schema{Type: "object", AdditionalProperties: values}
	case reflect.Struct:
		object := &Schema{Type: "object", Properties: map[string]Schema{}}
		addFields(object, t, strings.HasSuffix(t.Name(), "Status"))
		return object
	}
	return &Schema{Type: "integer"}
}

func addFields(object *Schema, t reflect.Type, isStatus bool) {
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" && field.Anonymous {
			addFields(object, field.Type, isStatus)
		}
		if name == "" || name == "-" {
			continue
		}
		object.Properties[name] = *SchemaOf(field.Type)
		isStruct := field.Type.Kind() == reflect.Struct && object.Properties[name].Type == "object"
		if isStruct || !strings.Contains(options, "omitempty") ||
			slices.Contains(alwaysSet, name) && (!isStatus || name == "phase") {
			object.Required = append(object.Required, name)
		}
	}
}

// child returns the schema of a field, or nil if it says nothing about that.
func child(of *Schema, key string) *Schema {
	switch {
	case of == nil:
	case key == "" && of.Items != nil:
		return of.Items.Schema
	case of.AdditionalProperties != nil:
		return of.AdditionalProperties.Schema
	case key != "":
		if property, has := of.Properties[key]; has {
			return &property
		}
	}
	return nil
}
