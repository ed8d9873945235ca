package explore

import (
	"reflect"
	"slices"
	"strconv"

	"argohealth/e2e/internal/argo/luatrace"
)

// itemPool holds, for each list, the different items that the corpus has had in it. A script can need two kinds of item
// side by side, such as a proxy that runs and a container that has ended, and no change of one field makes that.
type itemPool map[string][]any

// maxSpliced is how many items are tried beside one input's own: the earliest, which are plain, and the latest.
const maxSpliced = 32

func (p itemPool) collect(value any, path luatrace.Path) {
	switch value := value.(type) {
	case Object:
		for key, child := range value {
			p.collect(child, path.To(luatrace.Step{Key: key}))
		}
	case []any:
		name := path.String()
		for _, item := range value {
			if !slices.ContainsFunc(p[name], func(known any) bool { return reflect.DeepEqual(known, item) }) {
				p[name] = append(p[name], item)
			}
		}
	}
}

// besides returns changes that add one pooled item to each list in which the input has something special.
func (p itemPool) besides(input Input) (changes []change) {
	seen := map[string]bool{}
	for _, edit := range input.Edits {
		depth := slices.IndexFunc(edit.Path, func(step luatrace.Step) bool { return step.Key == "" })
		if depth < 0 || depth == len(edit.Path)-1 || seen[edit.Path[:depth].String()] {
			continue
		}
		list := edit.Path[:depth]
		seen[list.String()] = true
		own, _ := Get(input.Object, list).([]any)
		items := p[list.String()]
		if len(items) > maxSpliced {
			items = slices.Concat(items[:maxSpliced/2], items[len(items)-maxSpliced/2:])
		}
		for i, item := range items {
			edit := Edit{list.To(luatrace.Step{Index: len(own)}), item}
			changes = append(changes, change{edits: []Edit{edit}, key: list.String() + "+" + strconv.Itoa(i)})
		}
	}
	return changes
}
