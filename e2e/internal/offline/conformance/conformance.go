// Package conformance is the offline suite: it puts objects through an Argo CD configuration and
// compares the health with what each must get.
package conformance

import (
	"context"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/offline/podgen"
	"argohealth/lua"
)

// Case is an object and the health that it must get.
type Case struct {
	Description string
	Object      *unstructured.Unstructured
	Expected    podstate.Expectation
	// StatusOnly is for a case whose source knows no message.
	StatusOnly bool
}

// Options changes what Run does. The zero value runs every generated Pod.
type Options struct {
	// Cases replaces the generated Pods. To add to them, append to Generated.
	Cases []Case
	// FailFast stops at the first mismatch, and leaves its Pod as it is.
	FailFast bool
}

// Result is the outcome of a run. The configuration conforms if there are no Mismatches.
type Result struct {
	// Cases is how many were judged: fewer than all if the script timed out.
	Cases int
	// Failed is how many of them got the wrong health.
	Failed int
	// Mismatches holds one entry for each way of being wrong, in the order of the cases.
	Mismatches []Mismatch
	// MessagesJudged is true for the shipped check alone: others are free in their wording.
	MessagesJudged bool
}

// Generated returns the generated Pods for a configuration. Callers must not change their objects.
func Generated(evaluator *evaluate.Evaluator) []Case {
	_, openLibs, _ := evaluator.PodCheck()
	pods := podgen.Pods(openLibs)
	cases := make([]Case, len(pods))
	for i, p := range pods {
		cases[i] = Case{
			Description: p.Description, Object: podstate.Unstructured(p.Pod), Expected: podstate.Expect(p.Pod),
		}
	}
	return cases
}

// Run judges the cases on every core. It returns an error only if ctx ends first.
func Run(ctx context.Context, evaluator *evaluate.Evaluator, options Options) (Result, error) {
	cases := options.Cases
	if len(cases) == 0 {
		cases = Generated(evaluator)
	}
	script, _, _ := evaluator.PodCheck()
	j := judge{evaluator: evaluator, messages: strings.TrimSpace(script) == strings.TrimSpace(lua.PodHealth)}

	// A script can block inside a library call, where Argo's deadline does not reach, so do not wait for it.
	return process.Await(ctx, func() (Result, error) { return j.run(ctx, cases, options.FailFast), nil })
}

type judge struct {
	evaluator *evaluate.Evaluator
	messages  bool
}

// failure is one way of being wrong.
type failure struct {
	state              string
	expected, observed health.HealthStatusCode
	fault              string
}

func (j judge) compare(c Case, observed evaluate.Result) (failure, bool) {
	if fault := observed.Fault(); fault != "" {
		return failure{fault: fault}, true
	}
	wrong := observed.Status != c.Expected.Status ||
		j.messages && !c.StatusOnly && observed.Message != c.Expected.Message
	return failure{state: c.Expected.State, expected: c.Expected.Status, observed: observed.Status}, wrong
}

func (j judge) run(ctx context.Context, cases []Case, failFast bool) Result {
	observed := j.evaluator.Each(ctx, len(cases), func(i int) *unstructured.Unstructured {
		return cases[i].Object
	}, func(i int, got evaluate.Result) bool {
		_, wrong := j.compare(cases[i], got)
		return wrong && failFast
	})
	result := Result{Cases: len(observed), MessagesJudged: j.messages}
	seen := map[failure]int{}
	for i, got := range observed {
		how, wrong := j.compare(cases[i], got)
		if !wrong {
			continue
		}
		result.Failed++
		if _, known := seen[how]; !known {
			seen[how] = len(result.Mismatches)
			result.Mismatches = append(result.Mismatches, Mismatch{Case: cases[i], Observed: got})
		}
		result.Mismatches[seen[how]].Count++
	}
	if !failFast {
		for i := range result.Mismatches[:min(len(result.Mismatches), MaxShrunk)] {
			j.shrink(&result.Mismatches[i])
		}
	}
	return result
}
