package configfile

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/yamlnode"
	"argohealth/e2e/internal/model/finding"
)

// File is what one file holds.
type File struct {
	Path    string
	Sources []*Source
	// Findings are those that belong to none of the sources.
	Findings finding.List

	text  *Text
	parts parts
}

// Reader reads each file once. It is not safe for concurrent use.
type Reader struct {
	readFile func(path string) ([]byte, error)
	// files and included go by real path. An included file is a part of some Kustomization.
	files    map[string]*File
	included map[string]bool
}

// NewReader takes what gets the bytes of a file.
func NewReader(readFile func(path string) ([]byte, error)) *Reader {
	return &Reader{readFile: readFile, files: map[string]*File{}, included: map[string]bool{}}
}

// read returns a file that the user has named. Whatever keeps it from being read is a finding.
func (r *Reader) read(path string) *File {
	return r.readIf(path, nil)
}

// include returns a part of a Kustomization. Most have nothing to do with Argo CD, and are not parsed.
func (r *Reader) include(path string) *File {
	r.included[input.RealPath(path)] = true
	return r.readIf(path, func(text []byte) bool {
		signs := []string{argocm.ConfigMapName, "ArgoCD", "configs:", "helm:", " op:", `"op"`}
		return mayConfigure(path, text) ||
			slices.ContainsFunc(signs, func(sign string) bool { return bytes.Contains(text, []byte(sign)) })
	})
}

func mayConfigure(path string, text []byte) bool {
	if filepath.Ext(path) == ".lua" {
		return isHealthScript(path, string(text))
	}
	return isKustomizationFile(path) || mentions(string(text))
}

// readIf takes nil for a file that the user has named.
func (r *Reader) readIf(path string, matters func(text []byte) bool) *File {
	real := input.RealPath(path)
	if file, known := r.files[real]; known {
		return file // it is still empty if it includes itself
	}
	file := &File{Path: path, text: &Text{File: path}}
	content, err := r.readFile(path)
	text := content
	if err == nil {
		text, err = input.Decode(path, content)
	}
	isNamed := matters == nil
	if !isNamed && !matters(text) && (text != nil || !fileMentions(path)) {
		return file
	}
	r.files[real], file.text.Content = file, string(text)
	switch program := programs[filepath.Ext(path)]; {
	case err != nil:
		file.Findings = finding.List{file.text.unreadable(err)}
	case program != "":
		file.Findings = finding.List{templateFinding(file.text.Position(1), "")}
		file.Findings[0].Message = "This is " + program + ", and give the result."
	case filepath.Ext(path) == ".lua":
		file.text.Content = string(content)
		file.Sources = []*Source{scriptSource(file.text)}
	default:
		r.search(file, isNamed)
	}
	return file
}

// fileMentions looks through a file that could not be read whole.
func fileMentions(path string) bool {
	file, err := input.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	words := bufio.NewScanner(file)
	for words.Split(bufio.ScanWords); words.Scan(); {
		if mentions(words.Text()) {
			return true
		}
	}
	return false
}

func (r *Reader) search(file *File, isNamed bool) {
	if err := file.text.parse(); err != nil {
		if isNamed || mentions(file.text.Content) {
			file.Findings = finding.List{file.text.failure(err)}
		}
		return
	}
	f := &finder{reader: r, claimed: map[*yaml.Node]bool{}}
	f.documents(site{text: file.text})
	f.settleStrays()
	// Values without configs.cm are worth having only where nothing says more.
	if slices.ContainsFunc(f.sources, func(s *Source) bool { return !s.implied }) {
		f.sources = slices.DeleteFunc(f.sources, func(s *Source) bool { return s.implied })
	}
	file.Sources, file.Findings, file.parts = joinValuesFrom(f.sources), f.loose.Findings, f.parts
}

// joinValuesFrom lays a HelmRelease over the one other set of values beside it, which is what its valuesFrom names.
func joinValuesFrom(sources []*Source) []*Source {
	for i, release := range sources {
		if len(sources) == 2 && strings.HasSuffix(release.Beneath, "valuesFrom") && sources[1-i].Beneath == "" &&
			slices.Contains([]string{"ConfigMap", "Secret", ""}, sources[1-i].object.kind) &&
			!sources[1-i].object.is(theConfigMap) {
			joined := sources[1-i].layer(release)
			joined.Beneath, joined.object, joined.path = "", release.object, nil
			return []*Source{joined}
		}
	}
	return sources
}

func (s *Source) inertFinding() finding.List {
	if s.Inert == "" || !s.HasHealth() {
		return nil
	}
	return finding.List{{
		Rule: finding.MisplacedKey, Severity: finding.Advice, Position: s.At,
		Message: s.Inert + ". Unless something else passes these health checks on, move them to argocd-cm.",
	}}
}

// Load returns the one configuration at a path: a file, the folder of a Kustomization, or a tree of health.lua files.
func (r *Reader) Load(path string) (*Source, error) {
	path = FileOf(path)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return loadTree(path)
	}
	file := r.read(path)
	sources := slices.DeleteFunc(slices.Clone(file.Sources), func(s *Source) bool { return s.Inert != "" })
	source := &Source{Shape: Keys, At: finding.Position{File: path, Line: 1}}
	if len(sources) > 0 {
		*source = *sources[0]
	}
	source.Findings = slices.Concat(source.Findings, file.Findings)
	switch unread := source.Findings.Of(finding.Unreadable, finding.Template); {
	case len(unread) > 0:
		return nil, exit.BadInputf("%s", unread[0])
	case len(sources) > 1:
		return nil, exit.BadInputf("%s: both %s and %s configure argocd-cm; keep one in the file", path, sources[0],
			sources[1])
	case len(sources) == 0 && len(file.Sources) > 0:
		return nil, exit.BadInputf("%s: %s; give the file that has its settings", path, file.Sources[0].Inert)
	case !source.HasHealth() && len(source.Findings.Of(finding.Unread)) > 0:
		return nil, exit.BadInputf("%s", source.Findings.Of(finding.Unread)[0])
	case len(sources) == 0 && len(file.Findings) == 0:
		return nil, exit.BadInputf("%s: %s", path, file.describe())
	}
	return source, nil
}

// describe says what a file holds instead of a configuration, so that a misspelt kind or name shows.
func (f *File) describe() string {
	holds := "nothing"
	if documents := f.text.Documents; len(documents) > 0 {
		root := documents[0].Content[0]
		if holds = "no kind"; yamlnode.HasAny(root, "kind") {
			holds = fmt.Sprintf("a %q named %q", yamlnode.Text(root, "kind"), yamlnode.Text(root, "metadata", "name"))
		}
	}
	return fmt.Sprintf("the file holds %s, and nothing shows that it configures Argo CD; give the ConfigMap "+
		"argocd-cm, "+
		"the Argo CD chart's values, an ArgoCD resource or a Kustomization, or start values with "+
		"`argohealth config --format values`", holds)
}

func loadTree(folder string) (*Source, error) {
	found, err := Scan([]string{folder})
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, source := range found.Sources {
		if source.Shape != Scripts {
			return nil, exit.BadInputf("%s: is a folder, and has %s in %s; name the one file to use",
				folder, source.Shape, source.At.File)
		}
		for _, setting := range source.Settings {
			entries = append(entries, setting.Entries...)
		}
	}
	if len(entries) == 0 {
		return nil, exit.BadInputf("%s: is a folder with neither a Kustomization nor %s files", folder, ScriptField)
	}
	tree := &Source{Shape: Scripts, At: finding.Position{File: folder}}
	tree.setScripts(entries)
	return tree, nil
}
