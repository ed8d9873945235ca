// Package reporttest makes up reports for the tests of the code that reads them.
package reporttest

import (
	"strconv"
	"time"

	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/workload"
)

// Check is the script that a Passing report was made with.
const Check = `return { status = "Healthy" }`

// Passing returns a report of two core scenarios, session-life and proxy-life, that fill
// the worker table, followed by one passed extended scenario for each further name.
func Passing(argoVersion string, further ...string) report.Report {
	r := report.Report{
		SchemaVersion:   report.SchemaVersion,
		Verdict:         report.Pass,
		Profile:         "full",
		Started:         time.Date(2027, 1, 2, 3, 4, 5, 0, time.UTC),
		Seconds:         41.5,
		Argo:            report.Argo{Version: argoVersion + "+build", Requested: argoVersion, Engine: "v0.0.0-engine"},
		Kubernetes:      "v1.34.3",
		ContainerEngine: "podman",
		Images:          "source",
		ImageDigests: []report.Image{
			{Name: "localhost/argocd:" + argoVersion, Digest: "sha256:" + report.Digest(argoVersion)},
		},
		Bridge:          report.Build{Kind: report.StandIn, ChartVersion: "2.1.0"},
		HealthLuaSHA256: report.Digest(Check),
	}
	for _, role := range workload.Default().Roles {
		r.Results = append(r.Results, life(role))
	}
	for _, name := range further {
		r.Results = append(r.Results, report.Result{
			Scenario: name, Profile: "extended", Outcome: report.Pass,
			Steps: []report.Step{{State: "ready", Subject: "finite", Expected: "Progressing", Observed: "Progressing"}},
		})
	}
	return r
}

// Break makes Argo call the ready session worker Progressing, with the given message.
func Break(r report.Report, message string) report.Report {
	session := &r.Results[0]
	r.Verdict, session.Outcome, session.Reason = report.Fail, report.Fail,
		"ready: expected Healthy, and Argo said: "+message
	session.Steps[1].Observed, session.Steps[1].Message = "Progressing", message
	session.Steps[1].Faults = []report.Answer{{ResourceVersion: session.Timeline[1].ResourceVersion}}
	session.Timeline[1].Health, session.Timeline[1].Message = "Progressing", message
	return r
}

func life(role string) report.Result {
	result := report.Result{
		Scenario: role + "-life", Profile: "core", Outcome: report.Pass, Seconds: 7,
		Claim: "Argo CD follows a " + role + " worker through every state.",
	}
	for _, row := range (report.Report{}).WorkerTable() {
		if row.Role != role {
			continue
		}
		row.Subject, row.Observed = "bridge-"+role, row.Expected
		nth := len(result.Steps)
		result.Steps = append(result.Steps, row.Step)
		result.Timeline = append(result.Timeline, report.Moment{
			Subject: row.Subject, ResourceVersion: strconv.Itoa(100 + nth), AtMillis: int64(1000 * nth),
			State: row.State, Health: row.Expected, LagMillis: new(int64(250)),
		})
	}
	return result
}
