package report_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/report/reporttest"
)

func TestDecide(t *testing.T) {
	type outcomes = []report.Outcome
	for name, c := range map[string]struct {
		outcomes outcomes
		runErr   error
		want     report.Outcome
	}{
		"passes":                   {outcomes{report.Pass, report.Pass}, nil, report.Pass},
		"a skip beside a pass":     {outcomes{report.Skip, report.Pass}, nil, report.Pass},
		"a failure":                {outcomes{report.Pass, report.Fail}, nil, report.Fail},
		"a failure and an error":   {outcomes{report.Error, report.Fail}, nil, report.Fail},
		"an error":                 {outcomes{report.Pass, report.Error}, nil, report.Error},
		"no results":               {nil, nil, report.Error},
		"nothing but skips":        {outcomes{report.Skip}, nil, report.Error},
		"an unknown outcome":       {outcomes{report.Pass, ""}, nil, report.Error},
		"passes, then a signal":    {outcomes{report.Pass}, errors.New("interrupted"), report.Error},
		"a failure, then a signal": {outcomes{report.Fail}, errors.New("interrupted"), report.Error},
	} {
		t.Run(name, func(t *testing.T) {
			var results []report.Result
			for _, outcome := range c.outcomes {
				results = append(results, report.Result{Outcome: outcome})
			}
			r := report.Report{Results: results}
			if c.runErr != nil {
				r.Error = c.runErr.Error()
			}
			NewWithT(t).Expect(r.Decided()).To(Equal(c.want))
		})
	}
}

func TestWorkerTable(t *testing.T) {
	g := NewWithT(t)
	right := reporttest.Passing("v3.5.2").Results
	wrong := reporttest.Break(reporttest.Passing("v3.5.2"), "").Results
	stockArgo := report.Result{
		Steps: []report.Step{{State: "ready", Role: "session", Expected: "Progressing", Observed: "Progressing"}},
	}

	g.Expect(tableOf(right).Held()).To(Equal(12))
	g.Expect(tableOf(right[:1]).Held()).To(Equal(6))
	g.Expect(tableOf(append(wrong, right...)).Held()).
		To(Equal(11), "a later right answer must not hide a wrong one")
	g.Expect(tableOf(append(right, wrong...)).Held()).To(Equal(11))
	g.Expect(tableOf([]report.Result{stockArgo}).Held()).To(BeZero())

	const readySession = 2
	unseen := report.Result{
		Outcome: report.Error, Steps: []report.Step{{State: "ready", Role: "session", Expected: "Healthy"}},
	}
	g.Expect(tableOf([]report.Result{unseen, right[0]})[readySession].Outcome).
		To(Equal(report.Error), "the check is not to blame")
	g.Expect(tableOf([]report.Result{unseen, wrong[0]})[readySession].Outcome).To(Equal(report.Fail))
}

// Never edit testdata/version-1.json: it stands for the reports that users have stored.
func TestStoredReportsKeepOpening(t *testing.T) {
	g := NewWithT(t)
	stored, err := os.ReadFile("testdata/version-1.json")
	g.Expect(err).NotTo(HaveOccurred())
	r, err := report.Read("testdata/version-1.json")
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(json.Marshal(r)).To(MatchJSON(stored), "every field must survive")
	g.Expect(r.Decided()).To(Equal(report.Fail))
	g.Expect(r.Argo.Release()).To(Equal("v3.5.2"))
}

func read(t *testing.T, text string) (report.Report, error) {
	path := filepath.Join(t.TempDir(), "stored.json")
	NewWithT(t).Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
	return report.Read(path)
}

func TestReadIgnoresFieldsAddedLater(t *testing.T) {
	NewWithT(t).Expect(read(t, `{"schemaVersion": 1, "profile": "core", "later": [1]}`)).
		To(HaveField("Profile", "core"))
}

func TestReadRefuses(t *testing.T) {
	for text, cause := range map[string]string{
		``:                                  "truncated",
		`{"schemaVersion": 1, "results": [`: "truncated",
		`{"schemaVersion": 1}{}`:            "not a report",
		`{"kind": "Pod"}`:                   "no schemaVersion",
		`{"schemaVersion": 2}`:              "schemaVersion is 2",
		`{"schemaVersion": 1, "results": [{"outcome": "fail", "outcome": "pass"}]}`: `field "results[0].outcome"`,
	} {
		g := NewWithT(t)
		_, err := read(t, text)
		g.Expect(err).To(MatchError(And(ContainSubstring("stored.json"), ContainSubstring(cause))), text)
		g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput))
	}
}

func tableOf(results []report.Result) report.Table {
	return report.Report{Results: results}.WorkerTable()
}
