package annotate

import (
	"cmp"
	"fmt"
	"strings"

	kubeyaml "sigs.k8s.io/yaml"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/configfile"
	"argohealth/e2e/internal/model/finding"
	"argohealth/e2e/internal/model/report"
)

// Offline returns the findings of the offline suite at the lines where the Pod check is written.
func Offline(found report.Offline, script *configfile.Text) (r Report) {
	add := func(rule finding.Rule, isAdvice bool, line int, message string) *finding.Finding {
		f := finding.Finding{
			Rule: rule, Severity: finding.Error, Position: script.Position(max(line, 1)), Key: argocm.PodKey,
			Kind:    "Pod",
			Message: message, Code: script.Line(line),
		}
		if isAdvice {
			f.Severity = finding.Advice
		}
		r.Findings = append(r.Findings, f)
		return &r.Findings[len(r.Findings)-1]
	}
	for _, own := range found.Findings {
		f := add(finding.PodHealth, own.Advice, cmp.Or(own.StatusLine, own.Line),
			fmt.Sprintf("For a Pod in the state %s, %s.", own.State, own.Problem))
		_ = kubeyaml.Unmarshal([]byte(own.Pod), &f.Object) // the suite wrote it
		if f.At = own.At; strings.HasPrefix(own.Problem, "the check failed") {
			f.Rule = finding.Crash
		}
	}
	for _, line := range found.Unreached {
		f := add(finding.Unreached, true, line, "No Pod reached all of this line. Remove what cannot run.")
		r.Unreached = append(r.Unreached, f.Position)
	}
	return r
}
