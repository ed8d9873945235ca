package report

import (
	"fmt"
	"slices"
)

// Decide returns the verdict of a run. A run that broke or was interrupted has
// none, even beside a failure, because the breakage may have caused the failure.
func Decide(results []Result, runErr error) Outcome {
	if runErr != nil {
		return Error
	}
	switch tally := Count(results); {
	case tally.Failed > 0:
		return Fail
	case tally.Errored > 0, tally.Passed == 0:
		return Error
	default:
		return Pass
	}
}

// Decided returns the verdict that the report's contents give, whatever its Verdict field says.
func (r Report) Decided() Outcome {
	if r.Error != "" {
		return Error
	}
	return Decide(r.Results, nil)
}

// NeverBegan reports whether the run broke before any scenario began, so that its Error is all there is to tell.
func (r Report) NeverBegan() bool {
	return r.Error != "" && !slices.ContainsFunc(r.Results, func(result Result) bool {
		return result.Outcome != Error || len(result.Steps) > 0
	})
}

// Overall returns the verdict of several runs: a failure in any one is a verdict on the check.
func Overall(reports []Report) Outcome {
	runs := make([]Result, len(reports))
	for i, r := range reports {
		runs[i].Outcome = r.Decided()
	}
	return Decide(runs, nil)
}

// Tally counts results by outcome.
type Tally struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Errored int `json:"errored"`
	Skipped int `json:"skipped"`
}

// Count tallies results. An outcome that it does not know is an error.
func Count(results []Result) Tally {
	var tally Tally
	for _, result := range results {
		switch result.Outcome {
		case Pass:
			tally.Passed++
		case Fail:
			tally.Failed++
		case Skip:
			tally.Skipped++
		default:
			tally.Errored++
		}
	}
	return tally
}

// String is the totals line, on which errors count as failures.
func (t Tally) String() string {
	return fmt.Sprintf("%d passed, %d failed, %d skipped", t.Passed, t.Failed+t.Errored, t.Skipped)
}

// Holds reports whether the step expected something and saw it.
func (s Step) Holds() bool {
	return s.Expected != "" && s.Observed == s.Expected
}
