package report

import (
	"fmt"
	"slices"
)

// Decided returns the verdict that the report's contents give, whatever its Verdict field says. A run that broke or
// was interrupted has none, even beside a failure, because the breakage may have caused the failure.
func (r Report) Decided() Outcome {
	if r.Error != "" {
		return Error
	}
	return r.Tally().verdict()
}

func (t Tally) verdict() Outcome {
	switch {
	case t.Failed > 0:
		return Fail
	case t.Errored > 0, t.Passed == 0:
		return Error
	default:
		return Pass
	}
}

// NeverBegan reports whether the run broke before any scenario began, so that its Error is all there is to tell.
func (r Report) NeverBegan() bool {
	return r.Error != "" && !slices.ContainsFunc(r.Results, func(result Result) bool {
		return result.Outcome != Error || slices.ContainsFunc(result.Steps, func(s Step) bool { return !s.NotRun })
	})
}

// Overall returns the verdict of several runs: a failure in any one is a verdict on the check.
func Overall(reports []Report) Outcome {
	runs := make([]Result, len(reports))
	for i, r := range reports {
		runs[i].Outcome = r.Decided()
	}
	return Count(runs).verdict()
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

// Tally counts the scenarios. The offline suite counts as one more if it did not pass, so that no total hides that.
func (r Report) Tally() Tally {
	tally := Count(r.Results)
	if r.Offline != nil && r.Offline.Outcome() != Pass {
		tally = tally.Plus(Count([]Result{{Outcome: r.Offline.Outcome()}}))
	}
	return tally
}

// Plus adds two tallies.
func (t Tally) Plus(u Tally) Tally {
	return Tally{t.Passed + u.Passed, t.Failed + u.Failed, t.Errored + u.Errored, t.Skipped + u.Skipped}
}

// String is the totals line, on which errors count as failures.
func (t Tally) String() string {
	return fmt.Sprintf("%d passed, %d failed, %d skipped", t.Passed, t.Failed+t.Errored, t.Skipped)
}

// IsWrong reports whether the step saw an answer that fails the check. One that saw none is merely unproven.
func (s Step) IsWrong() bool {
	return s.Mismatch != "" || s.Observed != "" && !s.Holds() && !s.Advice
}

// Holds reports whether the step expected something and saw it.
func (s Step) Holds() bool {
	return s.Expected != "" && s.Observed == s.Expected
}
