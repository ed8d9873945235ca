package configfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/yamlnode"
	"argohealth/e2e/internal/model/finding"
)

// maxEmbedding bounds YAML in strings in YAML, each level of which is parsed anew.
const maxEmbedding = 8

// mentionsHealth matches any text that can hold a health check.
var mentionsHealth = regexp.MustCompile(
	`(?i)resources?\\*[._]?customi[sz]ation|resourceHealthChecks|health\.lua["']? *[:=]|check"?:[^:]*\bobj\.`)

func mentions(text string) bool {
	// The regular expression is slow, and most texts have none of these.
	return slices.ContainsFunc([]string{"ustomi", "HealthChecks", ScriptField, "obj."}, func(part string) bool {
		return strings.Contains(text, part)
	}) && mentionsHealth.MatchString(text)
}

// finder searches the documents of one file.
type finder struct {
	reader  *Reader
	sources []*Source
	// loose holds the findings that belong to no source.
	loose Source
	// claimed are the nodes that a source has taken. An anchor may be met before the place that uses it, so the rest
	// wait in strays until the whole file has been seen.
	claimed map[*yaml.Node]bool
	strays  []stray
	parts   parts
}

// site is a node, and what is known about its surroundings.
type site struct {
	text *Text
	node *yaml.Node
	// path leads to it from its document.
	path []string
	// belongs says where settings go, inside an object or a chart whose layout is known.
	belongs string
	// hiddenBy says why nothing here counts.
	hiddenBy string
	// isTargeted is set inside a patch whose target is named beside it.
	isTargeted bool
	embedding  int
}

func (s site) child(key string, node *yaml.Node) site {
	s.node, s.path = node, append(slices.Clip(s.path), key)
	return s
}

func (s site) key() string {
	if len(s.path) == 0 {
		return ""
	}
	return s.path[len(s.path)-1]
}

func (s site) at() finding.Position { return s.text.at(s.node) }

func (s site) pathTo(keys ...string) []string { return slices.Concat(s.path, keys) }

func (s site) place(path ...string) *Place { return &Place{In: s.text, Root: s.node, Path: path} }

// during returns the sources that a search finds, and keeps them from the file's own.
func (f *finder) during(search func()) []*Source {
	outer := f.sources
	f.sources = nil
	search()
	found := f.sources
	f.sources = outer
	return found
}

func (f *finder) documents(s site) {
	for _, document := range s.text.Documents {
		root := s
		root.node, root.path = document.Content[0], nil
		found := f.during(func() { f.walk(root) })
		for _, source := range found {
			// The outermost document has the last word.
			if source.Shape != Kustomization {
				source.object = objectAt(root.node)
			}
			if s.node != nil {
				source.path = s.path
			}
			if yamlnode.Get(root.node, "sops") != nil {
				source.Unwritable = errSOPS
			}
		}
		f.sources = append(f.sources, found...)
	}
}

var errSOPS = errors.New(
	"the file is encrypted with SOPS, and an edit would break its checksum; merge into the decrypted file")

func (f *finder) walk(s site) {
	switch {
	case s.node == nil || f.claimed[s.node]:
	case s.node.Kind == yaml.ScalarNode:
		f.embedded(s)
	case s.node.Kind == yaml.SequenceNode:
		if !f.jsonPatch(s) && !f.parameters(s) && !f.bareCheckList(s) {
			for _, item := range s.node.Content {
				f.walk(s.child("[]", yamlnode.Resolve(item)))
			}
		}
	case s.hiddenBy != "":
		f.children(s)
	default:
		f.mapping(s)
	}
}

func (f *finder) mapping(s site) {
	kind := yamlnode.Text(s.node, "kind")
	// A reference to an object has its kind too.
	isObject := yamlnode.HasAny(s.node, "metadata", "data", "spec")
	switch {
	case kind == "CustomResourceDefinition":
		return
	case isKustomization(s, kind):
		f.kustomization(s)
		return
	case kind == "ConfigMapList": // its items may leave their kind out
		for _, item := range yamlnode.Items(s.node, "items") {
			f.children(f.configMap(s.child("[]", item)))
		}
		return
	case kind == "ConfigMap" && isObject, kind == "" && isMergePatch(s):
		s = f.configMap(s)
	case kind == "ArgoCD" && isObject:
		s = f.operator(s)
	case f.release(s, kind), f.bareLegacyBlock(s):
		return
	default:
		s = f.values(f.operatorPatch(s))
	}
	f.children(s)
}

func (f *finder) children(s site) {
	s.isTargeted = s.isTargeted || yamlnode.HasAny(s.node, "patch") && yamlnode.HasAny(s.node, "target")
	// Most entries are short scalars, which cost nothing here.
	matters := func(e yamlnode.Entry) bool {
		return e.Value.Kind != yaml.ScalarNode || isHealthKey(e.Key.Value) || len(e.Value.Value) > len(ScriptField+":")
	}
	last := map[string]yamlnode.Entry{}
	for entry := range yamlnode.Written(s.node) {
		if _, isRepeat := last[entry.Key.Value]; isRepeat || matters(entry) {
			last[entry.Key.Value] = entry
		}
	}
	for entry := range yamlnode.Written(s.node) {
		if !matters(entry) {
			continue
		}
		key := entry.Key.Value
		child := s.child(key, entry.Value)
		if later := last[key]; later != entry && child.hiddenBy == "" {
			child.hiddenBy = fmt.Sprintf("%s is given again at line %d", key, s.text.at(later.Key).Line)
		}
		if isHealthKey(key) || key == "resource" && yamlnode.HasAny(entry.Value, "customizations") {
			f.strays = append(f.strays, stray{child, entry, s})
		} else {
			f.walk(child)
		}
	}
}

