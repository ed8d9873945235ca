package configfile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/yamlnode"
	"argohealth/e2e/internal/model/finding"
)

// object says which Kubernetes object holds a source, so that a patch can be matched to it.
type object struct {
	root       *yaml.Node
	kind, name string
	// namespaces has each that the object has had on its way through Kustomizations, any of which a patch may name.
	namespaces []string
}

var theConfigMap = object{kind: "ConfigMap", name: argocm.ConfigMapName}

func objectAt(root *yaml.Node) object {
	return object{
		root, yamlnode.Text(root, "kind"), yamlnode.Text(root, "metadata", "name"),
		[]string{cmp.Or(yamlnode.Text(root, "metadata", "namespace"), "default")},
	}
}

func (o object) is(other object) bool { return o.kind == other.kind && o.name == other.name }

// patch is one patch or generator of a Kustomization.
type patch struct {
	// root is nil for a generator, and target for a patch that names its object itself.
	root, target *yaml.Node
	at           finding.Position
	sources      []*Source
	replacesAll  bool
}

func (p patch) object() object {
	switch {
	case p.target != nil:
		return object{kind: yamlnode.Text(p.target, "kind"), name: yamlnode.Text(p.target, "name")}
	case p.root != nil:
		named := objectAt(p.root)
		named.namespaces = nil
		return named
	}
	return theConfigMap
}

// selects reports whether a field of a target, which is a regular expression, allows one of the values. What is
// not known is allowed.
func selects(pattern string, values ...string) bool {
	expression, err := regexp.Compile("^(?:" + pattern + ")$")
	return pattern == "" || cmp.Or(values...) == "" || err == nil && slices.ContainsFunc(values, expression.MatchString)
}

// apply returns the bases after the patch. A patch for an object that is not on this machine becomes a base itself.
func (p patch) apply(bases []*Source, findings *Source) []*Source {
	wanted, isMatched := p.object(), false
	for i, base := range bases {
		if !selects(wanted.kind, base.object.kind) || !selects(wanted.name, base.object.name) {
			continue
		}
		isMatched = true
		if namespace := yamlnode.Text(p.target, "namespace"); !selects(namespace, base.object.namespaces...) {
			if slices.ContainsFunc(p.sources, (*Source).HasHealth) {
				findings.report(finding.MisplacedKey, finding.Error, p.at, "",
					fmt.Sprintf("This patch applies to nothing, "+
						"because %s is not in the namespace %s. Correct its target.", base.object.name, namespace))
			}
			continue
		}
		if p.replaces(base.path) {
			emptied := *base
			emptied.Home, emptied.Settings = nil, slices.DeleteFunc(slices.Clone(base.Settings), func(s Setting) bool {
				return !s.inList || p.replaces(base.path[:1])
			})
			base = &emptied
		}
		bases[i] = base.layer(p.sources...)
	}
	if !isMatched && len(p.sources) > 0 {
		standIn := Source{object: wanted, path: p.sources[0].path}
		if wanted.kind == theConfigMap.kind {
			standIn.path = []string{"data"}
		}
		bases = append(bases, standIn.layer(p.sources...))
	}
	return bases
}

// replaces reports whether the patch takes the place of everything at a path, where "[]" stands for any item.
func (p patch) replaces(path []string) bool {
	if p.root == nil || len(path) == 0 {
		return p.replacesAll
	}
	for _, operation := range yamlnode.Items(p.root) {
		pointer, op := pointerOf(operation), yamlnode.Text(operation, "op")
		if op != "test" && len(pointer) <= len(path) &&
			slices.EqualFunc(pointer, path[:len(pointer)], func(segment, key string) bool {
				return segment == key || key == "[]" && op != "add"
			}) {
			return true
		}
	}
	// A merge patch merges mappings, and replaces anything else.
	for depth := 0; yamlnode.IsMapping(p.root) && depth <= len(path); depth++ {
		node := yamlnode.Get(p.root, path[:depth]...)
		if directive := yamlnode.Text(node, "$patch"); node != nil && !yamlnode.IsMapping(node) ||
			directive == "replace" || directive == "delete" {
			return true
		}
	}
	return false
}
