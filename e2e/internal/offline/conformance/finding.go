package conformance

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/offline/explore"
	"argohealth/e2e/internal/offline/podgen"
)

// finding is an object, the health that it must get, and the one that it got.
type finding struct {
	description string
	object      explore.Object
	// clock is zero unless the script is wrong only at another time than now.
	clock      time.Time
	readsClock bool
	expected   podstate.Expectation
	observed   evaluate.Result

	miss podstate.Miss
	// line returned the answer, or raised the error. statusLine, if not 0, chose the status before that.
	line, statusLine int
}

// findingKind is one way of being wrong. Only the first case of each is shown.
type findingKind struct {
	miss               podstate.Miss
	subject            report.Subject
	expected, observed health.HealthStatusCode
	state, fault       string
	line, statusLine   int
}

var errorLine = regexp.MustCompile(`^<string>:(\d+):`)

func (f *finding) subject() report.Subject {
	if f.expected.State == podstate.NotWorker {
		return report.OtherPod
	}
	return report.Worker
}

func (f *finding) kind() findingKind {
	k := findingKind{
		f.miss, f.subject(), f.expected.Status, f.observed.Status, "", f.observed.Fault(), f.line, f.statusLine,
	}
	if f.miss == podstate.Advice {
		// Each state is a piece of advice of its own.
		k.state = f.expected.State
	}
	if k.fault != "" {
		// The text of an error can hold a value, and so differ from Pod to Pod.
		k.expected, k.fault = "", cmp.Or(errorLine.FindString(f.observed.Message), k.fault[:min(len(k.fault), 40)])
	}
	return k
}

func (s *suite) ask(object explore.Object, clock time.Time, mode luavm.Mode) evaluate.Result {
	return s.evaluator.In(mode).At(clock).Health(&unstructured.Unstructured{Object: object})
}

// consider records a listed case if it is wrong in a new way, and Argo's own VM agrees.
func (s *suite) consider(f *finding) error {
	if f.observed.EndsRun() {
		return s.record(f)
	}
	if f.miss = s.weigh(f.expected, f.observed); f.miss == podstate.NoMiss {
		return nil
	}
	// Lines are told apart later, by the explorer, which traces these same Pods on every core.
	if slices.ContainsFunc(s.findings, func(known *finding) bool {
		f.line, f.statusLine = known.line, known.statusLine
		return known.kind() == f.kind()
	}) {
		return nil
	}
	if f.observed = s.ask(f.object, f.clock, luavm.Unmodified); s.weigh(f.expected, f.observed) == podstate.NoMiss {
		return nil
	}
	return s.record(f)
}

func (s *suite) record(f *finding) error {
	if f.observed.Unjudged != nil {
		return f.observed.Unjudged
	}
	s.locate(f)
	if !slices.ContainsFunc(s.findings, func(known *finding) bool { return known.kind() == f.kind() }) {
		s.findings = append(s.findings, f)
	}
	return nil
}

// locate weighs a finding, and finds its line.
func (s *suite) locate(f *finding) {
	f.miss, f.line, f.statusLine = s.weigh(f.expected, f.observed), 0, 0
	if raised := errorLine.FindStringSubmatch(f.observed.Message); f.observed.Failed && raised != nil {
		f.line, _ = strconv.Atoi(raised[1])
	} else if !f.observed.EndsRun() {
		if trace := s.ask(f.object, f.clock, luavm.Coverage).Trace; trace != nil {
			f.line, f.statusLine = trace.ReturnLine, trace.StatusLine
		}
	}
}

// witness cuts a finding's Pod down. What is left is wrong in the same way as it stands, and as a cluster would serve
// it.
func (s *suite) witness(f *finding) report.Finding {
	kind, smallest, costly := f.kind(), *f, f.observed.EndsRun()
	showsIt := func(object explore.Object, pod *corev1.Pod) (*finding, bool) {
		candidate := *f
		candidate.object, candidate.expected = object, s.rules.Expect(pod)
		if candidate.expected.State != f.expected.State {
			return nil, false
		}
		candidate.observed = s.ask(object, f.clock, luavm.Precompiled)
		costly = candidate.observed.EndsRun()
		s.locate(&candidate)
		return &candidate, candidate.kind() == kind
	}
	explore.Shrink(s, f.object, func(object explore.Object) bool {
		served, bare := s.Pod(object), &corev1.Pod{}
		if costly || served == nil || runtime.DefaultUnstructuredConverter.FromUnstructured(object, bare) != nil ||
			podgen.Validate(served) != nil {
			return false
		}
		smaller, shown := showsIt(object, bare)
		if shown {
			if _, shown = showsIt(podstate.Unstructured(served).Object, served); shown {
				smallest = *smaller
			}
		}
		return shown
	})
	pod, _ := yaml.Marshal(smallest.object) // it came from JSON
	return report.Finding{
		Advice: f.miss == podstate.Advice, Subject: f.subject(), State: f.expected.State, Problem: smallest.problem(),
		Breach: f.observed.Breach != "", Line: f.line, StatusLine: f.statusLine, Case: f.description, Pod: string(pod),
		ReadsClock: f.readsClock, At: f.clock,
	}
}

func (f *finding) problem() string {
	switch fault := f.observed.Fault(); {
	case fault != "":
		return fault
	case f.observed.Status == f.expected.Status:
		return fmt.Sprintf("expected the message %q, got %q", f.expected.Message, f.observed.Message)
	}
	return fmt.Sprintf("expected %s, got %s", f.expected.Status, f.observed.Status)
}
