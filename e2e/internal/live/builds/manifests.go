package builds

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/report"
)

// readManifests wraps plain manifests in a chart. They are its files and not its templates, so their text stays text.
func (b *Build) readManifests() error {
	if b.Install.Values+b.Install.ChartVersion != "" {
		return exit.BadInputf("plain manifests take neither --values nor --chart-version")
	}
	files := testbed.Files{}
	for _, source := range b.Install.Manifests {
		objects, err := manifestsUnder(source)
		if err != nil {
			return err
		}
		for _, object := range objects {
			if isSecret(object) {
				b.Secrets = append(b.Secrets, object)
			}
			if files[fmt.Sprintf("objects/%05d.json", len(files))], err = object.MarshalJSON(); err != nil {
				return exit.BadInputf("%s: %w", source, err)
			}
		}
	}
	b.Identity = report.Build{Kind: report.Other, Manifests: len(files), Digest: files.Digest()}
	files["Chart.yaml"] = fmt.Appendf(nil, "apiVersion: v2\nname: %s\nversion: %s\n", b.Chart.Name, localVersion)
	files["templates/objects.yaml"] = []byte(`{{ range $path, $_ := .Files.Glob "objects/*" }}
---
{{ $.Files.Get $path }}
{{ end }}`)
	b.Chart.Files = files
	return nil
}

func manifestsUnder(source string) (objects []*unstructured.Unstructured, err error) {
	files := []string{source}
	if info, _ := os.Stat(source); info != nil && info.IsDir() {
		if files, err = input.FilesUnder(source); err != nil {
			return nil, err
		}
	}
	for _, file := range files {
		if file != source && !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(file))) {
			continue
		}
		documents, err := readObjects(file)
		if err != nil {
			return nil, err
		}
		for i, document := range documents {
			items := []unstructured.Unstructured{*document}
			if list, err := document.ToList(); document.IsList() && err == nil {
				items = list.Items
			}
			for _, item := range items {
				if item.GetAPIVersion() == "" || item.GetKind() == "" || item.GetName()+item.GetGenerateName() == "" ||
					strings.HasPrefix(item.GetAPIVersion(), "kustomize.config.k8s.io/") {
					return nil, exit.BadInputf("%s: document %d is not an object with apiVersion, kind and a name; "+
						"render a chart or a Kustomization first", file, i+1)
				}
				objects = append(objects, &item)
			}
		}
	}
	if len(objects) == 0 {
		return nil, exit.BadInputf("%s: holds no manifests", source)
	}
	return objects, nil
}
