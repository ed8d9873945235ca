package objectgen

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"time"

	"argohealth/e2e/internal/argo/luatrace"
	"argohealth/e2e/internal/offline/explore"
)

// field is one place in an object, as the scripts use it and as the kind's schema has it.
type field struct {
	// plain is the value of a scalar. It is nil for a mapping and for a list.
	plain  any
	isList bool
	fields map[string]*field
	// items is for the items of a list, or for the values under keys that no script spells out.
	items *field
	// allowed, if set, are the only values.
	allowed []any

	// required fields are always served. declared says that the schema has the field.
	required, declared bool
	// pruned is set for a field that the schema around it leaves out, and that is therefore never served.
	pruned   bool
	nonEmpty bool
	// usual fields are in every example, and yet may be absent.
	usual bool
	// untyped is set where a script goes through the object with a loop or a recursion, and so takes any value.
	untyped bool
}

// transitionTime is a time in every kind's conditions.
const transitionTime = "lastTransitionTime"

// maxFields bounds what a script's recursion over the object can unfold to.
const maxFields = 4000

var (
	timeName   = regexp.MustCompile(`Time$|Timestamp$|[a-z]At$|^not(After|Before)$`)
	numberName = regexp.MustCompile(`(?i)generation$|replicas$|count$`)
	anHourAgo  = explore.Epoch.Add(-time.Hour).Format(time.RFC3339)
)

type builder struct {
	literals map[string]bool
	// open holds the shapes on the way down, at one of which a script's recursion starts again.
	open  []*shape
	count int
}

func (b *builder) build(name string, used *shape, declared *Schema) *field {
	used = used.root()
	f := &field{declared: declared != nil, fields: map[string]*field{}}
	if b.count++; b.count > maxFields || slices.Contains(b.open, used) {
		f.untyped = true
		return f
	}
	b.open = append(b.open, used)
	defer func() { b.open = b.open[:len(b.open)-1] }()

	// What is both indexed and compared with a constant is met at several depths, as in a helper that follows a path.
	f.untyped = declared == nil && used.isTable && used.scalar >= isBool
	kind := ""
	if declared != nil {
		kind = declared.Type
	}
	switch kind = cmp.Or(kind, guess(name, used)); kind {
	case "array":
		f.isList, f.items = true, b.build(name+"[]", used.item(), child(declared, ""))
		f.nonEmpty = declared != nil && (name == "containers" || declared.MinItems != nil && *declared.MinItems > 0)
	case "object":
		b.addFields(f, name, used, declared)
	default:
		b.setPlain(f, name, kind, declared)
	}
	return f
}

func (b *builder) addFields(f *field, name string, used *shape, declared *Schema) {
	isCondition := name == "conditions[]"
	if isCondition {
		used.field("type")
		used.field("status")
	}
	for _, key := range slices.Sorted(maps.Keys(used.fields)) {
		own := child(declared, key)
		f.fields[key] = b.build(key, used.fields[key], own)
		f.fields[key].required = own != nil && (own.Default != nil || slices.Contains(declared.Required, key))
		f.fields[key].pruned = own == nil && declared != nil && len(declared.Properties) > 0 && name != "" &&
			declared.XPreserveUnknownFields == nil
		f.fields[key].usual = isCondition && (key == "type" || key == "status")
	}
	if status := f.fields["status"]; isCondition && status.allowed == nil && status.plain == "example" {
		status.plain, status.allowed = "True", []any{"Unknown", "True", "False"}
	}
	if used.items != nil && (len(used.fields) == 0 || declared != nil && declared.AdditionalProperties != nil) {
		f.items = b.build("", used.items, child(declared, "any"))
	}
}

