package explore

import (
	"maps"
	"slices"

	"argohealth/e2e/internal/argo/luatrace"
)

// Object is a Kubernetes object as decoded JSON. Objects share their unchanged parts, so none is ever written to.
type Object = map[string]any

// Edit sets a field, or with a nil Value removes it.
type Edit struct {
	Path  luatrace.Path
	Value any
}

// Get returns the field at a path, or nil.
func Get(value any, path luatrace.Path) any {
	for _, step := range path {
		fields, _ := value.(Object)
		items, _ := value.([]any)
		if value = fields[step.Key]; step.Key == "" && step.Index < len(items) {
			value = items[step.Index]
		}
	}
	return value
}

// maxItems bounds the lists that an edit makes.
const maxItems = 128

// apply returns a changed copy of value, which stands at the first depth steps of the edit's path.
// What is missing on the way is made from example.
func (e Edit) apply(value any, depth int, example func(luatrace.Path) any) any {
	if depth == len(e.Path) {
		return e.Value
	}
	if value == nil {
		if e.Value == nil {
			return nil
		}
		value = example(e.Path[:depth])
	}
	step := e.Path[depth]
	if step.Key != "" {
		fields, _ := value.(Object)
		changed := make(Object, len(fields)+1)
		maps.Copy(changed, fields)
		if changed[step.Key] = e.apply(fields[step.Key], depth+1, example); changed[step.Key] == nil {
			delete(changed, step.Key)
		}
		return changed
	}
	items, _ := value.([]any)
	if step.Index >= maxItems || e.Value == nil && step.Index >= len(items) {
		return value
	}
	changed := slices.Clone(items)
	for len(changed) <= step.Index {
		changed = append(changed, example(e.Path[:depth].To(luatrace.Step{Index: len(changed)})))
	}
	changed[step.Index] = e.apply(changed[step.Index], depth+1, example)
	return slices.DeleteFunc(changed, func(item any) bool { return item == nil })
}

// Edited applies each edit and whatever must go with it.
func Edited(domain Fields, object Object, edits ...Edit) Object {
	for _, edit := range edits {
		for _, e := range append(domain.Implied(object, edit), edit) {
			object, _ = e.apply(object, 0, domain.Example).(Object)
		}
	}
	return object
}

// Shrink removes fields and list items, the largest first, for as long as keep accepts what is left.
func Shrink(domain Fields, object Object, keep func(Object) bool) Object {
	var prune func(luatrace.Path)
	prune = func(path luatrace.Path) {
		if len(path) > 0 && !domain.Essential(path) {
			if smaller := Edited(domain, object, Edit{Path: path}); keep(smaller) {
				object = smaller
				return
			}
		}
		switch value := Get(object, path).(type) {
		case Object:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				prune(path.To(luatrace.Step{Key: key}))
			}
		case []any:
			for i := range slices.Backward(value) {
				prune(path.To(luatrace.Step{Index: i}))
			}
		}
	}
	prune(nil)
	return object
}
