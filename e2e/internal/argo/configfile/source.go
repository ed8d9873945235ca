// Package configfile finds the settings of argocd-cm in the shapes in which people keep them, and knows the file and
// line of each. It is the one reader of configuration, behind every command.
package configfile

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/validation"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/model/finding"
)

// Shape is the kind of document that holds the settings.
type Shape string

// The shapes, as messages name them.
const (
	ConfigMap     Shape = "the ConfigMap argocd-cm"
	Values        Shape = "values for the Argo CD chart"
	Operator      Shape = "an ArgoCD resource"
	JSONPatch     Shape = "a JSON patch"
	Kustomization Shape = "a Kustomization"
	// Keys are settings in a place that is none of the above, such as the values of a team's own chart.
	Keys    Shape = "settings"
	Scripts Shape = "Lua files"
)

// Source is one configuration of Argo CD, as far as some files give it.
type Source struct {
	Shape Shape
	At    finding.Position
	// Settings are in the order in which they apply, so of two with one key the later counts.
	Settings []Setting
	// Findings are what is wrong with the way in which they are written.
	Findings finding.List
	// Home is where a new key belongs. It is nil if there is no such place.
	Home *Place
	// Unwritable is why no edit of these files would do.
	Unwritable error
	// Inert is why Argo CD may not get these settings at all.
	Inert string
	// Beneath names settings that these are laid over, and that could not be read.
	Beneath string

	// object holds the settings at path, which ends early if they are in a string.
	object object
	path   []string
	// implied is set for chart values that do not have configs.cm yet.
	implied bool
	// isNested is set for values under the name of the chart.
	isNested bool
	// replacesList is set if the operator's list of checks is given whole.
	replacesList bool
}

// Place is a mapping that need not exist yet, or with IsList a list of KEY=VALUE strings.
type Place struct {
	In     *Text
	Root   *yaml.Node
	Path   []string
	IsList bool
}

// Setting is one key of argocd-cm.
type Setting struct {
	Key string
	At  finding.Position
	// Value is nil if the setting removes the key.
	Value *Text
	// Entries are those of the legacy block.
	Entries []Entry

	// inList is set for a check in the operator's list, over which its extraConfig is laid.
	inList bool
}

func (s *Source) String() string { return fmt.Sprintf("%s (from line %d)", s.Shape, s.At.Line) }

// Effective returns the settings that count, by key.
func (s *Source) Effective() map[string]Setting {
	effective := map[string]Setting{}
	for _, inList := range []bool{true, false} {
		for _, setting := range s.Settings {
			if setting.inList == inList {
				if effective[setting.Key] = setting; setting.Value == nil {
					delete(effective, setting.Key)
				}
			}
		}
	}
	return effective
}

// Data returns what Argo CD would find in argocd-cm about resources. A key that Kubernetes refuses never gets there.
func (s *Source) Data() map[string]string {
	data := map[string]string{}
	for key, setting := range s.Effective() {
		if len(validation.IsConfigMapKey(key)) == 0 {
			data[key] = setting.Value.Content
		}
	}
	return data
}

// HealthData is the part of Data that decides health.
func (s *Source) HealthData() map[string]string {
	data := s.Data()
	maps.DeleteFunc(data, func(key, _ string) bool { return !argocm.DecidesHealth(key) })
	return data
}

// HasHealth reports whether any setting is about health checks.
func (s *Source) HasHealth() bool {
	return slices.ContainsFunc(s.Settings, func(setting Setting) bool { return isHealthKey(setting.Key) })
}

// FromData is the Source of a ConfigMap that comes from no file. Its lines count from the start of each value.
func FromData(data map[string]string) *Source {
	source := &Source{Shape: ConfigMap, At: finding.Position{File: argocm.ConfigMapName}}
	for _, key := range slices.Sorted(maps.Keys(data)) {
		source.add(Setting{Key: key, At: source.At, Value: &Text{File: argocm.ConfigMapName, Content: data[key]}})
	}
	return source
}

// bearsOnHealth reports whether a key is worth keeping. Any key about resources can make Argo CD refuse all overrides.
func bearsOnHealth(key string) bool {
	return strings.HasPrefix(key, "resource.") || key == argocm.TrackingKey || isHealthKey(key)
}

func (s *Source) add(setting Setting) {
	if !bearsOnHealth(setting.Key) {
		return
	}
	if setting.Key == argocm.LegacyKey && setting.Value != nil {
		setting.Entries = entriesOf(setting.Value)
	}
	if at, isTemplate := setting.templated(); isTemplate {
		s.Findings = append(s.Findings, templateFinding(at, setting.Key))
		return
	}
	s.Settings = append(s.Settings, setting)
}

func (s *Source) report(rule finding.Rule, severity finding.Severity, at finding.Position, key, message string) {
	s.Findings = append(s.Findings,
		finding.Finding{Rule: rule, Severity: severity, Position: at, Key: key, Message: message})
}

// layer returns s with other sources laid over it.
func (s Source) layer(over ...*Source) *Source {
	for _, top := range over {
		s.Settings = slices.DeleteFunc(slices.Clone(s.Settings), func(below Setting) bool {
			return below.inList && top.replacesList
		})
		if top.Home != nil && (top.HasHealth() || !s.HasHealth() || s.Home == nil) {
			s.Home, s.Unwritable = top.Home, top.Unwritable
		}
		s.Settings, s.Findings = append(s.Settings, top.Settings...), slices.Concat(s.Findings, top.Findings)
		s.Beneath, s.implied = cmp.Or(s.Beneath, top.Beneath), s.implied && top.implied
	}
	return &s
}

// healthKey takes in misspellings, so that they can be named.
var healthKey = regexp.MustCompile(`(?i)^resources?[._]?customi[sz]ations?($|[._](health|useOpenLibs))`)

func isHealthKey(key string) bool {
	const start = "resource"
	return len(key) > len(start) && strings.EqualFold(key[:len(start)], start) && healthKey.MatchString(key)
}
