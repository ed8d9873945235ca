package lint

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"argohealth/e2e/internal/argo/luatrace"
	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/model/finding"
	"argohealth/e2e/internal/offline/explore"
	"argohealth/e2e/internal/offline/objectgen"
)

var aboutNil = regexp.MustCompile(`\bnil\b|__len undefined`)

func (s *script) lintCrash(f fault) {
	if s.lintLibraries(f) {
		return
	}
	if name := s.undefinedOn(f.line); name != "" &&
		(aboutNil.MatchString(f.problem) || strings.Contains(f.problem, "non-function")) {
		if s.isFirst(finding.Crash, name) {
			s.report(finding.Crash, finding.Error, f.line, s.witness(f, nil),
				"The script crashes, because nothing defines %s: %s. Define it, or correct the name.", name, f.problem)
		}
		return
	}
	var absent luatrace.Path
	if aboutNil.MatchString(f.problem) {
		absent = s.absentField(f)
	}
	if absent == nil {
		s.lintOtherCrash(f)
		return
	}
	name := nameOf(absent)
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
	case s.Pruned(absent):
		severity, when, fix = finding.Error, when+", as it always is: the kind has no such field",
			"Correct the field's name."
	case !s.isCustom && s.Declared(absent) && absent[0].Key == "status" && isNew(witness.Object):
		severity, when = finding.Error, when+", as it is on a new object"
	case s.isCustom && s.Declared(absent) && absent[len(absent)-1].Key != "":
		severity, when = finding.Error, when+", which its CRD allows"
	}
	s.report(finding.Crash, severity, f.line, witness, "The script crashes %s: %s. %s", when, f.problem, fix)
}

// isNew reports whether no controller has said anything about an object yet.
func isNew(object explore.Object) bool {
	status, _ := explore.Get(object, objectgen.StatusPath).(explore.Object)
	for key, value := range status {
		if fields, isMapping := value.(explore.Object); isMapping && len(fields) == 0 && key == "loadBalancer" {
			continue
		}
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
	if !isBare && (isAboutNil && parsesText.MatchString(s.Text) || isAboutType && s.restsOnGuess(f)) ||
		!s.isFirst(finding.Crash, f.line) {
		return
	}
	witness, severity, fix := s.witness(f, nil), finding.Error, "Return a table with a status and a message."
	switch {
	case isAboutNil:
		fix = "Give the value that is nil a default."
	case isAboutType:
		fix = "Convert the value first, as with tostring or tonumber."
	case strings.Contains(f.problem, "stack overflow"):
		fix = "Make the recursion end."
	}
	switch {
	case isAboutNil && strings.Contains(code, "[0]"):
		fix = "Lua counts from 1, so the first item is [1]."
	case isBare, isReturn:
	// The script may raise an error on purpose, for an object that it takes for impossible.
	case strings.Contains(code, "error(") || strings.Contains(code, "assert("),
		isAboutNil && (!isNew(witness.Object) || looksUp.MatchString(s.Text)):
		severity = finding.Advice
	}
	s.report(finding.Crash, severity, f.line, witness, "The script crashes on this object: %s. %s", f.problem, fix)
}

// undefinedOn returns a name on a line that neither the script nor Argo CD defines.
func (s *script) undefinedOn(line int) string {
	for _, name := range slices.Sorted(maps.Keys(s.usage.Globals)) {
		if slices.Contains(s.usage.Globals[name], line) && !luavm.Defines(name, true) && !s.usage.Tested[name] {
			return name
		}
	}
	return ""
}
