// Package objectgen makes objects of any kind for the explorer, with no fixture to start from. The fields and their
// types come from the way in which a script uses them, and from the kind's schema where there is one.
package objectgen

import (
	"cmp"
	"maps"
	"reflect"
	"regexp"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argohealth/e2e/internal/argo/luatrace"
	"argohealth/e2e/internal/offline/explore"
)

// Kind is what the objects are of.
type Kind struct {
	schema.GroupVersionKind
	// Schema is nil for a custom kind whose CRD is not known.
	Schema *Schema
	// Admits says which other kinds would do, as under a wildcard.
	Admits func(schema.GroupKind) bool
}

// Domain is an explore.Domain but for its judge.
type Domain struct {
	kind Kind
	root *field
}

// metadata is what the API server sets on every object that Argo CD manages.
var metadata = sync.OnceValue(func() *Schema {
	meta := SchemaOf(reflect.TypeFor[metav1.ObjectMeta]())
	meta.Required = []string{"name", "namespace", "generation", "creationTimestamp", "uid", "resourceVersion"}
	return meta
})

// NewDomain takes the usage over.
func NewDomain(kind Kind, usage Usage) Domain {
	usage.object.field("metadata").field("name")
	declared := *cmp.Or(kind.Schema, &Schema{})
	declared.Type, declared.Properties = "object", map[string]Schema{}
	if kind.Schema != nil {
		maps.Copy(declared.Properties, kind.Schema.Properties)
	}
	declared.Properties["metadata"] = *metadata()
	for _, name := range []string{"status", "spec"} {
		if usage.Reads(name) && usage.object.field(name).root().scalar < isBool {
			usage.object.field(name).table()
		}
	}
	root := (&builder{literals: usage.literals}).build("", usage.object, &declared)
	root.fields["apiVersion"] = &field{plain: kind.GroupVersion().String(), required: true}
	root.fields["kind"] = &field{plain: kind.Kind, required: true}
	root.fields["metadata"].required = true
	// Up to Argo CD 3.5, no script sees an object that is being deleted.
	delete(root.fields["metadata"].fields, "deletionTimestamp")
	// Few CRDs trouble to require it, and nobody writes an object without one.
	if spec := root.fields["spec"]; spec != nil {
		spec.required = true
	}
	// A team's own spelling of a condition's status is as good as Kubernetes'.
	if status := root.at(ConditionsPath.To(luatrace.Step{}).To(luatrace.Step{Key: "status"})); status != nil &&
		status.allowed != nil && !status.declared {
		for _, spelling := range []string{"true", "false"} {
			if usage.literals[spelling] {
				status.allowed = append(status.allowed, spelling)
			}
		}
	}
	return Domain{kind, root}
}

// The paths that every kind is taken to use in the same way.
var (
	StatusPath     = luatrace.Keys("status")
	ConditionsPath = luatrace.Keys("status", "conditions")
)

// Seeds are a new object, as it is before and after a controller has first seen it, and one that has every field, with
// each value of each enumeration.
func (d Domain) Seeds() []explore.Object {
	bare, full := d.root.example(false).(explore.Object), d.root.example(true).(explore.Object)
	seeds := []explore.Object{bare}
	for _, status := range []any{nil, explore.Object{}, explore.Object{"conditions": []any{}}} {
		seeds = append(seeds, explore.Edited(d, full, explore.Edit{Path: StatusPath, Value: status}))
	}
	seeds = append(seeds, full)
	for _, choice := range d.root.choices(nil) {
		seeds = append(seeds, explore.Edited(d, full, choice))
	}
	return seeds
}

// Served returns an object as an API server would serve it, or nil if it could not be one of the kind.
func (d Domain) Served(object explore.Object) explore.Object {
	served, _ := d.root.served(object)
	meant := unstructured.Unstructured{Object: served.(explore.Object)}
	kind := meant.GroupVersionKind()
	if meant.GetDeletionTimestamp() != nil || kind != d.kind.GroupVersionKind &&
		(!versionName.MatchString(kind.Version) || !kindName.MatchString(kind.Kind) || kind.Group == "" ||
			!d.kind.Admits(kind.GroupKind())) {
		return nil
	}
	return meant.Object
}

var (
	versionName = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`)
	kindName    = regexp.MustCompile(`^[A-Z][A-Za-z0-9]*$`)
)

// Example returns a plain value for a field.
func (d Domain) Example(path luatrace.Path) any {
	if f := d.root.at(path); f != nil {
		return f.example(false)
	}
	if path.String() == "metadata.deletionTimestamp" {
		return nil
	}
	return "example"
}

// Declared reports whether the kind's own schema has a field.
func (d Domain) Declared(path luatrace.Path) bool {
	f := d.root.at(path)
	return f != nil && f.declared && path[0].Key != "metadata"
}

// Pruned reports whether the kind's schema has no place for a field.
func (d Domain) Pruned(path luatrace.Path) bool {
	f := d.root.at(path)
	return f != nil && f.pruned && path[0].Key != "metadata"
}

// Enumerated reports whether each value that a field is given here is one that it has in earnest.
func (d Domain) Enumerated(path luatrace.Path) bool {
	f := d.root.at(path)
	return f != nil && f.allowed != nil
}

// Guessed reports whether a field's type rests on the script alone.
func (d Domain) Guessed(path luatrace.Path) bool {
	f := d.root.at(path)
	return f == nil || !f.declared && f.allowed == nil && len(path) > 1 && path[len(path)-1].Key != transitionTime
}

// Has reports whether a schema has the field at a path of keys, in which "" stands for an item of a list.
func Has(of *Schema, keys ...string) bool {
	for _, key := range keys {
		of = child(of, key)
	}
	return of != nil
}

// Essential reports whether a field is always served.
func (d Domain) Essential(path luatrace.Path) bool {
	f := d.root.at(path)
	return f != nil && (f.required || f.usual)
}

// Valid adds nothing to Served.
func (Domain) Valid(explore.Object) bool { return true }

// Implied knows of no field that comes with another.
func (Domain) Implied(explore.Object, explore.Edit) []explore.Edit { return nil }

// Variations are none: without a right answer to compare with, only what the script looks at matters.
func (Domain) Variations() [][]explore.Edit { return nil }
