package lint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/configfile"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/argo/luatrace"
	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/model/finding"
	"argohealth/e2e/internal/offline/explore"
	"argohealth/e2e/internal/offline/objectgen"
)

// script is one check that Argo CD can run, being linted.
type script struct {
	evaluate.Check
	written *configfile.Text
	kind    objectgen.Kind
	// isCustom says that the kind's schema, if it has one, is from a CRD.
	isCustom bool
	// openedElsewhere is another file that turns its open libraries on.
	openedElsewhere string
	// hidden is a kind whose bundled check it takes the place of, if there is one.
	hidden objectgen.Kind

	usage objectgen.Usage
	objectgen.Domain

	findings  finding.List
	causes    map[string]bool
	lines     int
	unreached []int
}

func (c *configuration) newScript(o override) *script {
	s := &script{written: o.script, causes: map[string]bool{}, Name: o.name, Key: o.key}
	s.Script = luavm.Script{Text: o.script.Content, OpenLibs: c.Shape == configfile.Scripts}
	decides := func(kind schema.GroupKind) bool {
		checks := c.evaluator.Overrides(kind)
		return len(checks) == 1 && checks[0].Text == s.Text
	}
	candidates := []schema.GroupKind{argocm.KindOf(o.name)}
	if argocm.IsWildcard(o.name) {
		if candidates = c.kinds.matchingBoth(o.name, o.name); len(candidates) == 0 {
			candidates = []schema.GroupKind{argocm.KindOf(configfile.UnknownKind)}
		}
	}
	kind := candidates[max(slices.IndexFunc(candidates, decides), 0)]
	for _, check := range c.evaluator.Overrides(kind) {
		s.OpenLibs = s.OpenLibs || check.Text == s.Text && check.OpenLibs
	}
	s.kind, s.isCustom = c.kinds.describe(kind), c.kinds.described[argocm.NameOf(kind)].goType == nil
	s.kind.Admits = decides
	if hides := slices.IndexFunc(candidates, func(kind schema.GroupKind) bool {
		bundled := evaluate.BundledScript(kind)
		return bundled != "" && strings.TrimSpace(bundled) != strings.TrimSpace(s.Text) && decides(kind)
	}); hides >= 0 && c.Shape != configfile.Scripts {
		s.hidden = c.kinds.describe(candidates[hides])
	}
	return s
}

func (k kinds) describe(kind schema.GroupKind) objectgen.Kind {
	d := k.described[argocm.NameOf(kind)]
	if d.goType != nil {
		d.schema = objectgen.SchemaOf(d.goType)
	}
	return objectgen.Kind{
		GroupVersionKind: kind.WithVersion(cmp.Or(d.version, "v1")), Schema: d.schema,
		Admits: func(other schema.GroupKind) bool { return other == kind },
	}
}

// Serve completes the domain for the explorer. Wrong is whatever is no health at all.
func (s *script) Serve(object explore.Object) (explore.Object, explore.Judge) {
	return s.Served(object), faultIn
}

var statuses = []health.HealthStatusCode{
	health.HealthStatusHealthy, health.HealthStatusProgressing, health.HealthStatusDegraded,
	health.HealthStatusSuspended, health.HealthStatusMissing, health.HealthStatusUnknown,
}

func faultIn(answer luavm.Answer) string {
	switch {
	case answer.Failed:
		return "error " + answer.Message
	case !slices.Contains(statuses, answer.Status):
		return "status " + string(answer.Status)
	}
	return ""
}

// maxDuration ends the search of a script that stays just within Argo CD's limit on each of thousands of objects.
const maxDuration = 5 * time.Minute

