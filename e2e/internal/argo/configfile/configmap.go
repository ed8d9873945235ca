package configfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/yamlnode"
)

// siblings are Argo CD's other ConfigMaps.
var siblings = regexp.MustCompile(`^argocd-(cmd-params|rbac|notifications|ssh-known-hosts|tls-certs|gpg-keys|cmp)-cm$`)

var errOperatorOwned = errors.New("the Argo CD operator owns this ConfigMap, and reverts edits of it; " +
	"merge into the ArgoCD resource, which takes the keys under spec.extraConfig")

func isMergePatch(s site) bool {
	if len(s.path) > 0 || !yamlnode.HasAny(s.node, "data") {
		return false
	}
	return !slices.ContainsFunc(yamlnode.Entries(s.node), func(e yamlnode.Entry) bool {
		return !slices.Contains([]string{"data", "metadata", "apiVersion"}, e.Key.Value) && !isHealthKey(e.Key.Value)
	})
}

func (f *finder) configMap(s site) site {
	name, data := yamlnode.Text(s.node, "metadata", "name"), s.child("data", yamlnode.Get(s.node, "data"))
	source := &Source{Shape: ConfigMap, At: s.at(), Home: s.place("data"), path: s.pathTo("data")}
	switch {
	case name == argocm.ConfigMapName, name == "" && len(s.path) == 0:
	case siblings.MatchString(name):
		s.belongs = "data of the ConfigMap argocd-cm"
		return s
	case !hasHealthKey(data.node):
		return s
	case !s.isTargeted:
		source.Inert = fmt.Sprintf("The ConfigMap is named %q, and Argo CD reads only argocd-cm", name)
	}
	for _, owner := range yamlnode.Items(s.node, "metadata", "ownerReferences") {
		if yamlnode.Text(owner, "kind") == "ArgoCD" {
			source.Unwritable = errOperatorOwned
		}
	}
	f.settings(source, data, false)
	// kubectl keeps a copy of the whole object in an annotation.
	f.claimed[yamlnode.Get(s.node, "metadata", "annotations")] = true
	f.claimed[yamlnode.Get(s.node, "metadata", "managedFields")] = true
	f.sources, s.belongs = append(f.sources, source), "data"
	return s
}

func hasHealthKey(mapping *yaml.Node) bool {
	for entry := range yamlnode.Written(mapping) {
		if isHealthKey(entry.Key.Value) {
			return true
		}
	}
	return false
}
