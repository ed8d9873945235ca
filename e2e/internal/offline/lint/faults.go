package lint

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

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
	case f.argo.IsInvalid():
		s.lintInvalid(f)
	// A script that is one `return nil` is there to take the health away.
	case s.lines > 1 || s.usage.Reads("status") || f.line == 0 || f.Answer.Failed:
		s.lintNoAnswer(f)
	}
}

func (s *script) lintNoAnswer(f fault) {
	if !s.isFirst(finding.NoAnswer, f.line) {
		return
	}
	cause, line := "returns no health", f.line
	if f.Answer.Failed {
		cause = "returns a message that is no string"
	} else if line == 0 {
		cause, line = "ends without a return", strings.Count(strings.TrimRight(s.Text, "\n"), "\n")+1
	}
	s.report(finding.NoAnswer, finding.Advice, line, s.witness(f, nil), "On this object the script %s. Up to Argo CD "+
		"3.5 the object then has none, and holds up no sync. Return a status, such as Progressing, and a "+
		"message.", cause)
}

func (s *script) lintInvalid(f fault) {
	const known = "Healthy, Progressing, Degraded, Suspended, Missing and Unknown"
	status := string(f.Answer.Status)
	switch isCopied := f.Answer.Trace.StatusLine != 0 || strings.Contains(s.written.Line(f.line), "status"); {
	case status != "" && !s.usage.Spells(status):
		// It is made from a field's value. Which values the field has in earnest is not known.
	case status != "":
		if s.isFirst(finding.InvalidStatus, status, f.line) {
			s.report(finding.InvalidStatus, finding.Error, f.line, s.witness(f, nil),
				"The script returns the status %q, "+
					"which Argo CD shows as Unknown. Return one of %s.", status, known)
		}
	case !s.isFirst(finding.InvalidStatus, f.line):
	case isCopied && s.absentField(f) != nil && explore.Get(f.Object, objectgen.StatusPath) != nil:
		s.report(finding.NoAnswer, finding.Advice, f.line, s.witness(f, nil),
			"When %s is absent, the script returns a "+
				"table without a status, which Argo CD shows as Unknown. Fall back to Progressing.", s.absentField(f))
	default:
		s.report(finding.InvalidStatus, finding.Error, f.line, s.witness(f, nil), "The script returns a table without "+
			"a status, which Argo CD shows as Unknown. Set status to one of %s on every path.", known)
	}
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

func (s *script) filled(in explore.Input, path luatrace.Path) explore.Input {
	return s.with(in, explore.Edit{Path: path, Value: s.Example(path)})
}

var (
	aboutNil     = regexp.MustCompile(`\bnil\b|__len undefined`)
	stringMethod = regexp.MustCompile(
		`object\(string\) with key '(byte|find|format|gfind|gmatch|gsub|len|lower|match|rep|reverse|sub|upper)'`)
	listIndex = regexp.MustCompile(`\[\d+\]`)
)

func (s *script) lintCrash(f fault) {
	if s.lintLibraries(f) {
		return
	}
	if name := s.undefinedOn(f); name != "" {
		if s.isFirst(finding.Crash, name) {
			s.report(finding.Crash, finding.Error, f.line, s.witness(f, nil),
				"The script crashes, because nothing defines %s: %s. Define it, or correct the name.", name, f.problem)
		}
		return
	}
	var absent luatrace.Path
	if aboutNil.MatchString(f.problem) {
		// With several items that lack a field, giving it to one cures nothing.
		if absent = s.absentField(f); absent == nil {
			f.Input = s.witness(f, nil)
			absent = s.absentField(f)
		}
	}
	if absent == nil {
		s.lintOtherCrash(f)
		return
	}
	name := listIndex.ReplaceAllString(absent.String(), "[]")
	isAboutConditions := name == "status.conditions" || name == "status.conditions[]"
	if isAboutConditions {
		name = "status.conditions"
	}
	// One guard cures a line that needs both the status and its conditions.
	if !s.isFirst(finding.Crash, name) || (isAboutConditions || name == "status") && !s.isFirst("new", f.line) {
		return
	}
	witness := s.witness(f, func(in explore.Input) bool { return !s.isAlike(f, s.filled(in, absent)) })
	severity, when, fix := finding.Advice, "when "+name+" is absent", "Test it for nil, or give it a default with `or`."
	switch {
	case name == "status":
		severity, when = finding.Error, "on an object that has no status yet, as a new one has none"
		if fix = "Return Progressing first if obj.status is nil."; strings.Contains(f.problem, "'conditions'") {
			fix = "Return Progressing first if obj.status or obj.status.conditions is nil."
		}
	case isAboutConditions && isNew(witness.Object):
		severity, when = finding.Error, "on an object that has no conditions yet, as a new one has none"
		fix = "Return Progressing first if obj.status.conditions is nil or empty."
	case s.isCustom && s.Declared(absent) && absent[len(absent)-1].Key != "":
		severity, when = finding.Error, when+", which its CRD allows"
	}
	s.report(finding.Crash, severity, f.line, witness, "The script crashes %s: %s. %s", when, f.problem, fix)
}

// isNew reports whether no controller has said anything about an object yet.
func isNew(object explore.Object) bool {
	status, _ := explore.Get(object, objectgen.StatusPath).(explore.Object)
	for key, value := range status {
		if list, _ := value.([]any); len(list) > 0 ||
			key != "conditions" && key != "observedGeneration" && value != "example" && value != "Pending" {
			return false
		}
	}
	return true
}

var (
	// aboutType is an error that may come from a field's made-up type, and not from the script.
	aboutType = regexp.MustCompile(`\b(string|number|boolean|table)\b`)
	// parsesText is a way to get nil out of a made-up text, and looksUp out of a made-up key.
	parsesText = regexp.MustCompile(`[.:](g?match|find|g?sub)\b|\btonumber\b`)
	looksUp    = regexp.MustCompile(`\w\[[a-zA-Z_]`)
)

// lintOtherCrash is for a crash that no absent field explains. It says nothing if a made-up value may be to blame.
func (s *script) lintOtherCrash(f fault) {
	isAboutNil, code := aboutNil.MatchString(f.problem), s.written.Line(f.line)
	isReturn := strings.HasPrefix(f.problem, "expect table output")
	isAboutType := !isAboutNil && !isReturn && aboutType.MatchString(f.problem)
	isBare := reflect.DeepEqual(f.Object, s.Served(s.Seeds()[0]))
	if !isBare && (isAboutNil && parsesText.MatchString(s.Text) || isAboutType && s.kind.Schema == nil) ||
		!s.isFirst(finding.Crash, f.line) {
		return
	}
	witness, severity, fix := s.witness(f, nil), finding.Error, "Return a table with a status and a message."
	if isAboutNil {
		fix = "Give the value that is nil a default."
	}
	switch {
	case isBare, isReturn:
	// The script may raise an error on purpose, for an object that it takes for impossible.
	case strings.Contains(code, "error(") || strings.Contains(code, "assert("), isAboutType && !s.isCustom,
		isAboutNil && (!isNew(witness.Object) || looksUp.MatchString(s.Text)):
		severity = finding.Advice
	}
	s.report(finding.Crash, severity, f.line, witness, "The script crashes on this object: %s. %s", f.problem, fix)
}

// undefinedOn returns a name on a crash's line that neither the script nor Argo CD defines.
func (s *script) undefinedOn(f fault) string {
	if !aboutNil.MatchString(f.problem) && !strings.Contains(f.problem, "non-function") {
		return ""
	}
	for _, name := range slices.Sorted(maps.Keys(s.usage.Globals)) {
		if slices.Contains(s.usage.Globals[name], f.line) && !luavm.Defines(name, true) && !s.usage.Tested[name] {
			return name
		}
	}
	return ""
}

// libraries returns the lines on which the script uses each library that it does not have.
func (s *script) libraries() map[string][]int {
	used := maps.Clone(s.usage.Globals)
	maps.DeleteFunc(used, func(name string, _ []int) bool {
		return luavm.Defines(name, s.OpenLibs) || !luavm.Defines(name, true)
	})
	return used
}

// lintLibraries reports whether open libraries cure a crash.
func (s *script) lintLibraries(f fault) bool {
	isAboutName := aboutNil.MatchString(f.problem) && len(s.libraries()) > 0 || strings.HasPrefix(f.problem, "module ")
	if s.OpenLibs || !isAboutName && !(s.usage.CallsMethods && stringMethod.MatchString(f.problem)) ||
		faultIn(run(luavm.Script{Text: s.Text, OpenLibs: true}, f.Input, luavm.Coverage)) == faultIn(f.Answer) {
		return false
	}
	if s.isFirst(finding.NeedsOpenLibs) {
		s.reportLibraries(f.line, s.witness(f, nil), f.problem)
	}
	return true
}

func (s *script) lintUnreachedLibraries() {
	used := s.libraries()
	for _, name := range slices.Sorted(maps.Keys(used)) {
		for _, line := range used[name] {
			if slices.Contains(s.unreached, line) && !s.usage.Tested[name] && !s.usage.Tested["pcall"] &&
				s.isFirst(finding.NeedsOpenLibs) {
				s.reportLibraries(line, explore.Input{}, name+" is nil")
			}
		}
	}
}

func (s *script) reportLibraries(line int, witness explore.Input, problem string) {
	severity, fix := finding.Error, "Set "+s.OpenLibsSetting()+"."
	if s.openedElsewhere != "" {
		severity, fix = finding.Advice, fmt.Sprintf("Unless %s always goes with this file, set %s.", s.openedElsewhere,
			s.OpenLibsSetting())
	}
	s.report(finding.NeedsOpenLibs, severity, line, witness,
		"The script needs open libraries, which are off, and crashes: %s. %s", problem, fix)
}