func (b *builder) setPlain(f *field, name, kind string, declared *Schema) {
	switch {
	case kind == "boolean":
		f.plain = true
	case kind != "string", declared != nil && declared.XIntOrString:
		f.plain = int64(1)
	case timeName.MatchString(name), declared != nil && declared.Format == "date-time":
		f.plain = anHourAgo
	default:
		f.plain = "example"
	}
	for i := 0; declared != nil && i < len(declared.Enum); i++ {
		var text string
		if json.Unmarshal(declared.Enum[i].Raw, &text) != nil {
			continue
		}
		// The first stands for any value that the script does not know.
		if f.allowed = append(f.allowed, text); !b.literals[text] {
			f.allowed[0], f.allowed[len(f.allowed)-1] = text, f.allowed[0]
		}
		f.plain = f.allowed[0]
	}
}

// guess returns a field's type, in the words of a schema, from its use and its name.
func guess(name string, used *shape) string {
	hasRecords := used.items != nil && len(used.items.root().fields) > 0
	keys := cmp.Or(used.keys, &shape{}).root().scalar
	switch {
	case len(used.fields) > 0 && !used.isList:
		return "object"
	case used.isList, keys == isNumber, hasRecords && keys != isText, used.scalar == measured,
		name == "conditions" && used.scalar <= measured && keys != isText:
		return "array"
	case used.isTable, name == "conditions[]" && used.scalar <= testedForTruth:
		return "object"
	case used.scalar == isBool:
		return "boolean"
	case used.scalar == isText, used.scalar == searchedAsText, name == transitionTime:
		return "string"
	case used.scalar == isNumber, used.scalar == ordered, numberName.MatchString(name):
		return "integer"
	case used.scalar == testedForTruth && !timeName.MatchString(name):
		return "boolean"
	}
	return "string"
}

// choices returns an edit for each value of each field that has only a few.
func (f *field) choices(path luatrace.Path) (edits []explore.Edit) {
	for _, value := range f.allowed {
		edits = append(edits, explore.Edit{Path: path, Value: value})
	}
	for _, key := range slices.Sorted(maps.Keys(f.fields)) {
		edits = append(edits, f.fields[key].choices(path.To(luatrace.Step{Key: key}))...)
	}
	if f.isList {
		edits = append(edits, f.items.choices(path.To(luatrace.Step{}))...)
	}
	return edits
}

func (f *field) at(path luatrace.Path) *field {
	for _, step := range path {
		if f == nil {
			return nil
		}
		f = cmp.Or(f.fields[step.Key], f.items)
	}
	return f
}

// example is the smallest value, or with full the one that has every field.
func (f *field) example(full bool) any {
	switch {
	case f.plain != nil:
		return f.plain
	case f.isList:
		return []any{f.items.example(full)}
	}
	object := explore.Object{}
	for key, own := range f.fields {
		if full || own.required || own.usual {
			object[key] = own.example(full)
		}
	}
	if f.items != nil && len(f.fields) == 0 {
		object["example"] = f.items.example(full)
	}
	return object
}

// served returns a value with what is required, and without what is not allowed. It copies only what it changes.
func (f *field) served(value any) (_ any, changed bool) {
	_, isList := value.([]any)
	_, isMapping := value.(explore.Object)
	if !f.untyped && (isList != f.isList || (isList || isMapping) != (f.plain == nil)) {
		return f.example(false), true
	}
	switch typed := value.(type) {
	case explore.Object:
		for key, own := range f.fields {
			child, differs := typed[key], false
			if child != nil {
				child, differs = own.served(child)
			} else if own.required {
				child, differs = own.example(false), true
			}
			if differs && !changed {
				typed, changed = maps.Clone(typed), true
			}
			if differs {
				typed[key] = child
			}
		}
		return typed, changed
	case []any:
		if len(typed) == 0 && f.nonEmpty {
			return f.example(false), true
		}
		for i := 0; i < len(typed) && f.items != nil; i++ {
			if item, differs := f.items.served(typed[i]); differs {
				if !changed {
					typed, changed = slices.Clone(typed), true
				}
				typed[i] = item
			}
		}
		return typed, changed
	case string:
		if f.allowed != nil && !slices.Contains(f.allowed, value) {
			return f.allowed[0], true
		}
	}
	return value, false
}
