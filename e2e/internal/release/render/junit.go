package render

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/jstemmer/go-junit-report/v2/junit"

	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/model/report"
)

func writeJUnit(w io.Writer, p page) error {
	suites := junit.Testsuites{Name: "argohealth"}
	for id, r := range p.Runs {
		suites.AddSuite(r.suite(id))
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	return suites.WriteXML(w)
}

func (r run) suite(id int) junit.Testsuite {
	suite := junit.Testsuite{
		ID:   id,
		Name: fmt.Sprintf("Argo CD %s, Bridge %s", r.Label, r.Bridge.Kind),
		Time: fmt.Sprintf("%.3f", r.Seconds),
	}
	if !r.Started.IsZero() {
		suite.SetTimestamp(r.Started)
	}
	for _, f := range r.Facts() {
		suite.AddProperty(f.Name, f.Value)
	}
	for _, result := range r.Results {
		suite.AddTestcase(testcase(suite.Name, result))
	}
	if r.Offline != nil && r.Offline.Outcome() != report.Pass {
		suite.AddTestcase(testcase(suite.Name, report.Result{
			Scenario: "the offline suite", Outcome: r.Offline.Outcome(),
			Reason: r.Offline.Summary() + "\n" + r.OfflineText(),
		}))
	}
	// Without this, a reader of JUnit shows a run that broke after its last pass as green.
	if r.Problem() != "" {
		suite.AddTestcase(
			testcase(suite.Name, report.Result{Scenario: "the run itself", Outcome: report.Error, Reason: r.Problem()}))
	}
	return suite
}

func testcase(class string, result report.Result) junit.Testcase {
	c := junit.Testcase{Name: result.Scenario, Classname: class, Time: fmt.Sprintf("%.3f", result.Seconds)}
	firstLine, _, _ := strings.Cut(result.Reason, "\n")
	// encoding/xml lets characters that XML forbids into CDATA, hence quote and grid.text.
	reason := &junit.Result{Message: sanitize.Line(firstLine), Data: quote("", result.Reason)}
	switch result.Outcome {
	case report.Pass:
	case report.Fail:
		c.Failure = reason
	case report.Skip:
		c.Skipped = reason
	default:
		c.Error = reason
	}
	if len(result.Steps) > 0 {
		c.SystemOut = &junit.Output{Data: stepGrid(result).text()}
	}
	return c
}
