package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/argo/luatrace"
	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/model/finding"
	"argohealth/e2e/internal/offline/explore"
	"argohealth/e2e/internal/offline/objectgen"
)

// This file is about the objects for which a script gives no health at all.

func (s *script) lintBreach(suspect explore.Answered) {
	rule, fix := finding.Timeout, "Make each loop end, and each pattern simple."
	if suspect.Answer.Breach == luavm.TooGreedy {
		rule, fix = finding.Memory, "Bound what it builds."
	}
	s.report(rule, finding.Error, firstLoop(s.Text), suspect.Input, "On this object, %s. %s", suspect.Answer.Breach,
		fix)
}

var loop = regexp.MustCompile(`\b(while|repeat)\b`)

// firstLoop is the best guess at the line of a script that had to be killed.
func firstLoop(script string) int {
	if at := loop.FindStringIndex(script); at != nil {
		return strings.Count(script[:at[0]], "\n") + 1
	}
	return 1
}

// fault is a suspect that Argo CD's own VM has confirmed.
type fault struct {
	explore.Answered
	// argo is that VM's answer, and problem its error without the line.
	argo    evaluate.Result
	line    int
	problem string
}

var raisedAt = regexp.MustCompile(`(?s)^<string>:(\d+): *(.*)`)

func (s *script) confirm(suspect explore.Answered) (f fault, isReal bool) {
	f = fault{Answered: suspect, argo: evaluate.Result{Answer: s.trace(suspect.Input, luavm.Unmodified)}}
	f.line, f.problem = lineOf(suspect.Answer), strings.TrimSpace(f.argo.Message)
	if raised := raisedAt.FindStringSubmatch(f.problem); f.argo.Failed && raised != nil {
		f.line, _ = strconv.Atoi(raised[1])
		f.problem = raised[2]
	}
	return f, f.argo.Withheld == "" && (f.argo.Failed || f.argo.IsInvalid() || f.argo.Status == "")
}

// isAlike reports whether the traced script goes wrong on another object in the same way.
func (s *script) isAlike(f fault, in explore.Input) bool {
	answer := s.trace(in, luavm.Coverage)
	return faultIn(answer) == faultIn(f.Answer) && lineOf(answer) == lineOf(f.Answer)
}

// witness shrinks a fault's object, as far as Argo CD's own VM agrees.
func (s *script) witness(f fault, also func(explore.Input) bool) explore.Input {
	small := shrink(s.Domain, f.Input, func(in explore.Input) bool {
		return s.isAlike(f, in) && (also == nil || also(in))
	})
	if answer := s.trace(small, luavm.Unmodified); answer.Status != f.argo.Status || answer.Message != f.argo.Message {
		return f.Input
	}
	return small
}

// isFirst reports whether a root cause has not been met before.
func (s *script) isFirst(cause ...any) bool {
	key := fmt.Sprintln(cause...)
	if s.causes[key] {
		return false
	}
	s.causes[key] = true
	return true
}

func (s *script) lintFault(suspect explore.Answered) {
	f, isReal := s.confirm(suspect)
	switch {
	case !isReal:
	case f.argo.Failed:
		s.lintCrash(f)
	case s.undefinedOn(f.line) != "" && f.Answer.Status == "":
		if name := s.undefinedOn(f.line); s.isFirst(finding.InvalidStatus, name) {
			s.report(finding.InvalidStatus, finding.Error, f.line, s.witness(f, nil), "The script gives no status, "+
				"because nothing defines %s. If that is the status, put it in quotes.", name)
		}
	case f.Answer.Failed:
		if !s.restsOnGuess(f) && s.isFirst(finding.InvalidStatus, f.line) {
			s.report(finding.InvalidStatus, finding.Error, f.line, s.witness(f, nil), "The script returns a message "+
				"that is no string, and Argo CD then reports no health. Pass it through tostring.")
		}
	case f.argo.IsInvalid():
		s.lintInvalid(f)
	// A script that is one `return nil` is there to take the health away.
	case s.lines > 1 || s.usage.Reads("status") || f.line == 0:
		s.lintNoAnswer(f)
	}
}

func (s *script) lintNoAnswer(f fault) {
	if !s.isFirst(finding.NoAnswer, f.line) {
		return
	}
	cause, line := "returns no health", f.line
	if line == 0 {
		cause, line = "ends without a return", strings.Count(strings.TrimRight(s.Text, "\n"), "\n")+1
	}
	s.report(finding.NoAnswer, finding.Advice, line, s.witness(f, nil), "On this object the script %s. Up to Argo CD "+
		"3.5 the object then has none, and holds up no sync. Return a status, such as Progressing.", cause)
}

