// Package evaluate says what health Argo CD would report for an object, by calling Argo's own
// settings parser, Lua VM and built-in checks.
package evaluate

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/pkg/sync/hook"
	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/luavm"
)

// Decider is the part of Argo CD that settled an object's health.
type Decider string

// The deciders, in the order in which Argo consults them.
const (
	Deletion Decider = "deletion"
	Override Decider = "override"
	Bundled  Decider = "bundled"
	BuiltIn  Decider = "built-in"
	None     Decider = "none" // Argo has no check for the kind, and reports no health
)

// Result is what Argo CD would report. If the check has Failed, Status is Unknown and Message says why.
type Result struct {
	luavm.Answer
	DecidedBy Decider
	// Key is that of the override that decided. If Argo CD picks among wildcards that disagree, it names them all.
	Key string
	// Random says that it does. Status then has each of their answers.
	Random bool
	// Unjudged is why there is no answer at all, through no fault that could be laid to the check.
	Unjudged error
}

// EndsRun reports whether further objects are pointless: each would cost as much, or get no answer either.
func (r Result) EndsRun() bool { return r.Breach != "" || r.Unjudged != nil }

// IsInvalid reports whether the script returned a status that Argo CD does not know.
func (r Result) IsInvalid() bool {
	return r.Status == health.HealthStatusUnknown && r.Message == "Lua returned an invalid health status"
}

// Fault says how a script failed to give a health at all, or is empty if it gave one.
func (r Result) Fault() string {
	switch {
	case r.Unjudged != nil:
		return r.Unjudged.Error()
	case r.Breach != "":
		return string(r.Breach)
	case r.Random:
		return r.Message
	case r.Failed:
		return "the check failed: " + strings.TrimSpace(r.Message)
	case r.Status == "" && r.DecidedBy != None:
		return "the script returned nil or no {status, message} table of strings, so Argo CD reports no health"
	case r.IsInvalid():
		return "the script returned an invalid status; Argo CD knows Healthy, Progressing, Degraded, Suspended, " +
			"Missing and Unknown"
	}
	return ""
}

// Evaluator holds one Argo CD configuration. It is safe for concurrent use.
type Evaluator struct {
	checks    map[string]Check
	wildcards []Check
	mode      luavm.Mode
	clock     time.Time
}

// New reads the data of argocd-cm. Its error names the key that makes Argo refuse all overrides.
func New(argocdCM map[string]string) (*Evaluator, error) {
	overrides, err := parseOverrides(argocdCM)
	if err != nil {
		return nil, blameKey(argocdCM, err)
	}
	return newEvaluator(overrides, argocdCM), nil
}

// ForPodCheck is an Argo CD whose only override is this Pod check.
func ForPodCheck(script string, openLibs bool) *Evaluator {
	return newEvaluator(argolua.ResourceHealthOverrides{"Pod": {HealthLua: script, UseOpenLibs: openLibs}},
		map[string]string{argocm.PodKey: script})
}

// In returns the same configuration with its scripts run in another mode.
func (e Evaluator) In(mode luavm.Mode) *Evaluator {
	e.mode = mode
	return &e
}

// At returns the same configuration as it would answer at another time.
func (e Evaluator) At(clock time.Time) *Evaluator {
	e.clock = clock
	return &e
}

// Health returns what Argo CD would show for the object in a resource tree.
func (e *Evaluator) Health(obj *unstructured.Unstructured) Result {
	if obj.GetDeletionTimestamp() != nil && !hook.HasHookFinalizer(obj) {
		return builtIn(obj, Deletion)
	}
	return e.CheckHealth(obj)
}

// CheckHealth is Health without the deletion shortcut in front of a script.
func (e *Evaluator) CheckHealth(obj *unstructured.Unstructured) Result {
	kind := obj.GroupVersionKind()
	if checks := e.Overrides(kind.GroupKind()); len(checks) > 0 {
		return e.runOverrides(checks, obj)
	}
	if script := BundledScript(kind.GroupKind()); script != "" {
		return e.run(luavm.Script{Text: script, OpenLibs: true}, Bundled, obj)
	}
	if health.GetHealthCheckFunc(kind) != nil {
		return builtIn(obj, BuiltIn)
	}
	return Result{DecidedBy: None}
}

func builtIn(obj *unstructured.Unstructured, decider Decider) Result {
	status, err := health.GetResourceHealth(obj, nil)
	result := Result{Failed: err != nil, DecidedBy: decider}
	if status != nil {
		result.Status, result.Message = status.Status, status.Message
	}
	return result
}

func (e *Evaluator) run(script luavm.Script, decider Decider, obj *unstructured.Unstructured) Result {
	request := luavm.Request{Script: script, Mode: e.mode, Clock: e.clock, Bundled: decider == Bundled}
	answer, unjudged := luavm.Run(request, obj.Object)
	return Result{Answer: answer, DecidedBy: decider, Unjudged: unjudged}
}

func (e *Evaluator) runOverrides(checks []Check, obj *unstructured.Unstructured) (result Result) {
	var keys, statuses []string
	for _, check := range checks {
		next := e.run(check.Script, Override, obj)
		if next.Key = check.Key; next.EndsRun() || len(checks) == 1 {
			return next
		}
		if keys == nil || next.Fault() != "" {
			result = next
		}
		keys, statuses = append(keys, check.Key), append(statuses, cmp.Or(string(next.Status), "no health"))
	}
	if statuses = slices.Compact(slices.Sorted(slices.Values(statuses))); len(statuses) == 1 {
		return result
	}
	return Result{DecidedBy: Override, Key: strings.Join(keys, " or "), Random: true,
		Status:  health.HealthStatusCode(strings.Join(statuses, " or ")),
		Message: "the answer is either one: Argo CD picks at random between " + strings.Join(keys, " and ")}
}

// Script runs one script as Argo CD's own unit tests do: with open libraries, whatever the
// object's kind, and without the deletion shortcut.
func Script(script string, obj *unstructured.Unstructured) Result {
	return new(Evaluator).run(luavm.Script{Text: script, OpenLibs: true}, Override, obj)
}
