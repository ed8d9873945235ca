package conformance

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/argo/luatrace"
	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/offline/explore"
)

// coverage counts the lines of a script that hold a statement.
type coverage struct {
	total     int
	unreached []int
}

// Serve completes the Pod domain for the explorer, with the rules as its judge.
func (s *suite) Serve(object explore.Object) (explore.Object, explore.Judge) {
	pod := s.Pod(object)
	if pod == nil {
		return nil, nil
	}
	expected := s.rules.Expect(pod)
	return podstate.Unstructured(pod).Object, func(answer luavm.Answer) string {
		f := finding{expected: expected, observed: evaluate.Result{Answer: answer, DecidedBy: evaluate.Override}}
		if f.miss = s.weigh(expected, f.observed); f.miss == podstate.NoMiss {
			return ""
		}
		return fmt.Sprint(f.kind())
	}
}

// explore adds the findings that the script's own decisions lead to, and says which of its lines were reached.
func (s *suite) explore(ctx context.Context, seeds []explore.Object) (coverage, error) {
	if s.script.Text == "" || input.CheckSyntax("", s.script.Text) != nil {
		return coverage{}, nil // every listed Pod has shown that already
	}
	program, err := luatrace.Instrument(s.script.Text)
	if err != nil {
		return coverage{}, fmt.Errorf("the script cannot be traced: %w", err)
	}
	found, err := explore.Search(ctx, s.script, s, seeds, explore.Thorough)
	if err != nil {
		return coverage{}, err
	}
	s.cases += max(0, found.Runs-len(seeds))
	// The corpus has an input for each path, so Argo's VM would show here if it took one of them otherwise.
	inputs := slices.Concat(found.Corpus, found.Suspects)
	slices.SortStableFunc(inputs, func(a, b explore.Answered) int { return cmp.Compare(len(a.Edits), len(b.Edits)) })
	for _, in := range inputs {
		if s.breached() {
			return coverage{}, nil
		}
		if err := s.confirm(in.Input); err != nil {
			return coverage{}, err
		}
	}

	// A line may be there for the other setting of useOpenLibs. The answers under that one are not this
	// configuration's.
	if len(found.Reached) < len(program.Lines) {
		var corpus []explore.Object
		for _, in := range found.Corpus {
			corpus = append(corpus, in.Object)
		}
		other, _ := explore.Reach(ctx, luavm.Script{Text: s.script.Text, OpenLibs: !s.script.OpenLibs}, s, corpus,
			found.Reached)
		maps.Copy(found.Reached, other)
	}
	total, unreached := program.Coverage(found.Reached)
	return coverage{total, unreached}, context.Cause(ctx)
}

// confirm puts an input to Argo's own VM: as it is; then as it would be now; and last with the clock set.
// The earlier of those make the better witnesses.
func (s *suite) confirm(in explore.Input) error {
	pod := s.Pod(in.Object)
	if pod == nil {
		return nil
	}
	f := finding{description: "found by exploring the script", expected: s.rules.Expect(pod)}
	traced, err := luavm.Run(luavm.Request{Script: s.script, Mode: luavm.Details, Clock: in.Clock}, in.Object)
	if err != nil {
		return err
	}
	attempts := []finding{f}
	attempts[0].object = in.Object
	if traced.Trace != nil && traced.Trace.ReadsClock {
		f.readsClock, attempts[0].readsClock = true, true
		recent, pinned := f, f
		recent.object = shiftTimes(in.Object, time.Since(in.Clock))
		pinned.object, pinned.clock = in.Object, in.Clock
		attempts = append(attempts, recent, pinned)
	}
	// Argo's order of a table's keys is random, and so are the answers of a script that depends on it.
	tries := 1
	if s.weigh(f.expected, evaluate.Result{Answer: traced, DecidedBy: evaluate.Override}) != podstate.NoMiss {
		tries = 40
	}
	for _, attempt := range attempts {
		for range tries {
			attempt.observed = s.ask(attempt.object, attempt.clock, luavm.Unmodified)
			if s.weigh(attempt.expected, attempt.observed) != podstate.NoMiss {
				return s.record(&attempt)
			}
		}
	}
	return nil
}

func shiftTimes(object explore.Object, by time.Duration) explore.Object {
	return sanitize.Strings(object, func(text string) string {
		if at, err := time.Parse(time.RFC3339, text); err == nil {
			return at.Add(by).UTC().Format(time.RFC3339)
		}
		return text
	}).(explore.Object)
}
