package configfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/yamlnode"
	"argohealth/e2e/internal/model/finding"
)

const unknownLayout = "This may hold health checks, in a layout that is not Argo CD's. " +
	"Lint the ConfigMap that it produces."

// stray is a key about health that was met outside any known place for one.
type stray struct {
	site
	entry  yamlnode.Entry
	parent site
}

// settleStrays calls a key misplaced only where the layout is known. Elsewhere, a team's own chart or playbook may well
// pass it on, so it is read as a setting.
func (f *finder) settleStrays() {
	for _, s := range f.strays {
		if f.claimed[s.entry.Key] {
			continue
		}
		key, at := s.entry.Key.Value, s.text.at(s.entry.Key)
		isDotted := strings.Contains(key, ".")
		switch belongs := cmp.Or(s.belongs, chartSection(s.parent)); {
		case yamlnode.IsNull(s.node) || s.node.Kind == yaml.ScalarNode && s.node.Value == "":
		case s.hiddenBy != "":
			f.loose.report(finding.DuplicateKey, finding.Error, at, key,
				fmt.Sprintf("Argo CD never gets this key, because %s. Move it there.", s.hiddenBy))
		case belongs != "" && key == "resource":
			f.loose.report(finding.MisplacedKey, finding.Error, at, key, fmt.Sprintf("Argo CD never gets these nested "+
				"keys, because the dots are part of a setting's name. Write each as one key, such as "+
				"resource.customizations.health.GROUP_KIND, under %s; in a Helm parameter, escape its dots as "+
				"\\.", belongs))
		case belongs != "":
			f.loose.report(finding.MisplacedKey, finding.Error, at, key,
				fmt.Sprintf("This key is misplaced, and Argo CD never gets it. Move it under %s.", belongs))
		case isDotted && s.node.Kind == yaml.ScalarNode:
			source := &Source{Shape: Keys, At: s.parent.at(), Home: s.parent.place()}
			f.settings(source, s.parent, true)
			source.report(finding.MisplacedKey, finding.Advice, at, key, "This is no place where Argo CD, its chart "+
				"or its operator reads settings. Unless something of yours passes them on to argocd-cm, move them "+
				"under configs.cm of the chart's values, or under data of the ConfigMap.")
			f.sources = append(f.sources, source)
		case !f.ownLegacyBlock(s):
			f.loose.report(finding.Unread, finding.Advice, at, key,
				unknownLayout)
		}
	}
}

// ownLegacyBlock reads a string that has the form of the legacy block under a name of the team's own.
func (f *finder) ownLegacyBlock(s stray) bool {
	if s.node.Kind != yaml.ScalarNode {
		return false
	}
	source := &Source{Shape: Keys, At: s.at()}
	source.add(Setting{Key: argocm.LegacyKey, At: s.text.at(s.entry.Key), Value: s.text.inner(s.node)})
	f.sources = append(f.sources, source)
	return true
}

// bareLegacyBlock reads entries of the legacy block that stand on their own, as in the source file of a generator.
func (f *finder) bareLegacyBlock(s site) bool {
	for entry := range yamlnode.Written(s.node) {
		if yamlnode.Text(entry.Value, ScriptField) == "" {
			continue
		}
		if len(s.path) > 0 || len(s.text.Documents) > 1 {
			f.loose.report(finding.Unread, finding.Advice, s.text.at(entry.Key), entry.Key.Value, unknownLayout)
			return true
		}
		source := &Source{Shape: Keys, At: s.at()}
		source.add(Setting{Key: argocm.LegacyKey, At: s.at(), Value: s.text})
		f.sources = append(f.sources, source)
		return true
	}
	return false
}

// bareCheckList reads the operator's list under a name of the team's own, as among the variables of a playbook.
func (f *finder) bareCheckList(s site) bool {
	if !slices.ContainsFunc(s.node.Content, func(item *yaml.Node) bool {
		return yamlnode.HasAny(item, "kind") && strings.Contains(yamlnode.Text(item, "check"), "return")
	}) {
		return false
	}
	source := &Source{Shape: Keys, At: s.at()}
	if belongs := s.belongs; s.hiddenBy != "" {
		f.loose.report(finding.DuplicateKey, finding.Error, s.at(), s.key(),
			fmt.Sprintf("Argo CD never gets this list, because %s. Move it there.", s.hiddenBy))
	} else if belongs != "" {
		f.loose.report(finding.MisplacedKey, finding.Error, s.at(), s.key(), "Argo CD never gets this list. Only the "+
			"operator reads one, as spec.resourceHealthChecks of an ArgoCD resource; elsewhere, write each check as "+
			"a key under "+belongs+".")
	} else {
		f.checks(source, s)
		f.sources = append(f.sources, source)
	}
	return true
}

// chartSection recognises a part of the Argo CD chart's values that takes no settings.
func chartSection(parent site) string {
	path := "." + strings.Join(parent.path, ".")
	sections := []string{"server", "controller", "repoServer", "configs", "configs.params", "configs.rbac"}
	for _, section := range sections {
		if prefix, found := strings.CutSuffix(path, "."+section); found {
			return strings.TrimPrefix(prefix+".configs.cm", ".")
		}
	}
	return ""
}
