// Package render shows one report, or a matrix of them, in every format.
package render

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"

	"argohealth/e2e/internal/model/report"
)

// format is one of a run's files. Each that we write holds its mark, by which it is told from a user's file of that
// name.
type format struct {
	name, mark string
	write      func(io.Writer, page) error
}

// WriteAll writes report.json (matrix.json, for several reports), junit.xml,
// summary.md and report.html, each atomically. One that fails does not stop the rest.
// They point to the evidence that lies beside each report: in dir, unless the report was read from elsewhere.
func WriteAll(dir string, reports ...report.Report) error {
	return write(dir, newPage(reports), false)
}

// WriteOurs is WriteAll for a run that has not been accepted: it replaces our own files, and none of the user's.
func WriteOurs(dir string, r report.Report) error {
	return write(dir, newPage([]report.Report{r}), true)
}

func write(dir string, p page, onlyOurs bool) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return fmt.Errorf("writing the reports: %w", err)
	}
	for i, r := range p.Runs {
		// Until a run is accepted, the evidence in its folder is an earlier one's.
		if !onlyOurs && (r.Dir != "" || !p.IsMatrix()) {
			p.Runs[i].Evidence = findEvidence(cmp.Or(r.Dir, dir), dir)
		}
	}
	formats := []format{
		{report.FileName, `"healthLuaSHA256"`, writeJSON},
		{"junit.xml", `<testsuites name="argohealth"`, writeJUnit},
		{"summary.md", "## argohealth ", writeMarkdown},
		{"report.html", "<title>argohealth ", writeHTML},
	}
	if p.IsMatrix() {
		formats[0].name = "matrix.json"
	}
	var options []renameio.Option
	if slices.ContainsFunc(p.Runs, func(r run) bool { return r.Private }) {
		options = append(options, renameio.WithStaticPermissions(0o600))
	}
	var errs []error
	for _, f := range formats {
		path := filepath.Join(dir, f.name)
		if onlyOurs {
			if present, err := os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) &&
				!bytes.Contains(present, []byte(f.mark)) {
				continue
			}
		}
		var content bytes.Buffer
		err := f.write(&content, p)
		if err == nil && options != nil {
			// Otherwise the new file would get the permissions of the one that it replaces.
			if err = os.Chmod(path, 0o600); errors.Is(err, fs.ErrNotExist) {
				err = nil
			}
		}
		if err == nil {
			err = renameio.WriteFile(path, content.Bytes(), 0o644, options...)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("writing %s: %w", path, err))
		}
	}
	return errors.Join(errs...)
}

func writeJSON(w io.Writer, p page) error {
	// The totals are for people and jq; report.Read counts the results itself.
	type stored struct {
		report.Report
		Totals report.Tally `json:"totals"`
	}
	reports := make([]stored, len(p.Runs))
	for i, r := range p.Runs {
		reports[i] = stored{r.Report, r.Tally}
		// Readers iterate over results and steps, so neither is ever null.
		reports[i].Results = append([]report.Result{}, r.Results...)
		for j, result := range r.Results {
			reports[i].Results[j].Steps = append([]report.Step{}, result.Steps...)
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	if p.IsMatrix() {
		return encoder.Encode(reports)
	}
	return encoder.Encode(reports[0])
}
