package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/model/report"
)

// page is what every format shows, worked out once.
type page struct {
	Runs    []run
	Verdict report.Outcome
	Tally   report.Tally
	Matrix  []matrixRow
	// contrasts names the settings that are not the same in every run.
	contrasts []string
}

// run is one report: a column of the matrix.
type run struct {
	report.Report
	// Label tells the run from the others on its page.
	Label string
	Tally report.Tally
	// Table is empty if the run was not about workers.
	Table report.Table
	// Contrast has the run's value of each of the page's contrasts.
	Contrast []fact
	Evidence evidence
}

type fact struct{ Name, Value string }

func newPage(reports []report.Report) page {
	p := page{Verdict: report.Overall(reports)}
	for _, r := range reports {
		shown := run{Report: r, Tally: r.Tally()}
		if r.IsAboutWorkers() {
			shown.Table = r.WorkerTable()
		}
		p.Runs, p.Tally = append(p.Runs, shown), p.Tally.Plus(shown.Tally)
	}
	slices.SortStableFunc(p.Runs, func(a, b run) int { return semver.Compare(a.version(), b.version()) })
	label(p.Runs)
	p.Matrix, p.contrasts = compare(p.Runs), contrast(p.Runs)
	return p
}

func (p page) IsMatrix() bool { return len(p.Runs) != 1 }

// HasWorkerTable reports whether any run was about workers.
func (p page) HasWorkerTable() bool {
	return slices.ContainsFunc(p.Runs, func(r run) bool { return len(r.Table) > 0 })
}

// Builds names each build that a run was about, once, so that no page passes a stand-in off as the vendor's chart.
func (p page) Builds() (builds []string) {
	for _, r := range p.Runs {
		if len(r.Table) > 0 && !r.NeverBegan() && !slices.Contains(builds, r.Builds()) {
			builds = append(builds, r.Builds())
		}
	}
	return builds
}

func anchor(run, result int) string { return fmt.Sprintf("run%d-%d", run, result) }

func (r run) version() string {
	return cmp.Or(r.Argo.Release(), r.Argo.Requested, "unknown version")
}

// Rows is the score of the worker table.
func (r run) Rows() string {
	if len(r.Table) == 0 {
		return "not about workers"
	}
	return fmt.Sprintf("%d of %d rows", r.Table.Held(), len(r.Table))
}

// Server names the Argo CD that answered.
func (r run) Server() string {
	if r.Argo.Version == "" {
		return fmt.Sprintf("%s was asked for, and no server answered", r.version())
	}
	return r.Argo.Version
}

// Facts lists what ran, down to each image.
func (r run) Facts() []fact {
	facts := r.SetUp()
	for _, w := range r.Workloads {
		facts = append(facts, fact{"Labels of " + w.Name, w.Labels})
		if w.Build.Digest != "" {
			facts = append(facts, fact{"Build of " + w.Name, w.Build.Digest})
		}
	}
	facts = append(facts, r.Holds()...)
	for _, image := range r.ImageDigests {
		facts = append(facts, fact{"Image " + image.Name, image.Digest})
	}
	return facts
}

// Holds says how the workers were kept in each state.
func (r run) Holds() (holds []fact) {
	for _, row := range r.Table {
		hold := fact{"Held in " + row.State, row.Held}
		if row.Held != "" && !slices.Contains(holds, hold) {
			holds = append(holds, hold)
		}
	}
	return holds
}

// settings are what two runs can differ in, besides the version of Argo CD.
func (r run) settings() []fact {
	when := func(holds bool, value string) string {
		if holds {
			return value
		}
		return ""
	}
	return slices.DeleteFunc([]fact{
		{"Workloads", r.Builds()},
		{"Profile", r.Profile},
		{"Focus", r.Focus},
		{"Scenario files", when(r.OwnScenarios, "the user's own")},
		{"Check SHA-256", r.HealthLuaSHA256},
		{"Configuration SHA-256", r.ConfigurationSHA256},
		{"Strict", when(r.Offline != nil && r.Offline.Strict, "advice fails too")},
		{"Argo namespace", r.Argo.Namespace},
		{"Kubernetes", r.Kubernetes},
		{"Container engine", r.ContainerEngine},
		{"Images", r.Images},
		{"argohealth", r.SuiteVersion},
	}, fact.isEmpty)
}

func (f fact) isEmpty() bool { return f.Value == "" }

// SetUp leaves out whatever the run did not get as far as learning.
func (r run) SetUp() []fact {
	facts := append([]fact{{"Argo CD", r.Server()}, {"gitops-engine", r.Argo.Engine}}, r.settings()...)
	if r.Offline != nil {
		facts = append(facts, fact{"Offline suite", r.Offline.Summary()})
	}
	if !r.Started.IsZero() {
		facts = append(facts, fact{"Started", r.Started.UTC().Format(time.RFC3339)}, fact{"Took", seconds(r.Seconds)})
	}
	return slices.DeleteFunc(facts, fact.isEmpty)
}

