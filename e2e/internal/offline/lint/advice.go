package lint

import (
	"bytes"
	"context"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/argo/luatrace"
	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/model/finding"
	"argohealth/e2e/internal/offline/explore"
	"argohealth/e2e/internal/offline/objectgen"
)

// This file is about answers that Argo CD accepts, and that are likely to mislead.

// gives reports whether the traced script answers an object with a status.
func (s *script) gives(status health.HealthStatusCode) func(explore.Input) bool {
	return func(in explore.Input) bool {
		answer := s.trace(in, luavm.Coverage)
		return !answer.Failed && answer.Status == status
	}
}

func (s *script) argoGives(status health.HealthStatusCode, in explore.Input) bool {
	answer := s.trace(in, luavm.Unmodified)
	return !answer.Failed && answer.Status == status
}

// lintNewObject tries only plain objects: Healthy for some kinds or some spec is a script's own decision.
func (s *script) lintNewObject() {
	if s.kind.Schema != nil && (!s.isCustom || !objectgen.Has(s.kind.Schema, "status")) {
		return
	}
	in := explore.Input{Object: s.Served(s.Seeds()[0]), Clock: explore.Epoch}
	if explore.Get(in.Object, objectgen.StatusPath) != nil || !s.gives(health.HealthStatusHealthy)(in) ||
		!s.argoGives(health.HealthStatusHealthy, in) {
		return
	}
	line, fix := lineOf(s.trace(in, luavm.Coverage)),
		"If the kind has a status, return Progressing while obj.status is nil."
	if above := s.written.Line(line-1) + s.written.Line(line); orBeforeAnd.MatchString(above) {
		fix = "In Lua, `and` binds more tightly than `or`, so put the test of obj.status in brackets."
	}
	s.report(finding.HealthyWithoutStatus, finding.Advice, line, in,
		"The script calls a new object Healthy before any controller has given it a status. %s", fix)
}

var orBeforeAnd = regexp.MustCompile(`if\s+obj\.status\s*==\s*nil\s+or\b.*\band\b`)

const observedGeneration = "observedGeneration"

// mayObserveGeneration is false only where the kind's schema, or Argo CD's own examples of it, lack the field.
func (s *script) mayObserveGeneration() bool {
	if s.kind.Schema != nil {
		return objectgen.Has(s.kind.Schema, "status", observedGeneration) ||
			s.usage.Reads("status", "conditions") &&
				objectgen.Has(s.kind.Schema, "status", "conditions", "", observedGeneration)
	}
	examples, _ := fs.Glob(evaluate.BundledFiles, argocm.NameOf(s.kind.GroupKind())+"/testdata/*")
	return len(examples) == 0 || strings.Contains(s.Text, observedGeneration) ||
		slices.ContainsFunc(examples, func(path string) bool {
			example, _ := fs.ReadFile(evaluate.BundledFiles, path)
			return bytes.Contains(example, []byte(observedGeneration))
		})
}

// stale returns the object as it is after a change of its spec that no controller has seen yet.
func (s *script) stale(in explore.Input) explore.Input {
	var old any = int64(1)
	inStatus := objectgen.StatusPath.To(luatrace.Step{Key: observedGeneration})
	if _, isText := s.Example(inStatus).(string); isText && s.usage.Reads("status", observedGeneration) {
		old = "1"
	}
	edits := []explore.Edit{{Path: luatrace.Keys("metadata", "generation"), Value: int64(2)},
		{Path: inStatus, Value: old}}
	conditions, _ := explore.Get(in.Object, objectgen.ConditionsPath).([]any)
	for i, condition := range conditions {
		if _, isMapping := condition.(explore.Object); isMapping && strings.Contains(s.Text, observedGeneration) {
			path := objectgen.ConditionsPath.To(luatrace.Step{Index: i}).To(luatrace.Step{Key: observedGeneration})
			edits = append(edits, explore.Edit{Path: path, Value: int64(1)})
		}
	}
	return s.with(in, edits...)
}

func (s *script) lintGeneration(corpus []explore.Answered) {
	// A Pod's spec hardly changes, and Argo CD's own check takes no notice.
	if !s.usage.Reads("status") || s.Name == "Pod" || !s.mayObserveGeneration() {
		return
	}
	isHealthy := s.gives(health.HealthStatusHealthy)
	for _, in := range corpus {
		// What is Healthy whatever its status says is so for another reason.
		if in.Answer.Status != health.HealthStatusHealthy || !isHealthy(s.stale(in.Input)) ||
			isHealthy(s.with(in.Input, explore.Edit{Path: objectgen.StatusPath})) {
			continue
		}
		witness := s.stale(shrink(s.Domain, in.Input, func(in explore.Input) bool {
			return isHealthy(s.stale(in)) && !isHealthy(s.with(in, explore.Edit{Path: objectgen.StatusPath}))
		}))
		if s.argoGives(health.HealthStatusHealthy, witness) {
			s.report(finding.StaleGeneration, finding.Advice, lineOf(s.trace(witness, luavm.Coverage)), witness,
				"The script says Healthy from a status that is about an older spec, so a sync ends before the change "+
					"has taken effect. If the kind has observedGeneration, return Progressing while it is behind "+
					"metadata.generation.")
			return
		}
	}
}

// maxConditions bounds the conditions that are tried in pairs.
const maxConditions = 8

