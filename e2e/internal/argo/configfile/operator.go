package configfile

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/yamlnode"
	"argohealth/e2e/internal/model/finding"
)

// operator reads an ArgoCD resource, from which the operator builds argocd-cm.
func (f *finder) operator(s site) site {
	source, spec := &Source{Shape: Operator, At: s.at(), Home: s.place("spec", "extraConfig")},
		yamlnode.Get(s.node, "spec")
	source.path = s.pathTo("spec", "extraConfig")
	f.operatorSpec(source, s.child("spec", spec))
	if legacy := yamlnode.Get(spec, "resourceCustomizations"); yamlnode.Text(legacy) != "" {
		severity := finding.Advice
		if strings.HasSuffix(yamlnode.Text(s.node, "apiVersion"), "/v1beta1") {
			severity, source.Settings = finding.Error, slices.DeleteFunc(source.Settings, func(setting Setting) bool {
				return setting.Value != nil && setting.Value.Node == legacy
			})
		}
		source.report(finding.MisplacedKey, severity, s.text.at(legacy), "spec.resourceCustomizations",
			"The operator dropped this field with v1beta1, and since then Argo CD never gets it. Move it to the key "+
				"resource.customizations under spec.extraConfig.")
	}
	f.sources, s.belongs = append(f.sources, source), "spec.extraConfig"
	return s
}

func (f *finder) operatorSpec(source *Source, spec site) {
	for _, entry := range yamlnode.Entries(spec.node) {
		setting := Setting{At: spec.text.at(entry.Key), inList: true}
		switch entry.Key.Value {
		case "resourceTrackingMethod":
			setting.Key = argocm.TrackingKey
		case "resourceCustomizations":
			setting.Key = argocm.LegacyKey
		default:
			continue
		}
		f.claimed[entry.Key] = true
		f.setting(source, setting, spec.child(entry.Key.Value, entry.Value), false)
	}
	f.checks(source, spec.child("resourceHealthChecks", yamlnode.Get(spec.node, "resourceHealthChecks")))
	f.settings(source, spec.child("extraConfig", yamlnode.Get(spec.node, "extraConfig")), false)
}

// checks reads the operator's list.
func (f *finder) checks(source *Source, s site) {
	list := s.node
	f.claimed[list], source.replacesList = true, list != nil && source.Shape == Operator
	if !yamlnode.IsNull(list) && list.Kind != yaml.SequenceNode {
		source.report(finding.Unreadable, finding.Error, s.text.at(list), "",
			"resourceHealthChecks must be a list of group, kind and check.")
	}
	earlier := map[string]*yaml.Node{}
	for _, item := range yamlnode.Items(list) {
		group, kind, check := yamlnode.Text(item, "group"), yamlnode.Text(item, "kind"), yamlnode.Get(item, "check")
		if group != "" {
			group += "_"
		}
		key := argocm.LegacyKey + "." + argocm.HealthType + "." + group + kind
		switch first := earlier[key]; {
		case check == nil:
			source.report(finding.MisplacedKey, finding.Error, s.text.at(item), key,
				"This item has no field named check, so Argo CD gets no script. Put the Lua under check.")
			continue
		case kind == "" && source.Shape == JSONPatch:
			source.report(finding.Unread, finding.Advice, s.text.at(item), "",
				"This patch does not say which kind the check is for. Lint the output of `kustomize build`.")
			continue
		case first != nil:
			source.Findings = append(source.Findings,
				Duplicate(key, s.text.at(first), s.text.at(item), yamlnode.Text(first, "check") == check.Value))
		}
		earlier[key] = item
		f.setting(source, Setting{Key: key, At: s.text.at(item), inList: true}, s.child("check", check), false)
	}
}

// operatorPatch reads the spec of an ArgoCD resource where it stands without a kind, as in a merge patch.
func (f *finder) operatorPatch(s site) site {
	list := yamlnode.Get(s.node, "resourceHealthChecks")
	if s.belongs != "" || len(yamlnode.Items(list)) == 0 || f.claimed[list] {
		return s
	}
	source := &Source{Shape: Keys, At: s.at()}
	if s.key() == "spec" {
		source.Shape, source.Home = Operator, s.place("extraConfig")
	}
	f.operatorSpec(source, s)
	f.sources = append(f.sources, source)
	return s
}