// Problem is why the run has no verdict, where no scenario's outcome says so.
func (r run) Problem() string {
	if r.Error == "" && r.Tally.Passed+r.Tally.Failed+r.Tally.Errored == 0 {
		return "no scenario ran"
	}
	return r.Error
}

// OfflineText is the offline suite's findings, each with its Pod.
func (r run) OfflineText() string {
	if r.Offline == nil {
		return ""
	}
	return Offline(*r.Offline, "")
}

// OfflineTone is "fail" if the offline suite's findings fail the check, and otherwise "advice".
func (r run) OfflineTone() string {
	if r.Offline.Outcome() == report.Fail {
		return "fail"
	}
	return "advice"
}

// Advice has a line for each live answer that is wrong only by our advice.
func (r run) Advice() (lines []string) {
	for _, result := range r.Results {
		lines = append(lines, result.Advice...)
	}
	return lines
}

// NotPassed lists the scenarios that failed, errored or were skipped.
func (r run) NotPassed() []report.Result {
	if r.NeverBegan() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Results), func(result report.Result) bool {
		return result.Outcome == report.Pass
	})
}

// placed is a result with its anchor.
type placed struct {
	report.Result
	Anchor string
}

// Ranked returns the results of a page's nth run: failures, errors, skips, passes with advice, and then the rest.
func (r run) Ranked(nth int) []placed {
	results := make([]placed, len(r.Results))
	for i, result := range r.Results {
		results[i] = placed{result, anchor(nth, i)}
	}
	slices.SortStableFunc(results, func(a, b placed) int { return cmp.Compare(a.rank(), b.rank()) })
	return results
}

func (p placed) rank() int {
	return slices.Index([]string{"fail", "error", "skip", "advice", "pass"}, p.Tone())
}

// Tone is the outcome, but "advice" for a pass that has some.
func (p placed) Tone() string {
	if p.Outcome == report.Pass && len(p.Advice) > 0 {
		return "advice"
	}
	return string(p.Outcome)
}

// Caveats counts what a verdict does not show: the advice, and the lines of the check that no Pod reached.
func (p page) Caveats() (caveats []string) {
	for _, r := range p.Runs {
		check := "The check"
		if p.IsMatrix() {
			check += " on " + r.Label
		}
		advice := len(r.Advice())
		if r.Offline != nil {
			advice += len(r.Offline.Findings) - len(r.Offline.Failures())
			if len(r.Offline.Unreached) > 0 {
				caveats = append(caveats, check+": "+r.Offline.Coverage())
			}
		}
		if advice > 0 {
			caveats = append(caveats, fmt.Sprintf("%s: advice, which fails only with --strict: %d", check, advice))
		}
	}
	return caveats
}

// Headline is the verdict and what it means.
func (p page) Headline() string {
	switch {
	case p.Verdict == report.Fail:
		return "FAIL: the check is not conformant"
	case p.Verdict == report.Error:
		return "ERROR: there is no verdict on the check"
	case p.Tally.Skipped > 0:
		return fmt.Sprintf("PASS, in part: %d skipped, and a skip proves nothing", p.Tally.Skipped)
	case slices.ContainsFunc(p.Runs, func(r run) bool { return r.Offline != nil && len(r.Offline.Unreached) > 0 }):
		return "PASS, in part: no Pod reached some lines of the check"
	default:
		return "PASS: every scenario that was selected holds"
	}
}

func observed(row report.Row) string {
	if row.Outcome == report.Skip {
		return "not run"
	}
	return cmp.Or(row.Observed, "nothing")
}

func mark(row report.Row) string {
	switch row.Outcome {
	case report.Pass:
		return "ok"
	case report.Fail:
		return "WRONG"
	default:
		return "unproven"
	}
}

// verdict is how a step came out, in the words of the worker table.
func verdict(step report.Step) string {
	switch {
	case step.IsWrong():
		return "WRONG"
	case step.Advice:
		return "advice"
	case step.Holds():
		return "ok"
	case step.NotRun:
		return "not run"
	default:
		return "unproven"
	}
}

func seconds(s float64) string { return fmt.Sprintf("%.1f s", s) }

// quote puts a prefix before each line of foreign text, so that no line of it can pose as ours.
func quote(prefix, text string) string {
	var quoted strings.Builder
	for line := range strings.Lines(text) {
		line = strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")
		quoted.WriteString(prefix + sanitize.Line(line) + "\n")
	}
	return quoted.String()
}
