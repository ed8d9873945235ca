package configfile

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/konfig"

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
	for _, item := range slices.Concat(yamlnode.Items(s.node, "resources"), yamlnode.Items(s.node, "bases")) {
		k.addBases(k.include(item.Value).Sources)
	}
	k.charts()
	for _, generator := range yamlnode.Items(s.node, "configMapGenerator") {
		k.generator(generator)
	}
	for _, item := range yamlnode.Items(s.node, "components") {
		component := k.include(item.Value).parts
		k.addBases(component.bases)
		k.patches = append(k.patches, component.patches...)
	}
	for _, field := range []string{"patchesStrategicMerge", "patches", "patchesJson6902"} {
		for _, item := range yamlnode.Items(s.node, field) {
			k.patch(s.child(field, item))
		}
	}
	k.transformers()

	sources := slices.Clone(k.bases)
	for _, p := range k.patches {
		sources = p.apply(sources, &f.loose)
	}
	for _, source := range sources {
		own := *source
		own.Shape, own.At = Kustomization, s.at()
		if namespace := yamlnode.Text(s.node, "namespace"); namespace != "" {
			own.object.namespaces = append(slices.Clip(own.object.namespaces), namespace)
		}
		f.sources = append(f.sources, &own)
	}
	f.parts = k.parts
}

// parts are what a Kustomization consists of. Those of a component become its user's.
type parts struct {
	bases   []*Source
	patches []patch
}

type kustomizer struct {
	*finder
	site
	parts
}

func (k *kustomizer) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(k.text.File), path)
}

// include leaves out what is not on this machine.
func (k *kustomizer) include(path string) *File {
	if info, err := os.Stat(FileOf(k.resolve(path))); path == "" || err != nil || !info.Mode().IsRegular() {
		return &File{text: &Text{}}
	}
	file := k.reader.include(FileOf(k.resolve(path)))
	k.loose.Findings = append(k.loose.Findings, file.Findings...).Sorted()
	return file
}

func (k *kustomizer) addBases(sources []*Source) {
	for _, source := range sources {
		switch isSame := func(known *Source) bool { return known.At == source.At && known.object.is(source.object) }; {
		case source.Inert != "":
			delete(k.reader.included, input.RealPath(source.At.File)) // so that it is linted on its own
		case !source.implied && !slices.ContainsFunc(k.bases, isSame):
			k.bases = append(k.bases, source)
		}
	}
}

func (k *kustomizer) charts() {
	for _, chart := range yamlnode.Items(k.node, "helmCharts") {
		values := slices.Clone(k.include(yamlnode.Text(chart, "valuesFile")).Sources)
		values = append(values, k.during(func() {
			k.walk(k.child("valuesInline",
				yamlnode.Get(chart, "valuesInline")))
		})...)
		for _, file := range yamlnode.Items(chart, "additionalValuesFiles") {
			values = append(values, k.include(file.Value).Sources...)
		}
		if len(values) > 0 {
			rendered := values[0].layer(values[1:]...)
			rendered.object, rendered.path, rendered.implied = theConfigMap, []string{"data"}, false
			k.bases = append(k.bases, rendered)
		}
	}
}

// patch reads a patch that is a path or a text, or that has one of them beside its target.
func (k *kustomizer) patch(s site) {
	inline := cmp.Or(yamlnode.Get(s.node, "patch"), yamlnode.Get(s.node, "jsonOp"))
	if strings.ContainsAny(s.node.Value, "\n{") {
		inline = s.node
	}
	var file *File
	if inline == nil {
		file = k.include(cmp.Or(yamlnode.Text(s.node, "path"), s.node.Value))
	} else if file = (&File{text: s.text.inner(inline)}); file.text.parse() == nil {
		file.Sources = k.during(func() { k.documents(site{text: file.text}) })
	} else {
		k.walk(s.child("patch", inline))
	}
	for _, document := range file.text.Documents {
		p := patch{root: document.Content[0], target: yamlnode.Get(s.node, "target"), at: s.at()}
		for _, source := range file.Sources {
			switch {
			case source.object.root != p.root || source.implied:
			case source.Inert == "" || p.target != nil:
				p.sources = append(p.sources, source)
			default:
				k.loose.Findings = append(k.loose.Findings, source.inertFinding()...)
			}
		}
		k.patches = append(k.patches, p)
	}
}

// transformers reads those that are patches. Any other one, or a replacement, that touches health keys cannot be
// followed.
func (k *kustomizer) transformers() {
	refuse := func(s site) {
		k.loose.report(finding.Template, finding.Error, s.at(), "",
			"This changes the health checks in a way that is not followed. Render it first with `kustomize build`.")
	}
	for _, field := range []string{"transformers", "generators", "replacements"} {
		for _, item := range yamlnode.Items(k.node, field) {
			path := cmp.Or(yamlnode.Text(item, "path"), item.Value)
			written, _ := yaml.Marshal(item) // it has been parsed
			text := &Text{File: k.resolve(path), Content: string(written)}
			if content, err := k.reader.readFile(text.File); err == nil {
				text.Content = string(content)
			}
			isPatch := text.parse() == nil && len(text.Documents) == 1 &&
				slices.Contains(patchKinds, yamlnode.Text(text.Documents[0].Content[0], "kind"))
			if isPatch {
				k.reader.included[input.RealPath(text.File)] = true
				k.patch(site{text: text, node: text.Documents[0].Content[0]})
			} else if mentions(text.Content) {
				refuse(k.child(field, item))
			}
		}
	}
}

var patchKinds = []string{"PatchTransformer", "PatchJson6902Transformer"}
