package report

import (
	"path/filepath"

	"sigs.k8s.io/json"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
)

// Read opens a report.json. Fields that it does not know are ignored, since the
// format only grows; a field given twice is refused, since readers disagree on which counts.
func Read(path string) (Report, error) {
	text, err := input.Read(path)
	if err != nil {
		return Report{}, err
	}
	var r Report
	duplicates, err := json.UnmarshalStrict(text, &r, json.DisallowDuplicateFields)
	switch {
	case err != nil:
		return Report{}, exit.BadInputf("%s: truncated, or not a report: %w", path, err)
	case len(duplicates) > 0:
		return Report{}, exit.BadInputf("%s: ambiguous: %w", path, duplicates[0])
	case r.SchemaVersion == 0:
		return Report{}, exit.BadInputf("%s: not a report: it has no schemaVersion", path)
	case r.SchemaVersion != SchemaVersion:
		return Report{}, exit.BadInputf("%s: schemaVersion is %d, and this argohealth reads %d",
			path, r.SchemaVersion, SchemaVersion)
	}
	r.Dir = filepath.Dir(path)
	return r, nil
}