// lintOrder puts conditions side by side that each lead to another status.
func (s *script) lintOrder(corpus []explore.Answered) {
	type sample struct {
		explore.Answered
		condition explore.Object
	}
	var samples []sample
	for _, in := range corpus {
		conditions, _ := explore.Get(in.Object, objectgen.ConditionsPath).([]any)
		if len(conditions) != 1 || faultIn(in.Answer) != "" || len(samples) == maxConditions {
			continue
		}
		condition, _ := conditions[0].(explore.Object)
		if condition != nil && !slices.ContainsFunc(samples, func(known sample) bool {
			return known.Answer.Status == in.Answer.Status && known.condition["type"] == condition["type"]
		}) {
			samples = append(samples, sample{in, condition})
		}
	}
	// Two types that the script knows make the better witness.
	for _, anyType := range []bool{false, true} {
		for i, a := range samples {
			for _, b := range samples[:i] {
				second, isMadeUp := b.condition, !s.usage.Spells(a.condition["type"]) ||
					!s.usage.Spells(b.condition["type"])
				if isMadeUp && a.condition["type"] == second["type"] {
					second = maps.Clone(second)
					second["type"] = "Other"
				}
				both := explore.Edit{Path: objectgen.ConditionsPath, Value: []any{a.condition, second}}
				if isMadeUp == anyType && a.Answer.Status != b.Answer.Status && a.condition["type"] != second["type"] &&
					s.reportOrder(s.with(a.Input, both)) {
					return
				}
			}
		}
	}
}

func (s *script) reversed(in explore.Input) explore.Input {
	conditions, _ := explore.Get(in.Object, objectgen.ConditionsPath).([]any)
	conditions = slices.Clone(conditions)
	slices.Reverse(conditions)
	return s.with(in, explore.Edit{Path: objectgen.ConditionsPath, Value: conditions})
}

func (s *script) reportOrder(in explore.Input) bool {
	one, other := s.trace(in, luavm.Coverage), s.trace(s.reversed(in), luavm.Coverage)
	if one.Status == other.Status || faultIn(one)+faultIn(other) != "" {
		return false
	}
	in = shrink(s.Domain, in, func(in explore.Input) bool {
		return s.gives(one.Status)(in) && s.gives(other.Status)(s.reversed(in))
	})
	if !s.argoGives(one.Status, in) || !s.argoGives(other.Status, s.reversed(in)) {
		return false
	}
	s.report(finding.ConditionOrder, finding.Advice, lineOf(one), in, "The answer depends on the order of the "+
		"conditions, which Kubernetes does not fix: this object is %s, and with them reversed it is %s. Collect the "+
		"conditions in the loop, and decide after it.", one.Status, other.Status)
	return true
}

// judgeless explores a script only for the objects that take each of its paths.
type judgeless struct{ objectgen.Domain }

func (d judgeless) Serve(object explore.Object) (explore.Object, explore.Judge) {
	return d.Served(object), func(luavm.Answer) string { return "" }
}

// lintHidden looks for the object on which the bundled check has the worst news that this one keeps back.
func (s *script) lintHidden(ctx context.Context, own []explore.Answered) error {
	if s.hidden.Empty() {
		return nil
	}
	bundled := luavm.Script{Text: evaluate.BundledScript(s.hidden.GroupKind()), OpenLibs: true}
	domain := objectgen.NewDomain(s.hidden, objectgen.Infer(bundled.Text, s.Text))
	found, err := explore.Search(ctx, bundled, judgeless{domain}, domain.Seeds(), explore.Quick)
	if err != nil {
		return err
	}
	differ := func(in explore.Input, mode luavm.Mode) (ours, theirs health.HealthStatusCode) {
		if a, b := s.trace(in, mode), run(bundled, in, mode); faultIn(a)+faultIn(b) == "" && a.Status != b.Status {
			return a.Status, b.Status
		}
		return "", ""
	}
	var worst explore.Input
	var ours, theirs health.HealthStatusCode
	weight := func(ours, theirs health.HealthStatusCode) int {
		return count(theirs != "") + count(theirs == health.HealthStatusDegraded) +
			count(ours == health.HealthStatusHealthy)
	}
	for _, in := range slices.Concat(found.Corpus, own) {
		if in.Object = domain.Served(in.Object); in.Object != nil {
			if a, b := differ(in.Input, luavm.Coverage); weight(a, b) > weight(ours, theirs) {
				worst, ours, theirs = in.Input, a, b
			}
		}
	}
	if ours == "" {
		return nil
	}
	stillDiffer := func(mode luavm.Mode) func(explore.Input) bool {
		return func(in explore.Input) bool { a, b := differ(in, mode); return a == ours && b == theirs }
	}
	if worst = shrink(domain, worst, stillDiffer(luavm.Coverage)); stillDiffer(luavm.Unmodified)(worst) {
		s.report(finding.HidesBundled, finding.Advice, lineOf(s.trace(worst, luavm.Coverage)), worst, "This override "+
			"hides the check that Argo CD bundles for %s. On this object it says %s, and the bundled check would say "+
			"%s. Remove the override unless you mean that.", argocm.NameOf(s.hidden.GroupKind()), ours, theirs)
	}
	return nil
}

func count(truth bool) int {
	if truth {
		return 1
	}
	return 0
}
