// Package render shows one report, or a matrix of them, in every format.
package render

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"argohealth/e2e/internal/model/report"
)

// WriteAll writes report.json (matrix.json, for several reports), junit.xml,
// summary.md and report.html, each atomically. One that fails does not stop the rest.
func WriteAll(dir string, reports ...report.Report) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return fmt.Errorf("writing the reports: %w", err)
	}
	p := newPage(reports)
	jsonName := report.FileName
	if p.IsMatrix() {
		jsonName = "matrix.json"
	}
	write := func(name string, format func(io.Writer, page) error) error {
		var content bytes.Buffer
		err := format(&content, p)
		if err == nil {
			err = renameio.WriteFile(filepath.Join(dir, name), content.Bytes(), 0o644)
		}
		if err != nil {
			return fmt.Errorf("writing %s: %w", filepath.Join(dir, name), err)
		}
		return nil
	}
	return errors.Join(
		write(jsonName, writeJSON),
		write("junit.xml", writeJUnit),
		write("summary.md", writeMarkdown),
		write("report.html", writeHTML),
	)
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
