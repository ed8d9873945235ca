package suite

import (
	"github.com/onsi/gomega"
	"github.com/onsi/gomega/gcustom"

	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/release/render"
)

// beProved matches a result in which Argo has met every expectation. Its failure is all that a reader of `go test`
// needs.
func beProved() gomega.OmegaMatcher {
	return gcustom.MakeMatcher(func(result report.Result) (bool, error) { return result.Outcome == report.Pass, nil }).
		WithTemplate("Expected the scenario {{.To}} be proved, and its outcome is {{.Actual.Outcome}}:\n"+
			"{{call .Data .Actual}}", render.Scenario)
}
