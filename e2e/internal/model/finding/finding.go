// Package finding is what lint and check say about a line of a user's file.
package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Rule is a kind of finding. docs/lint.md describes each.
type Rule string

// The rules about files and keys.
const (
	Unreadable           Rule = "unreadable"
	Template             Rule = "template"
	Unread               Rule = "unread"
	IllegalKey           Rule = "illegal-key"
	NotAString           Rule = "not-a-string"
	DuplicateKey         Rule = "duplicate-key"
	MisplacedKey         Rule = "misplaced-key"
	DeadKey              Rule = "dead-key"
	BrokenEntry          Rule = "broken-entry"
	OverlappingWildcards Rule = "overlapping-wildcards"
	Syntax               Rule = "syntax"
)

// The rules about what a script does.
const (
	NeedsOpenLibs        Rule = "needs-open-libs"
	InvalidStatus        Rule = "invalid-status"
	Timeout              Rule = "timeout"
	Memory               Rule = "memory"
	Crash                Rule = "crash"
	HealthyWithoutStatus Rule = "healthy-without-status"
	StaleGeneration      Rule = "stale-generation"
	ConditionOrder       Rule = "condition-order"
	NoAnswer             Rule = "no-answer"
	HidesBundled         Rule = "hides-bundled"
	Unjudged             Rule = "unjudged"
)

// The rules of check alone.
const (
	PodHealth Rule = "pod-health"
	Unreached Rule = "unreached"
	TestCase  Rule = "test-case"
)

// Severity says whether a finding fails a command.
type Severity string

// Advice fails only with --strict.
const (
	Error  Severity = "error"
	Advice Severity = "advice"
)

// Position is a line of a file, counted from 1.
type Position struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Finding is one root cause.
type Finding struct {
	Rule     Rule     `json:"rule"`
	Severity Severity `json:"severity"`
	Position
	// Key is that of argocd-cm, and Kind is the group/Kind that it is for.
	Key  string `json:"key"`
	Kind string `json:"kind"`
	// Message gives the cause, and then the fix.
	Message string `json:"message"`
	// Object is the witness of a finding about behaviour. At is the time at which it shows, if that matters.
	Object map[string]any `json:"object,omitempty"`
	At     time.Time      `json:"at,omitzero"`
	// Code is the script's line. Meant is the group/Kind that a dead key was meant for.
	Code, Meant string `json:"-"`
}

// Cause is the first sentence of the message.
func (f Finding) Cause() string { return strings.TrimSpace(strings.TrimSuffix(f.Message, f.Fix())) }

// Fix is the rest of it.
func (f Finding) Fix() string {
	_, fix, _ := strings.Cut(f.Message, ". ")
	return fix
}

func (f Finding) String() string {
	if f.Key == "" {
		return fmt.Sprintf("%s: %s", f.Position, f.Message)
	}
	return fmt.Sprintf("%s: %s: %s", f.Position, f.Key, f.Message)
}

// List is several findings.
type List []Finding

// Sorted returns each finding once: errors first, and then by file and line.
func (l List) Sorted() List {
	compare := func(a, b Finding) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Key, b.Key), cmp.Compare(a.Message, b.Message))
	}
	return slices.CompactFunc(slices.SortedStableFunc(slices.Values(l), compare),
		func(a, b Finding) bool { return compare(a, b) == 0 })
}

// Errors returns the findings that are no advice.
func (l List) Errors() List { return l.Where(func(f Finding) bool { return f.Severity == Error }) }

// Failures returns the findings that fail a command.
func (l List) Failures(strict bool) List {
	return l.Where(func(f Finding) bool { return strict || f.Severity == Error })
}

// Of returns the findings of some rules.
func (l List) Of(rules ...Rule) List {
	return l.Where(func(f Finding) bool { return slices.Contains(rules, f.Rule) })
}

// Where returns the findings that pass a test.
func (l List) Where(test func(Finding) bool) List {
	return slices.DeleteFunc(slices.Clone(l), func(f Finding) bool { return !test(f) })
}

// Count says how many there are of each severity.
func (l List) Count() string {
	return fmt.Sprintf("%s, %d advice", Plural(len(l.Errors()), "error"), len(l)-len(l.Errors()))
}

// Plural writes a count with its noun.
func Plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
