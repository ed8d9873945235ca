package configfile

import (
	"maps"
	"slices"
	"strings"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/yamlnode"
	"argohealth/e2e/internal/model/finding"
)

// The fields of an entry of the legacy block that decide health.
const (
	ScriptField   = "health.lua"
	OpenLibsField = "health.lua.useOpenLibs"
)

// Entry is one override in the legacy block.
type Entry struct {
	Name string
	At   finding.Position
	// Script is nil if it has no health check.
	Script *Text
	Fields map[string]finding.Position
}

// entriesOf returns the entries as they are written, repeated ones included. Whether Argo CD can read the block at all
// is for its own parser to say.
func entriesOf(block *Text) (entries []Entry) {
	if block.parse() != nil || len(block.Documents) == 0 {
		return nil
	}
	for written := range yamlnode.Written(block.Documents[0].Content[0]) {
		entry := Entry{Name: written.Key.Value, At: block.at(written.Key), Fields: map[string]finding.Position{}}
		for field := range yamlnode.Written(written.Value) {
			entry.Fields[field.Key.Value] = block.at(field.Key)
			// Argo CD decodes the entry as JSON, in which the case of a name does not matter.
			if strings.EqualFold(field.Key.Value, ScriptField) && yamlnode.Text(field.Value) != "" {
				entry.Script = block.inner(field.Value)
			}
		}
		entries = append(entries, entry)
	}
	return entries
}

// ScriptOf returns the script of the override with this name, or nil.
func (s *Source) ScriptOf(name string) *Text {
	effective := s.Effective()
	for _, key := range slices.Sorted(maps.Keys(effective)) {
		if split, _ := argocm.ParseSplitKey(key); split.Type == argocm.HealthType && split.Name == name {
			return effective[key].Value
		}
	}
	for _, entry := range slices.Backward(effective[argocm.LegacyKey].Entries) {
		if entry.Name == name {
			return entry.Script
		}
	}
	return nil
}
