package verify

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/offline/conformance"
)

// evaluateAll fills in each Pod's installed health, as far as the first timeout.
func evaluateAll(ctx context.Context, evaluator *evaluate.Evaluator, pods []*pod) error {
	results, err := process.Await(ctx, func() ([]evaluate.Result, error) {
		return evaluator.Each(ctx, len(pods), func(i int) *unstructured.Unstructured {
			return podstate.Unstructured(pods[i].Pod)
		}, nil), nil
	})
	for i, result := range results {
		pods[i].installed = result
	}
	return err
}

// generatedCases returns the offline suite's workers, labelled for our selector, and its other Pods.
func (e examination) generatedCases(evaluator *evaluate.Evaluator) (workers, others []conformance.Case) {
	isBridge := maps.Equal(e.selector, argocm.Bridge)
	for _, c := range e.generate(evaluator) {
		c.StatusOnly = true
		switch {
		case c.Expected.State == podstate.NotWorker:
			others = append(others, c)
		case isBridge:
			workers = append(workers, c)
		default:
			c.Object = c.Object.DeepCopy()
			c.Object.SetLabels(e.selector.Label(c.Object.GetLabels()))
			workers = append(workers, c)
		}
	}
	return workers, others
}

// examineCheck returns what is wrong with the installed Pod check; without a Cause if nothing is.
func (e examination) examineCheck(
	ctx context.Context, d *Diagnosis, evaluator *evaluate.Evaluator, pods []*pod,
) (Finding, error) {
	workerCases, otherCases := e.generatedCases(evaluator)
	workers, err := conformance.Run(ctx, evaluator, conformance.Options{Cases: workerCases})
	if err != nil {
		return Finding{}, err
	}
	others, err := conformance.Run(ctx, evaluator, conformance.Options{Cases: otherCases})
	if err != nil {
		return Finding{}, err
	}
	d.PodCheck.Workers, d.PodCheck.Others = Score{workers.Cases, workers.Failed}, Score{others.Cases, others.Failed}

	wrong := slices.Concat(liveMismatches(pods), workers.Mismatches)
	script, openLibs, _ := evaluator.PodCheck()
	if !openLibs {
		withLibs := evaluate.ForPodCheck(script, true).Precompiled()
		if m, found := firstCuredBy(withLibs, wrong, others.Mismatches); found {
			return Finding{
				NeedsOpenLibs,
				fmt.Sprintf("The Pod check uses Lua's standard libraries, which are off. %s.", m),
				fmt.Sprintf("Set %s to \"true\".%s", argocm.PodOpenLibsKey, thenRefresh),
			}, nil
		}
	}

	// Other Pods are the owner's to judge, but no owner means to leave them all without a health.
	faults := 0
	for _, m := range others.Mismatches {
		if m.Observed.Fault() != "" {
			faults += m.Count
		}
		if m.Observed.TimedOut() || faults == others.Cases {
			wrong = append(wrong, m)
		}
	}
	if len(wrong) > 0 {
		detail := fmt.Sprintf("The Pod check gives the wrong health. %s.", some(describe(wrong)))
		if selected := argocm.SelectorOf(script); !maps.Equal(selected, e.selector) {
			detail += fmt.Sprintf(" It takes Pods with %s for workers, not those with %s; see --worker-label.",
				selected, e.selector)
		}
		return Finding{NonconformantCheck, detail, mergeFix +
			" `argohealth check --argocd-cm FILE` shows the smallest Pod for each mistake."}, nil
	}
	if others.Failed > 0 {
		d.notef("For Pods that are not workers, hooks included, the check differs from Argo CD's built-in one in %d "+
			"of %d cases, as a team's own check may. %s.",
			others.Failed, others.Cases, some(describe(others.Mismatches)))
	}
	return Finding{}, nil
}

// liveMismatches returns a Pod of the cluster for each way in which the check is wrong about a worker, or gives no
// health.
func liveMismatches(pods []*pod) []conformance.Mismatch {
	var mismatches []conformance.Mismatch
	seen := map[[3]string]bool{}
	for _, p := range pods {
		if p.installed.DecidedBy == "" {
			continue // not reached, after a timeout
		}
		fault := p.installed.Fault()
		how := [3]string{fault, p.expected.State, string(p.installed.Status)}
		if seen[how] || fault == "" && (!p.isWorker() || p.installed.Status == p.expected.Status) {
			continue
		}
		seen[how] = true
		c := conformance.Case{Description: "Pod " + p.id(), Object: podstate.Unstructured(p.Pod), Expected: p.expected}
		mismatches = append(mismatches, conformance.Mismatch{Case: c, Observed: p.installed})
	}
	return mismatches
}

// firstCuredBy finds a wrong answer that open libraries put right, or an error that they remove.
func firstCuredBy(withLibs *evaluate.Evaluator, wrong, differing []conformance.Mismatch) (conformance.Mismatch, bool) {
	for i, m := range slices.Concat(wrong, differing) {
		failed := m.Observed.Err != nil
		if m.Observed.TimedOut() || !failed && i >= len(wrong) {
			continue
		}
		// A cut-down Pod may trip the script further on, so any other outcome than the same error counts.
		if got := withLibs.Health(m.Object); failed && got.Message != m.Observed.Message ||
			!failed && got.Status == m.Expected.Status {
			return m, true
		}
	}
	return conformance.Mismatch{}, false
}

func describe(mismatches []conformance.Mismatch) []string {
	lines := make([]string, len(mismatches))
	for i, m := range mismatches {
		lines[i] = m.String()
	}
	return lines
}
