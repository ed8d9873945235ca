package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
)

func (j *Judgement) application(expected scenario.Application, observed *scenario.Application) {
	if observed == nil {
		j.note(AwaitsArgo, "the Application has not been read")
		return
	}
	j.compare("Application", "operation", expected.Operation, observed.Operation)
	j.compare("Application", "sync", expected.Sync, observed.Sync)
	j.compare("Application", "health", expected.Health, observed.Health)
	if expected.Prunes != nil {
		j.compare("Application", "prunes", list(expected.Prunes), list(observed.Prunes))
	}
}

func (j *Judgement) diagnosis(expected scenario.Verify, observed *timeline.Diagnosis) {
	if observed == nil {
		j.note(AwaitsArgo, "argohealth verify has not answered")
		return
	}
	code := exit.Conformant
	if len(expected.Causes) > 0 {
		code = exit.NotConformant
	}
	const answer = "exit %d: %s"
	j.compare("argohealth verify", "diagnosis", fmt.Sprintf(answer, code, list(expected.Causes)),
		fmt.Sprintf(answer, observed.ExitCode, list(observed.Causes)))
}

// compare skips what the step does not expect.
func (j *Judgement) compare(subject, aspect, expected, observed string) {
	if expected == "" {
		return
	}
	j.Steps = append(j.Steps, report.Step{
		State: aspect, Subject: subject, Expected: expected, Observed: cmp.Or(observed, "nothing"),
	})
	if observed != expected {
		j.note(Contradicted, "%s, %s: expected %q, found %q", subject, aspect, expected, observed)
	}
}

func list(names []string) string {
	if len(names) == 0 {
		return "nothing"
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
}
