package report

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Offline is what the offline suite found in a Pod check.
type Offline struct {
	// NotJudged is why the suite has no verdict on the script. The other fields are then empty.
	NotJudged string `json:"notJudged,omitempty"`
	// Strict says that advice and unreached lines fail.
	Strict bool `json:"strict,omitempty"`
	Cases  int  `json:"cases"`
	// MessagesJudged is true for the shipped check alone: others are free in their wording.
	MessagesJudged bool `json:"messagesJudged,omitempty"`
	// Lines counts the script's lines that hold a statement. No Pod reached all of a line in Unreached.
	Lines     int       `json:"lines"`
	Unreached []int     `json:"unreached,omitempty"`
	Findings  []Finding `json:"findings,omitempty"`
}

// Subject says which rules a finding is about.
type Subject string

// The subjects.
const (
	Worker   Subject = "worker"
	OtherPod Subject = "other Pod"
)

// Finding is one way in which a check is wrong, with a Pod on which `eval` shows it.
type Finding struct {
	// Advice is false for a rule that is required.
	Advice  bool    `json:"advice,omitempty"`
	Subject Subject `json:"subject"`
	State   string  `json:"state"`
	Problem string  `json:"problem"`
	// Breach says that the script passed the limit of time or memory.
	Breach bool `json:"breach,omitempty"`
	// Line gave the answer, and StatusLine chose its status. Either is 0 if there is none.
	Line       int `json:"line,omitempty"`
	StatusLine int `json:"statusLine,omitempty"`
	// Case says where the Pod came from, before it was cut down.
	Case string `json:"case"`
	// Pod is YAML.
	Pod        string `json:"pod"`
	ReadsClock bool   `json:"readsClock,omitempty"`
	// At is the time at which the script is wrong, if that is not simply now.
	At time.Time `json:"at,omitzero"`
}

// String says in one line what went wrong, and where.
func (f Finding) String() string {
	text := fmt.Sprintf("%s: %s", f.State, f.Problem)
	if f.Line != 0 {
		text += fmt.Sprintf(", from line %d", f.Line)
	}
	if f.StatusLine != 0 && f.StatusLine != f.Line {
		text += fmt.Sprintf(", with the status of line %d", f.StatusLine)
	}
	return fmt.Sprintf("%s (%s)", text, f.Case)
}

// Failures returns the findings that fail the check.
func (o Offline) Failures() []Finding {
	return slices.DeleteFunc(slices.Clone(o.Findings), func(f Finding) bool { return f.Advice && !o.Strict })
}

// Breached reports whether the script passed a limit, and so is not safe to run anywhere.
func (o Offline) Breached() bool {
	return slices.ContainsFunc(o.Findings, func(f Finding) bool { return f.Breach })
}

// Outcome is Skip if the script could not be judged.
func (o Offline) Outcome() Outcome {
	switch {
	case o.NotJudged != "":
		return Skip
	case len(o.Failures()) > 0, o.Strict && len(o.Unreached) > 0:
		return Fail
	}
	return Pass
}

// Coverage says how many lines were reached, and names the rest.
func (o Offline) Coverage() string {
	text := fmt.Sprintf("%d of %d lines reached", o.Lines-len(o.Unreached), o.Lines)
	if len(o.Unreached) > 0 {
		text += "; no Pod reached all of line " +
			strings.ReplaceAll(strings.Trim(fmt.Sprint(o.Unreached), "[]"), " ", ", ")
	}
	return text
}

// Summary gives the figures in one line.
func (o Offline) Summary() string {
	if o.NotJudged != "" {
		return o.NotJudged
	}
	judged := "status"
	if o.MessagesJudged {
		judged = "status and message"
	}
	summary := fmt.Sprintf("%d cases, judged on %s", o.Cases, judged)
	if o.Lines > 0 {
		summary += "; " + o.Coverage()
	}
	advice := len(slices.DeleteFunc(slices.Clone(o.Findings), func(f Finding) bool { return !f.Advice }))
	if len(o.Findings) > 0 {
		summary += fmt.Sprintf("; findings: %d required, %d advice", len(o.Findings)-advice, advice)
	}
	return summary
}
