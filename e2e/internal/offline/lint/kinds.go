package lint

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/argoproj/argo-cd/v3/util/glob"
	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/kubernetes/scheme"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/yamlnode"
	"argohealth/e2e/internal/offline/objectgen"
)

// kinds are those that are known to exist: Kubernetes' own, those that Argo CD has checks for, and those of any CRDs.
type kinds struct {
	// names is sorted.
	names []string
	// described has the kinds whose fields are known too.
	described map[string]description
}

type description struct {
	version string
	// Kubernetes' own kinds have a goType, and the others a CRD's schema.
	goType reflect.Type
	schema *objectgen.Schema
}

// unlisted are in neither client-go nor Argo CD's folders of checks.
var unlisted = []string{
	"apiextensions.k8s.io/CustomResourceDefinition", "apiregistration.k8s.io/APIService",
	"argoproj.io/Application", "argoproj.io/ApplicationSet", "argoproj.io/AppProject", "argoproj.io/Workflow",
}

var builtInKinds = sync.OnceValue(func() kinds {
	k := kinds{names: slices.Clone(unlisted), described: map[string]description{}}
	for kind, goType := range scheme.Scheme.AllKnownTypes() {
		name := argocm.NameOf(kind.GroupKind())
		// Other packages register their kinds here too.
		if _, isObject := goType.FieldByName("ObjectMeta"); isObject &&
			strings.HasPrefix(goType.PkgPath(), "k8s.io/api/") &&
			version.CompareKubeAwareVersionStrings(kind.Version, k.described[name].version) > 0 {
			k.described[name] = description{version: kind.Version, goType: goType}
		}
	}
	for _, name := range evaluate.BundledNames() {
		if !strings.Contains(name, "_") {
			k.names = append(k.names, strings.TrimPrefix(name, "core/"))
		}
	}
	return k.indexed()
})

func (k kinds) indexed() kinds {
	all := slices.AppendSeq(slices.Clone(k.names), maps.Keys(k.described))
	k.names = slices.Compact(slices.Sorted(slices.Values(all)))
	return k
}

// readKinds adds the CRDs among some manifests. It parses only the files that speak of the group or the kind of one of
// the overrides. A file that cannot be read, such as a chart's template, leaves its kinds unknown.
func readKinds(manifests, overrides []string) kinds {
	k := builtInKinds()
	k.described = maps.Clone(k.described)
	var words []string
	for _, name := range overrides {
		kind := argocm.KindOf(name)
		words = append(words, kind.Group, kind.Kind)
	}
	words = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(words))), func(w string) bool {
		return w == ""
	})
	for _, path := range manifests {
		text, _ := input.Read(path)
		if !bytes.Contains(text, []byte("CustomResourceDefinition")) ||
			!slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) }) {
			continue
		}
		documents, _ := input.LenientDocuments(path, text)
		for _, document := range documents {
			for _, root := range append(yamlnode.Items(document.Content[0], "items"), document.Content[0]) {
				if yamlnode.Text(root, "kind") == "CustomResourceDefinition" {
					k.addCRD(yamlnode.Get(root, "spec"), overrides)
				}
			}
		}
	}
	return k.indexed()
}

func (k kinds) addCRD(spec *yaml.Node, overrides []string) {
	name := yamlnode.Text(spec, "group") + "/" + yamlnode.Text(spec, "names", "kind")
	for _, served := range yamlnode.Items(spec, "versions") {
		if _, isKnown := k.described[name]; isKnown && yamlnode.Text(served, "storage") != "true" {
			continue
		}
		d := description{version: yamlnode.Text(served, "name")}
		if written := yamlnode.Get(served, "schema", "openAPIV3Schema"); written != nil &&
			slices.Contains(overrides, name) {
			value, _ := input.Value(written)
			if text, err := json.Marshal(value); err != nil || json.Unmarshal(text, &d.schema) != nil {
				d.schema = nil
			}
		}
		k.described[name] = d
	}
}

func (k kinds) has(name string) bool {
	_, found := slices.BinarySearch(k.names, name)
	return found
}

// doubt is why an override's name may match no object.
type doubt struct {
	cause, meant string
	isCertain    bool
}