func (s *script) lintInvalid(f fault) {
	const known = "Healthy, Progressing, Degraded, Suspended, Missing and Unknown"
	status := string(f.Answer.Status)
	switch isCopied := f.Answer.Trace.StatusLine != 0 || strings.Contains(s.written.Line(f.line), "status"); {
	case status != "" && !s.usage.Spells(status):
		s.lintPassedOn(f)
	case status != "":
		if s.isFirst(finding.InvalidStatus, status, f.line) {
			s.report(finding.InvalidStatus, finding.Error, f.line, s.witness(f, nil),
				"The script returns the status %q, which Argo CD shows as Unknown. Return one of %s.", status, known)
		}
	case !s.isFirst(finding.InvalidStatus, f.line):
	case isCopied && s.absentField(f) != nil && explore.Get(f.Object, objectgen.StatusPath) != nil:
		s.report(finding.NoAnswer, finding.Advice, f.line, s.witness(f, nil),
			"When %s is absent, the script returns a table without a status, which Argo CD shows as Unknown. "+
				"Fall back to Progressing.", nameOf(s.absentField(f)))
	default:
		s.report(finding.InvalidStatus, finding.Error, f.line, s.witness(f, nil), "The script returns a table without "+
			"a status, which Argo CD shows as Unknown. Set status to one of %s on every path.", known)
	}
}

// lintPassedOn is for a status that is a field's value.
func (s *script) lintPassedOn(f fault) {
	fields := s.trace(f.Input, luavm.Details).Trace.Fields
	for _, path := range slices.Backward(fields) {
		other := s.with(f.Input, explore.Edit{Path: path, Value: "Suspended"})
		// The health of an Application, or of anything that copies Argo CD's, is made of the right words.
		if explore.Get(f.Object, path) != string(f.Answer.Status) ||
			strings.Contains(strings.ToLower(path.String()), "health") ||
			!s.gives(health.HealthStatusSuspended)(other) {
			continue
		}
		severity := finding.Advice
		if s.Enumerated(path) {
			severity = finding.Error
		}
		if s.isFirst(finding.InvalidStatus, nameOf(path)) {
			s.report(finding.InvalidStatus, severity, f.line, s.witness(f, nil),
				"The script returns the value of %s as the status, and Argo CD shows any but its own six as Unknown. "+
					"Map each value to a status.", nameOf(path))
		}
		return
	}
}

// restsOnGuess reports whether the script gets past a fault once a field whose type was guessed has another type.
func (s *script) restsOnGuess(f fault) bool {
	witness := s.witness(f, nil)
	traced := s.trace(witness, luavm.Details)
	for _, path := range traced.Trace.Fields {
		isParent := slices.ContainsFunc(traced.Trace.Fields, func(other luatrace.Path) bool {
			return len(other) > len(path) && slices.Equal(other[:len(path)], path)
		})
		if isParent || explore.Get(witness.Object, path) == nil || !s.Guessed(path) {
			continue
		}
		for _, value := range []any{int64(1), "1", true, explore.Object{}, []any{"1"}} {
			answer := s.trace(s.with(witness, explore.Edit{Path: path, Value: value}), luavm.Coverage)
			if !slices.ContainsFunc(traced.Trace.Reached,
				func(i int) bool { return !slices.Contains(answer.Trace.Reached, i) }) &&
				(!answer.Failed || len(answer.Trace.Reached) > len(traced.Trace.Reached)) {
				return true
			}
		}
	}
	return false
}

// absentField returns the field whose presence cures a fault. What was read last is the likeliest.
func (s *script) absentField(f fault) luatrace.Path {
	filled := f.Input
	for _, path := range slices.Backward(s.trace(f.Input, luavm.Details).Trace.Fields) {
		if explore.Get(f.Object, path) == nil && s.Example(path) != nil {
			if filled = s.filled(filled, path); !s.isAlike(f, filled) {
				return path
			}
		}
	}
	return nil
}

// filled gives an object a field, in every item of the list that it is in.
func (s *script) filled(in explore.Input, path luatrace.Path) explore.Input {
	in = s.with(in, explore.Edit{Path: path, Value: s.Example(path)})
	depth := slices.IndexFunc(path[:len(path)-1], func(step luatrace.Step) bool { return step.Key == "" })
	items, _ := explore.Get(in.Object, path[:max(depth, 0)]).([]any)
	for i := range items {
		sibling := slices.Clone(path)
		if sibling[depth].Index = i; explore.Get(in.Object, sibling) == nil {
			in = s.with(in, explore.Edit{Path: sibling, Value: s.Example(path)})
		}
	}
	return in
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

// nameOf is the same for a field in any item of a list.
func nameOf(path luatrace.Path) string { return listIndex.ReplaceAllString(path.String(), "[]") }