func (s *script) lint(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, maxDuration,
		fmt.Errorf("%s: no verdict on the script within %s", s.written.Position(1), maxDuration))
	defer cancel()
	program, err := luatrace.Instrument(s.Text)
	if err != nil {
		return fmt.Errorf("%s: the script cannot be traced: %w", s.written.Position(1), err)
	}
	s.usage = objectgen.Infer(s.Text)
	s.Domain = objectgen.NewDomain(s.kind, s.usage)
	found, err := explore.Search(ctx, s.Script, s, append(s.Seeds(), s.workers()...), explore.Quick)
	if errors.Is(err, luavm.ErrNotJudgeable) {
		s.report(finding.Unjudged, finding.Advice, 1, explore.Input{}, "The script is %v. Remove that call.", err)
		return nil
	}
	if err != nil {
		return err
	}
	s.lines, s.unreached = program.Coverage(found.Reached)
	for _, suspect := range found.Suspects {
		if suspect.Answer.Breach != "" {
			s.lintBreach(suspect)
			return nil
		}
		s.lintFault(suspect)
	}
	s.lintUnreachedLibraries()
	s.lintNewObject()
	s.lintGeneration(found.Corpus)
	s.lintOrder(found.Corpus)
	return s.lintHidden(ctx, found.Corpus)
}

// workers are Pods that get into the worker rules, which takes all of a workload's labels at once.
func (s *script) workers() (pods []explore.Object) {
	for _, w := range argocm.WorkloadsOf(s.Text) {
		var labels []explore.Edit
		for name, value := range w.Selector().Label(map[string]string{}) {
			labels = append(labels, explore.Edit{Path: luatrace.Keys("metadata", "labels", name), Value: value})
		}
		pods = append(pods, explore.Edited(s, s.Seeds()[0], labels...))
	}
	return pods
}

// trace runs the script. An object on which it cannot be run counts as one more failure, and so confirms nothing.
func (s *script) trace(in explore.Input, mode luavm.Mode) luavm.Answer {
	return run(s.Script, in, mode)
}

func run(script luavm.Script, in explore.Input, mode luavm.Mode) luavm.Answer {
	answer, err := luavm.Run(luavm.Request{Script: script, Mode: mode, Clock: in.Clock}, in.Object)
	if err != nil {
		answer = luavm.Answer{Withheld: err.Error()}
	}
	answer.Trace = cmp.Or(answer.Trace, &luatrace.Trace{})
	return answer
}

func (s *script) with(in explore.Input, edits ...explore.Edit) explore.Input {
	in.Object = explore.Edited(s, in.Object, edits...)
	return in
}

// shrink returns the smallest object that still shows something.
func shrink(domain objectgen.Domain, in explore.Input, shows func(explore.Input) bool) explore.Input {
	in.Object = explore.Shrink(domain, in.Object, func(object explore.Object) bool {
		return shows(explore.Input{Object: object, Clock: in.Clock})
	})
	return in
}

func lineOf(answer luavm.Answer) int {
	return cmp.Or(answer.Trace.StatusLine, answer.Trace.ReturnLine)
}

var ignoreComment = regexp.MustCompile(`--\s*argohealth:ignore((?:[ ,]+[a-z-]+)+)`)

// isSilenced looks for a comment on the line itself, or on a line of its own anywhere in the script.
func (s *script) isSilenced(rule finding.Rule, line int) bool {
	for i, text := range strings.Split(s.Text, "\n") {
		comment := ignoreComment.FindStringSubmatch(text)
		if comment != nil && (i+1 == line || strings.HasPrefix(strings.TrimSpace(text), "--")) &&
			slices.Contains(strings.Fields(strings.ReplaceAll(comment[1], ",", " ")), string(rule)) {
			return true
		}
	}
	return false
}

func (s *script) report(
	rule finding.Rule, severity finding.Severity, line int, witness explore.Input, format string, args ...any,
) {
	if line = max(line, 1); severity == finding.Advice && s.isSilenced(rule, line) {
		return
	}
	f := finding.Finding{
		Rule: rule, Severity: severity, Position: s.written.Position(line), Key: s.Key, Kind: s.Name,
		Message: fmt.Sprintf(format, args...), Object: witness.Object, Code: s.written.Line(line),
	}
	if len(s.usage.Globals["os"])+len(s.usage.Globals["require"]) > 0 && witness.Object != nil {
		f.At = witness.Clock
	}
	s.findings = append(s.findings, f)
}