var (
	// joined is a group and a kind with the wrong thing between them.
	joined      = regexp.MustCompile(`^([a-z0-9.-]+)[-._:]([A-Z][A-Za-z0-9]*)$`)
	leadingName = regexp.MustCompile(`^.*/[A-Z][A-Za-z0-9]*`)
	// apiVersion is a version at either end of a group.
	apiVersion = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?([./]|$)|[./]v\d+((alpha|beta)\d+)?$`)
)

// doubt never calls a name dead that could be a custom kind's, unless a known kind is the same but for its spelling.
func (k kinds) doubt(name string) doubt {
	kind := argocm.KindOf(name)
	if kind.Group == "extensions" && k.has(name) {
		return doubt{"Kubernetes 1.22 removed the group extensions", k.sameKind(kind.Kind), false}
	}
	if argocm.IsWildcard(name) {
		return k.doubtPattern(name)
	}
	if k.has(name) {
		return doubt{}
	}
	respelt, near := k.closest(kind)
	isCustom := strings.Contains(kind.Group, ".")
	switch parts := joined.FindStringSubmatch(name); {
	case parts != nil:
		meant := parts[1] + "/" + parts[2]
		return doubt{"the group and the kind are joined by _ in a key, and by / in the legacy block",
			cmp.Or(k.doubt(meant).meant, meant), true}
	case kind.Group == "" && !strings.Contains(name, "/"):
		return doubt{"without a group it is for a core kind, and none has that name",
			cmp.Or(respelt, k.sameKind(kind.Kind), near), true}
	case respelt != "" && !strings.Contains(respelt, "/"):
		return doubt{"a core kind has no group", respelt, true}
	case respelt != "":
		return doubt{"the group or the kind is misspelt", respelt, true}
	case len(validation.IsDNS1123Subdomain(kind.Group)) > 0:
		meant := apiVersion.ReplaceAllString(strings.ToLower(kind.Group), "") + "/" + kind.Kind
		if len(validation.IsDNS1123Subdomain(argocm.KindOf(meant).Group)) > 0 {
			meant = ""
		}
		return doubt{"no API group can have that name", cmp.Or(k.sameKind(kind.Kind), meant), true}
	case len(validation.IsDNS1035Label(strings.ToLower(kind.Kind))) > 0:
		return doubt{"no kind can have that name", leadingName.FindString(name), true}
	case !isCustom:
		meant := cmp.Or(near, k.sameKind(kind.Kind))
		return doubt{"Kubernetes has no such kind, and the group of a custom one has a dot", meant,
			meant != "" || scheme.Scheme.IsGroupRegistered(kind.Group)}
	case scheme.Scheme.IsGroupRegistered(kind.Group) && k.described[k.sameKind(kind.Kind)].goType != nil:
		return doubt{"Kubernetes has that kind in another group", k.sameKind(kind.Kind), true}
	case strings.HasPrefix(kind.Group, "lua.") && strings.Count(kind.Group, ".") > 1:
		return doubt{"a split key has no lua. after health.", name[len("lua."):], k.has(name[len("lua."):])}
	case near != "":
		return doubt{"it is one letter away from a known kind", near, argocm.KindOf(near).Group == kind.Group}
	case kind.Kind[0] >= 'a' || apiVersion.MatchString(kind.Group):
		return doubt{cause: "a kind starts with a capital letter, and a group has no version"}
	}
	return doubt{}
}

func (k kinds) doubtPattern(pattern string) doubt {
	_, err := glob.MatchWithError(pattern, "")
	switch {
	case err != nil:
		return doubt{"it is no valid pattern", "", true}
	case strings.Contains(pattern, "_"):
		return doubt{"in the legacy block the group and the kind are joined by /",
			strings.ReplaceAll(pattern, "_", "/"), true}
	case pattern == "*/Pod":
		return doubt{"a core kind has no group", "Pod", true}
	case !strings.Contains(pattern, "/") && strings.Contains(pattern[strings.LastIndex(pattern, "*")+1:], "."):
		return doubt{"a name ends in its kind", pattern + "/*", true}
	}
	return doubt{}
}

// sameKind returns the kind of this name in whichever group: Kubernetes' own, or else the only one.
func (k kinds) sameKind(kind string) string {
	all := slices.DeleteFunc(slices.Clone(k.names), func(name string) bool {
		known := argocm.KindOf(name)
		return known.Group == "extensions" || !isSpellingOf(kind, known.Kind)
	})
	if own := slices.IndexFunc(all, func(name string) bool {
		return k.described[name].goType != nil ||
			slices.Contains(unlisted, name)
	}); own >= 0 {
		return all[own]
	}
	if len(all) == 1 {
		return all[0]
	}
	return ""
}

var punctuation = strings.NewReplacer("-", "", ".", "", `"`, "")

func isNear(written, kind string) bool { return isSlip(written, kind) || isSpellingOf(written, kind) }

func isSpellingOf(written, kind string) bool {
	if stem := len(kind) - 1; len(written) < len(kind) ||
		!strings.EqualFold(written[:max(stem, 0)], kind[:max(stem, 0)]) {
		return false
	}
	plural, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: kind})
	return strings.EqualFold(written, kind) || strings.EqualFold(written, plural.Resource)
}

// closest returns a known kind that differs only in case, number, punctuation or a version, and one that is a slip of
// one letter away.
func (k kinds) closest(kind schema.GroupKind) (respelt, near string) {
	group := apiVersion.ReplaceAllString(strings.ToLower(kind.Group), "")
	if first, rest, _ := strings.Cut(group, "."); isSpellingOf(first, kind.Kind) && k.has(rest+"/"+kind.Kind) {
		group = rest // the name of the CRD
	}
	if group == "core" {
		group = ""
	}
	for _, name := range k.names {
		known := argocm.KindOf(name)
		if !isNear(kind.Kind, known.Kind) {
			continue
		}
		sameGroup := punctuation.Replace(group) == punctuation.Replace(known.Group)
		switch sameKind := isSpellingOf(kind.Kind, known.Kind); {
		case known.Group == "extensions":
		case sameGroup && sameKind:
			respelt = name
		case sameGroup && isSlip(kind.Kind, known.Kind), sameKind && isSlip(group, known.Group):
			near = name
		}
	}
	return respelt, near
}

// isSlip reports whether one small letter is missing, added, changed or swapped. Capitals and digits tell real kinds
// apart, as in TCPRoute and BucketV2.
func isSlip(a, b string) bool {
	if min(len(a), len(b)) < 3 || a == b {
		return false
	}
	isLong := len(b) > len("Queue")
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return strings.Trim(a+b, "abcdefghijklmnopqrstuvwxyz") == "" && (len(a)+len(b) == 1 ||
		isLong && (len(a) == 1 && len(b) == 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]))
}