// embedded searches a string that is YAML itself, such as Helm values or a patch.
func (f *finder) embedded(s site) {
	isValues := s.key() == "values" || s.key() == "valuesContent"
	if !mentions(s.node.Value) && !(isValues && strings.Contains(s.node.Value, "configs:")) {
		return
	}
	text := s.text.inner(s.node)
	err := text.parse()
	isYAML := err == nil && s.embedding < maxEmbedding && len(text.Documents) > 0 &&
		text.Documents[0].Content[0].Kind != yaml.ScalarNode
	isMeantAsYAML := isValues || s.key() == "patch" || isYAMLName(s.key()) ||
		templateMark.MatchString(text.Content) && strings.Contains(text.Content, "obj.")
	switch {
	case isYAML:
		s.text, s.embedding, s.belongs = text, s.embedding+1, ""
		f.documents(s)
	case err != nil && isMeantAsYAML:
		f.loose.Findings = append(f.loose.Findings, text.failure(err))
	case strings.Contains(s.node.Value, "obj."):
		f.loose.report(finding.Unread, finding.Advice, s.at(), "",
			"This string seems to hold a health check, in a form that is not read. Lint what it produces.")
	}
}

// settings takes the entries of a mapping as keys of argocd-cm. Helm makes a string of any scalar; Kubernetes does not.
func (f *finder) settings(source *Source, s site, byHelm bool) {
	if !yamlnode.IsNull(s.node) && !yamlnode.IsMapping(s.node) {
		source.report(finding.Unreadable, finding.Error, s.at(), "", s.key()+" must be a mapping.")
	}
	f.reportDuplicates(source, s)
	for _, entry := range yamlnode.Entries(s.node) {
		key := entry.Key.Value
		isPlain := entry.Value.Kind == yaml.ScalarNode && entry.Value.Tag == "!!str" &&
			len(entry.Value.Value) > len("off")
		f.reportSwallowed(source, s.child(key, entry.Value))
		if key == "resource" || !bearsOnHealth(key) && (byHelm || isPlain) {
			continue
		}
		f.claimed[entry.Key] = true
		f.setting(source, Setting{Key: key, At: s.text.at(entry.Key)}, s.child(key, entry.Value), byHelm)
	}
}

func (f *finder) setting(source *Source, setting Setting, s site, byHelm bool) {
	if yamlnode.IsNull(s.node) || byHelm && s.node.Kind == yaml.ScalarNode && s.node.Value == "" {
		source.add(setting) // the chart leaves empty values out
		return
	}
	if s.node.Kind != yaml.ScalarNode {
		source.report(finding.NotAString, finding.Error, setting.At, setting.Key,
			"The value must be a string, and is a mapping or a list. Is a | missing after the colon?")
		return
	}
	f.claimed[s.node], setting.Value = true, s.text.inner(s.node)
	value, _ := input.Value(s.node)
	if truth, isBool := value.(bool); isBool && byHelm {
		setting.Value.Content = strconv.FormatBool(truth)
	} else if _, isString := value.(string); !isString && !byHelm {
		source.report(finding.NotAString, finding.Error, setting.At, setting.Key,
			"The value is not a string, so Kubernetes refuses the whole object. Quote it.")
	}
	source.add(setting)
}

var keyInText = regexp.MustCompile(`(?m)^[ \t]*(resource\.customizations\.(?:health|useOpenLibs)\.\S+): `)

// reportSwallowed names a key that is indented so far that it has become a part of the value above it.
func (f *finder) reportSwallowed(source *Source, s site) {
	if !strings.Contains(s.node.Value, argocm.LegacyKey) {
		return
	}
	for _, at := range keyInText.FindAllStringSubmatchIndex(s.node.Value, -1) {
		f.claimed[s.node] = true
		line := s.text.inner(s.node).Position(strings.Count(s.node.Value[:at[2]], "\n") + 1)
		source.report(finding.MisplacedKey, finding.Error, line, s.node.Value[at[2]:at[3]],
			fmt.Sprintf("This key is indented as a part of the value of %s, so Argo CD never gets it. Indent it less.",
				s.key()))
	}
}

func (f *finder) reportDuplicates(source *Source, s site) {
	earlier := map[string]yamlnode.Entry{}
	for i := 0; yamlnode.IsMapping(s.node) && i < len(s.node.Content); i += 2 {
		entry := yamlnode.Entry{Key: s.node.Content[i], Value: yamlnode.Resolve(s.node.Content[i+1])}
		key := entry.Key.Value
		if !isHealthKey(key) && key != argocm.TrackingKey {
			continue
		}
		if first, seen := earlier[key]; seen {
			source.Findings = append(source.Findings,
				Duplicate(key, s.text.at(first.Key), s.text.at(entry.Key), first.Value.Value == entry.Value.Value))
		}
		earlier[key] = entry
	}
	for entry := range yamlnode.Written(s.node) {
		if isHealthKey(entry.Key.Value) {
			f.claimed[entry.Key] = true
		}
	}
}

// Duplicate is the finding for a key that is given twice.
func Duplicate(key string, first, second finding.Position, isSame bool) finding.Finding {
	severity := finding.Error
	if isSame {
		severity = finding.Advice
	}
	return finding.Finding{
		Rule: finding.DuplicateKey, Severity: severity, Position: first, Key: key,
		Message: fmt.Sprintf("This is given again at line %d, and only that one counts. Keep one of them.",
			second.Line),
	}
}
