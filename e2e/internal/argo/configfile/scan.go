package configfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/model/finding"
)

// Found is all that some files and folders hold.
type Found struct {
	Sources []*Source
	// Findings are those that belong to none of the sources.
	Findings finding.List
	// Manifests are the YAML and JSON files, among which there may be CRDs.
	Manifests []string
}

var (
	yamlName     = regexp.MustCompile(`(?i)\.(ya?ml|json)$`)
	templateName = regexp.MustCompile(`(?i)\.(tpl|tmpl|tftpl|gotmpl|j2|jinja2?|template|erb|in)$`)
)

func isYAMLName(path string) bool { return yamlName.MatchString(path) }

// Scan reads the files that are named, and those under the folders that speak of health checks. A template that is
// only come across is advice, so that a repository which has one can still pass.
func Scan(paths []string) (Found, error) {
	r := NewReader(input.ReadBytes)
	var found Found
	var files []*File
	named := map[string]bool{}
	for _, root := range paths {
		for path, err := range input.Walk(root, ".git", "node_modules", ".terraform") {
			switch {
			case err != nil && !isDangling(path, root):
				return Found{}, err
			case err != nil:
				continue
			case path == root:
				named[path], files = true, append(files, r.read(path))
			case isCandidate(path):
				files = append(files, r.readIf(path, func(text []byte) bool { return mayConfigure(path, text) }))
			}
			if isYAMLName(path) {
				found.Manifests = append(found.Manifests, path)
			}
		}
	}
	seen := map[*Source]bool{}
	for _, file := range files {
		// A part is judged with the Kustomization that has the rest, such as its useOpenLibs.
		if r.included[input.RealPath(file.Path)] {
			continue
		}
		found.Findings = append(found.Findings, file.Findings...)
		for _, source := range file.Sources {
			if !seen[source] {
				seen[source], found.Sources = true, append(found.Sources, source)
				found.Findings = slices.Concat(found.Findings, source.Findings, source.inertFinding())
			}
		}
	}
	for i, f := range found.Findings {
		if f.Rule == finding.Template && !named[f.File] {
			found.Findings[i].Severity = finding.Advice
		}
	}
	return found, nil
}

func isCandidate(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && (isYAMLName(path) || templateName.MatchString(path) ||
		programs[filepath.Ext(path)] != "" || filepath.Ext(path) == ".lua" || isKustomizationFile(path))
}

// isDangling reports whether a path in a folder is a link to nowhere, which repositories do have.
func isDangling(path, root string) bool {
	info, err := os.Lstat(path)
	return path != root && err == nil && info.Mode()&fs.ModeSymlink != 0
}
