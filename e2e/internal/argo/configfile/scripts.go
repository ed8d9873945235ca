package configfile

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/model/finding"
)

// UnknownKind stands for the kind of a script whose path does not name one.
const UnknownKind = "example.com/Example"

var (
	kindFolder  = regexp.MustCompile(`^[A-Z_][A-Za-z0-9_]*$`)
	setsAStatus = regexp.MustCompile(`status\W*=.*["'](Healthy|Progressing|Degraded)["']`)
)

// isHealthScript tells a health check from the other Lua in a repository, such as Argo CD's actions.
func isHealthScript(path, content string) bool {
	switch filepath.Base(path) {
	case "action.lua", "discovery.lua":
		return false
	case ScriptField:
		return nameOfScript(path, content) != UnknownKind || strings.Contains(content, "obj")
	}
	return strings.Contains(content, "obj") && setsAStatus.MatchString(content)
}

// nameOfScript returns the override that a Lua file is: that of its group/Kind folders, as in Argo CD's own tree.
func nameOfScript(path, content string) string {
	absolute, _ := filepath.Abs(path)
	kind := filepath.Dir(absolute)
	group := filepath.Base(filepath.Dir(kind))
	split, isKey := argocm.ParseSplitKey(strings.TrimSuffix(filepath.Base(path), ".lua"))
	switch kind = filepath.Base(kind); {
	case isKey:
		return split.Name
	case strings.Contains(content, argocm.BeginRules):
		return "Pod"
	case filepath.Base(path) != ScriptField || !kindFolder.MatchString(kind):
	case scheme.Scheme.Recognizes(corev1.SchemeGroupVersion.WithKind(kind)) && !strings.Contains(group, "."):
		return kind
	case strings.Contains(group, ".") || scheme.Scheme.IsGroupRegistered(group):
		return strings.ReplaceAll(group+"/"+kind, "_", "*")
	}
	return UnknownKind
}

// scriptSource is a Lua file as an entry of the legacy block, which takes wildcards. Its libraries are open, as they
// are for the scripts that Argo CD bundles.
func scriptSource(script *Text) *Source {
	source := &Source{Shape: Scripts, At: script.Position(1)}
	if at, _ := script.markAt(); script.isTemplatedScript() {
		source.Findings = finding.List{templateFinding(at, "")}
		return source
	}
	source.setScripts([]Entry{{Name: nameOfScript(script.File, script.Content), At: source.At, Script: script}})
	return source
}

func (s *Source) setScripts(entries []Entry) {
	overrides := map[string]v1alpha1.ResourceOverride{}
	for _, entry := range entries {
		overrides[entry.Name] = v1alpha1.ResourceOverride{HealthLua: entry.Script.Content, UseOpenLibs: true}
	}
	block, _ := json.Marshal(overrides) // it holds only strings
	s.Settings = []Setting{
		{Key: argocm.LegacyKey, At: s.At, Value: &Text{File: s.At.File, Content: string(block)}, Entries: entries},
	}
}
