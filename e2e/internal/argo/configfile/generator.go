package configfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/ifc"
	"sigs.k8s.io/kustomize/api/kv"
	"sigs.k8s.io/kustomize/api/provider"
	"sigs.k8s.io/kustomize/api/types"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/yamlnode"
	"argohealth/e2e/internal/model/finding"
)

func (k *kustomizer) generator(generator *yaml.Node) {
	if yamlnode.Text(generator, "name") != argocm.ConfigMapName {
		// It may hold the values of a HelmRelease.
		for _, item := range yamlnode.Items(generator, "files") {
			if path := item.Value[strings.Index(item.Value, "=")+1:]; isYAMLName(path) {
				k.addBases(k.include(path).Sources)
			}
		}
		return
	}
	source := &Source{Shape: Kustomization, At: k.text.at(generator), object: theConfigMap, path: []string{"data"}}
	source.Home = &Place{In: k.text, Root: generator, Path: []string{"literals"}, IsList: true}
	for _, item := range yamlnode.Items(generator, "envs") {
		k.load(source, item, types.KvPairSources{EnvSources: []string{item.Value}})
	}
	for _, item := range yamlnode.Items(generator, "literals") {
		k.load(source, item, types.KvPairSources{LiteralSources: []string{item.Value}})
	}
	for _, item := range yamlnode.Items(generator, "files") {
		if strings.Contains(item.Value, "resource") {
			k.load(source, item, types.KvPairSources{FileSources: []string{item.Value}})
		}
	}
	k.patches = append(k.patches,
		patch{sources: []*Source{source}, replacesAll: yamlnode.Text(generator, "behavior") == "replace"})
}

func (k *kustomizer) load(source *Source, item *yaml.Node, from types.KvPairSources) {
	files, at := &fileLoader{kustomizer: k}, k.text.at(item)
	pairs, err := kv.NewLoader(files, provider.NewDefaultDepProvider().GetFieldValidator()).Load(from)
	if err != nil {
		// Kustomize's own error quotes the whole item.
		cause := cmp.Or(files.err, errors.New("it is not of the form KEY=VALUE"))
		source.report(finding.Unreadable, finding.Error, at, "", fmt.Sprintf("This cannot be read: %v.", cause))
	}
	for _, pair := range pairs {
		value := &Text{File: files.path, Content: pair.Value}
		switch {
		case strings.ContainsAny(pair.Key, " \n"):
			source.report(finding.IllegalKey, finding.Error, at, strings.Fields(pair.Key + " ?")[0],
				"Kustomize takes all "+
					"that precedes the first = for the key, and Kubernetes refuses that. Write the literal as "+
					"KEY=VALUE.")
			continue
		case from.LiteralSources != nil:
			value = k.text.inner(item)
			value.Content, value.Prefix = pair.Value, pair.Key+"="
		case from.EnvSources != nil && (isHealthKey(pair.Key) || pair.Key == argocm.TrackingKey):
			source.Unwritable = fmt.Errorf("%s is set in %s; move it to the generator's literals", pair.Key, files.path)
		}
		if first := slices.IndexFunc(source.Settings, func(s Setting) bool { return s.Key == pair.Key }); first >= 0 {
			source.Findings = append(source.Findings, Duplicate(pair.Key, source.Settings[first].At, at, false))
		}
		source.add(Setting{Key: pair.Key, At: at, Value: value})
	}
}

// fileLoader gives Kustomize's parser of generators the one thing that it asks of a loader.
type fileLoader struct {
	ifc.Loader
	kustomizer *kustomizer
	path       string
	err        error
}

func (l *fileLoader) Load(path string) (content []byte, _ error) {
	l.path = l.kustomizer.resolve(path)
	l.kustomizer.reader.included[input.RealPath(l.path)] = true
	content, l.err = l.kustomizer.reader.readFile(l.path)
	return content, l.err
}
