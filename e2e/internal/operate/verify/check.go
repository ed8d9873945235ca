package verify

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/model/podstate"
)

// evaluateAll fills in each Pod's installed health, as far as the first on which the script passes a limit.
func evaluateAll(ctx context.Context, evaluator *evaluate.Evaluator, pods []*pod) error {
	results, err := process.Parallel(ctx, len(pods), func(i int) (evaluate.Result, bool) {
		result := evaluator.Health(podstate.Unstructured(pods[i].Pod))
		return result, result.EndsRun()
	})
	for i, result := range results {
		pods[i].installed, err = result, cmp.Or(err, result.Unjudged)
	}
	return err
}

// mistake is a required rule that the installed check breaks, and a Pod that shows it.
type mistake struct {
	text string
	pod  *unstructured.Unstructured
}

// examineCheck returns what is wrong with the installed Pod check; without a Cause if nothing is.
func (e examination) examineCheck(d *Diagnosis, evaluator *evaluate.Evaluator, pods []*pod) (Finding, error) {
	found, err := e.offline(evaluator)
	if err != nil {
		return Finding{}, err
	}
	d.PodCheck.Offline = &found
	mistakes := e.liveMistakes(pods)
	var advice []string
	for _, f := range found.Findings {
		if f.Advice {
			advice = append(advice, f.String())
			continue
		}
		m := mistake{f.String(), &unstructured.Unstructured{}}
		if err := yaml.Unmarshal([]byte(f.Pod), m.pod); err != nil {
			return Finding{}, err
		}
		mistakes = append(mistakes, m)
	}
	if len(advice) > 0 {
		d.notef("Advice on the Pod check: %s.", some(advice))
	}
	if len(found.Unreached) > 0 {
		d.notef("The Pod check is proved only in part: %s.", found.Coverage())
	}
	if len(mistakes) == 0 {
		return Finding{}, nil
	}

	script, openLibs, _ := evaluator.PodCheck()
	texts := make([]string, len(mistakes))
	for i, m := range mistakes {
		if texts[i] = m.text; !openLibs && !found.Breached() && openLibsMatter(script, m.pod) {
			return Finding{
				NeedsOpenLibs, fmt.Sprintf("The Pod check uses Lua's standard libraries, which are off. %s.", m.text),
				fmt.Sprintf("Set %s to \"true\".%s", argocm.PodOpenLibsKey, thenRefresh),
			}, nil
		}
	}
	detail := fmt.Sprintf("The Pod check gives the wrong health. %s.", some(texts))
	detail = strings.TrimSpace(detail + " " + argocm.OtherWorkers(script, e.workloads))
	const seeCheck = " `argohealth check --argocd-cm FILE` shows the line and the smallest Pod for each mistake."
	return Finding{NonconformantCheck, detail, e.mergeFix + seeCheck}, nil
}

// liveMistakes returns a Pod of the cluster for each way in which the check breaks a required rule.
func (e examination) liveMistakes(pods []*pod) (mistakes []mistake) {
	seen, rules := map[string]bool{}, e.workloads.Rules()
	for _, p := range pods {
		if p.installed.DecidedBy == "" {
			break // not reached, after a breach
		}
		expected, problem := rules.Expect(p.Pod), p.installed.Fault()
		if problem == "" && expected.Miss(p.installed.Status) == podstate.Failure {
			problem = fmt.Sprintf("%s: expected %s, got %s", expected.State, expected.Status, p.installed.Status)
		}
		if problem != "" && !seen[problem] {
			seen[problem] = true
			mistakes = append(mistakes,
				mistake{fmt.Sprintf("%s (Pod %s)", problem, p.id()), podstate.Unstructured(p.Pod)})
		}
	}
	return mistakes
}

// openLibsMatter reports whether they change the status. A cut-down Pod may then trip the script further on, so another
// error counts too.
func openLibsMatter(script string, pod *unstructured.Unstructured) bool {
	without, with := evaluate.ForPodCheck(script, false).Health(pod), evaluate.ForPodCheck(script, true).Health(pod)
	return with.Status != without.Status || without.Failed && with.Message != without.Message
}
