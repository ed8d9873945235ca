// Package conformance is the offline suite. It holds a configuration's Pod check to the rules, on generated Pods, on
// those that a real kubelet produced, and on those that the script's own decisions suggest.
package conformance

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/internal/offline/explore"
	"argohealth/e2e/internal/offline/podgen"
	"argohealth/e2e/internal/offline/replay"
)

// maxDuration ends the suite of a script that stays just within Argo's limit on each of thousands of Pods.
const maxDuration = 5 * time.Minute

// Options say what a check is held to.
type Options struct {
	Workloads workload.List
	// ArgoVersion is the release under test, if there is one.
	ArgoVersion string
	// Strict makes advice and unreached lines fail.
	Strict bool
	// Exact allows only the shipped check's status. It is implied for that check, which is held to its messages too.
	Exact bool
}

// Rules are those for the workloads on that release.
func (o Options) Rules() podstate.Rules {
	rules := o.Workloads.Rules()
	rules.ArgoVersion = o.ArgoVersion
	return rules
}

// suite is one run.
type suite struct {
	Options
	podgen.Domain
	rules     podstate.Rules
	evaluator *evaluate.Evaluator
	script    luavm.Script
	shipped   bool

	cases    int
	findings []*finding
}

// Run judges the configuration's Pod check. After an error there is no verdict on it.
func Run(ctx context.Context, evaluator *evaluate.Evaluator, options Options) (report.Offline, error) {
	limit := timeout.Scaled(maxDuration)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("the offline suite did not end within %s", limit))
	defer cancel()
	s := &suite{Options: options, rules: options.Rules(), evaluator: evaluator}
	s.script.Text, s.script.OpenLibs, _ = evaluator.PodCheck()
	s.Domain, s.shipped = podgen.NewDomain(options.Workloads, s.script.OpenLibs), argocm.IsShipped(s.script.Text)

	recorded, err := replay.Pods()
	if err != nil {
		return report.Offline{}, err
	}
	pods := slices.Concat(podgen.Pods(options.Workloads, s.script.OpenLibs), recorded)
	seeds, err := s.judgeListed(ctx, pods)
	var coverage coverage
	if err == nil && !s.breached() {
		coverage, err = s.explore(ctx, seeds)
	}
	if err != nil {
		return report.Offline{}, err
	}
	return s.result(coverage), nil
}

// judgeListed judges Pods as they are, and returns them as objects.
func (s *suite) judgeListed(ctx context.Context, pods []podgen.Described) ([]explore.Object, error) {
	cases, err := process.Parallel(ctx, len(pods), func(i int) (*finding, bool) {
		c := &finding{
			description: pods[i].Description,
			object:      podstate.Unstructured(pods[i].Pod).Object,
			expected:    s.rules.Expect(pods[i].Pod),
		}
		c.observed = s.evaluator.Health(&unstructured.Unstructured{Object: c.object})
		return c, c.observed.EndsRun()
	})
	if err != nil {
		return nil, err
	}
	objects := make([]explore.Object, len(cases))
	for i, c := range cases {
		objects[i] = c.object
		if err := s.consider(c); err != nil {
			return nil, err
		}
	}
	s.cases += len(cases)
	return objects, nil
}

// weigh says how wrong an answer is.
func (s *suite) weigh(expected podstate.Expectation, observed evaluate.Result) podstate.Miss {
	switch {
	case observed.Fault() != "",
		(s.Exact || s.shipped) && observed.Status != expected.Status,
		s.shipped && observed.Message != expected.Message:
		return podstate.Failure
	}
	return expected.Miss(observed.Status)
}

func (s *suite) breached() bool {
	return slices.ContainsFunc(s.findings, func(f *finding) bool { return f.observed.Breach != "" })
}

func (s *suite) result(lines coverage) report.Offline {
	result := report.Offline{
		Strict: s.Strict, Cases: s.cases, MessagesJudged: s.shipped, Lines: lines.total, Unreached: lines.unreached,
	}
	// The worst come first, and among them workers before other Pods.
	slices.SortStableFunc(s.findings, func(a, b *finding) int {
		return cmp.Or(cmp.Compare(b.miss, a.miss), cmp.Compare(b.subject(), a.subject()))
	})
	for _, f := range s.findings {
		result.Findings = append(result.Findings, s.witness(f))
	}
	return result
}

// Judge is Run under fixed options.
type Judge func(*evaluate.Evaluator) (report.Offline, error)

// Once returns a Judge that runs the suite once for each Pod check, however often it is asked.
func Once(ctx context.Context, options Options) Judge {
	var runs sync.Map
	return func(evaluator *evaluate.Evaluator) (report.Offline, error) {
		var script luavm.Script
		script.Text, script.OpenLibs, _ = evaluator.PodCheck()
		run, _ := runs.LoadOrStore(script, sync.OnceValues(func() (report.Offline, error) {
			return Run(ctx, evaluator, options)
		}))
		return run.(func() (report.Offline, error))()
	}
}
