package configfile

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/ifc"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/kv"
	"sigs.k8s.io/kustomize/api/provider"
	"sigs.k8s.io/kustomize/api/types"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/yamlnode"
	"argohealth/e2e/internal/model/finding"
)

func isKustomizationFile(path string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(path))
}

// FileOf returns the Kustomization of a folder that has one, and any other path as it is.
func FileOf(path string) string {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if info, err := os.Stat(filepath.Join(path, name)); path != "" && err == nil && !info.IsDir() {
			return filepath.Join(path, name)
		}
	}
	return path
}

func isKustomization(s site, kind string) bool {
	return len(s.path) == 0 && s.text.Outer == nil && (isKustomizationFile(s.text.File) && kind == "" ||
		strings.HasPrefix(yamlnode.Text(s.node, "apiVersion"), konfig.ProgramName+".config.k8s.io/") ||
		yamlnode.HasAny(s.node, "configMapGenerator"))
}

// kustomization lays its parts over one another in Kustomize's order. Kustomize itself cannot do that here: most bases
// of Argo CD are on the network, and its output no longer says where a script is written.
func (f *finder) kustomization(s site) {
	k := &kustomizer{finder: f, site: s}
	bases := k.during(func() { k.includeAll("resources", "bases"); k.charts() })
	over := k.during(func() {
		for _, generator := range yamlnode.Items(s.node, "configMapGenerator") {
			if k.generator(generator) && len(bases) == 1 {
				bases = nil
			}
		}
		k.includeAll("components", "patchesStrategicMerge", "patches", "patchesJson6902")
	})
	// Several bases are several instances of Argo CD, and it is not known here which one a patch is for.
	if len(bases) == 1 {
		bases, over = nil, append(bases, over...)
	}
	if f.sources = append(f.sources, bases...); len(over) > 0 {
		f.sources = append(f.sources, Source{Shape: Kustomization, At: s.at(), implied: true}.layer(over...))
	}
}

type kustomizer struct {
	*finder
	site
}

func (k *kustomizer) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(k.text.File), path)
}

func (k *kustomizer) includeAll(fields ...string) {
	for _, field := range fields {
		for _, item := range yamlnode.Items(k.node, field) {
			if path := cmp.Or(yamlnode.Text(item, "path"), item.Value); path != "" && !strings.Contains(path, "\n") {
				k.include(path, yamlnode.HasAny(item, "target"))
			} else {
				k.walk(k.child("patch", item))
			}
		}
	}
}

// include leaves out what is not on this machine.
func (k *kustomizer) include(path string, isTargeted bool) {
	path = FileOf(k.resolve(path))
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return
	}
	file := k.reader.include(path)
	k.loose.Findings = append(k.loose.Findings, file.Findings...).Sorted()
	for _, source := range file.Sources {
		switch {
		case source.Inert != "" && !isTargeted:
			k.loose.Findings = append(k.loose.Findings, source.inertFinding()...)
			delete(k.reader.included, input.RealPath(path))
		case !source.implied && !slices.Contains(k.sources, source):
			k.sources = append(k.sources, source)
		}
	}
}

func (k *kustomizer) charts() {
	for _, chart := range yamlnode.Items(k.node, "helmCharts") {
		found := k.during(func() {
			if file := yamlnode.Text(chart, "valuesFile"); file != "" {
				k.include(file, false)
			}
			inline := k.site
			inline.node = yamlnode.Get(chart, "valuesInline")
			k.walk(inline)
			for _, file := range yamlnode.Items(chart, "additionalValuesFiles") {
				k.include(file.Value, false)
			}
		})
		if len(found) > 0 {
			k.sources = append(k.sources, found[0].layer(found[1:]...))
		}
	}
}

// generator reports whether the generator replaces the base's ConfigMap.
func (k *kustomizer) generator(generator *yaml.Node) bool {
	if yamlnode.Text(generator, "name") != argocm.ConfigMapName {
		// It may hold the values of a HelmRelease.
		for _, item := range yamlnode.Items(generator, "files") {
			if path := item.Value[strings.Index(item.Value, "=")+1:]; isYAMLName(path) {
				k.include(path, false)
			}
		}
		return false
	}
	source := &Source{Shape: Kustomization, At: k.text.at(generator)}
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
	k.sources = append(k.sources, source)
	return yamlnode.Text(generator, "behavior") == "replace"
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
