package render

import (
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"argohealth/e2e/internal/model/report"
)

// evidence is what a run saved beside its report. It is read from the disk, so that no link leads nowhere.
type evidence struct {
	// Folder is empty if there is none.
	Folder string
	files  []string
}

type link struct{ Name, URL string }

// findEvidence looks beside the report in dir. The paths lead there from the folder from, if there is one.
func findEvidence(dir, from string) evidence {
	e := evidence{Folder: filepath.Join(dir, report.EvidenceDir)}
	// What cannot be read cannot be opened from the page either.
	_ = fs.WalkDir(os.DirFS(e.Folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			e.files = append(e.files, name)
		}
		return nil
	})
	if len(e.files) == 0 {
		return evidence{}
	}
	if from != "" {
		e.Folder = relative(from, e.Folder)
	}
	return e
}

// relative lets the links work wherever the folders are unpacked. Like a browser, it does not resolve symbolic links.
func relative(from, to string) string {
	from, _ = filepath.Abs(from)
	to, _ = filepath.Abs(to)
	if rel, err := filepath.Rel(from, to); err == nil {
		return rel
	}
	return to
}

// Link leads to the folder.
func (e evidence) Link() link { return link{e.Folder + "/", e.url("") + "/"} }

// Of links the files of one scenario.
func (e evidence) Of(scenario string) (links []link) {
	for _, file := range e.files {
		if name, ok := strings.CutPrefix(file, scenario+"/"); ok {
			links = append(links, link{name, e.url(file)})
		}
	}
	return links
}

// Logs links what is no scenario's: each file at the top, and each folder there as a whole.
func (r run) Logs() (links []link) {
	listed := map[string]bool{}
	for _, result := range r.Results {
		listed[result.Scenario] = true
	}
	for _, file := range r.Evidence.files {
		name, _, isFolder := strings.Cut(file, "/")
		if listed[name] {
			continue
		}
		listed[name] = true
		if isFolder {
			links = append(links, link{name + "/", r.Evidence.url(name) + "/"})
		} else {
			links = append(links, link{name, r.Evidence.url(name)})
		}
	}
	return links
}

func (e evidence) url(file string) string {
	return (&url.URL{Path: path.Join(e.Folder, file)}).String()
}
