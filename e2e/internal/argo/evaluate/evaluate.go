// Package evaluate says what health Argo CD would report for an object, by calling Argo's own
// settings parser, Lua VM and built-in checks.
package evaluate

import (
	"errors"
	"maps"
	"strings"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/pkg/sync/hook"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"github.com/argoproj/argo-cd/v3/util/glob"
	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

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
	// Unjudged is why there is no answer at all, through no fault that could be laid to the check.
	Unjudged error
}

// EndsRun reports whether further objects are pointless: each would cost as much, or get no answer either.
func (r Result) EndsRun() bool { return r.Breach != "" || r.Unjudged != nil }

// Fault says how a script failed to give a health at all, or is empty if it gave one.
func (r Result) Fault() string {
	switch {
	case r.Unjudged != nil:
		return r.Unjudged.Error()
	case r.Breach != "":
		return string(r.Breach)
	case r.Failed:
		return "the check failed: " + strings.TrimSpace(r.Message)
	case r.Status == "" && r.DecidedBy != None:
		return "the script returned nil or no {status, message} table of strings, so Argo CD reports no health"
	case r.Status == health.HealthStatusUnknown && r.Message == "Lua returned an invalid health status":
		return "the script returned an invalid status; Argo CD knows Healthy, Progressing, Degraded, Suspended, " +
			"Missing and Unknown"
	}
	return ""
}

// Evaluator holds one Argo CD configuration. It is safe for concurrent use.
type Evaluator struct {
	overrides argolua.ResourceHealthOverrides
	mode      luavm.Mode
	clock     time.Time
}

// New reads the data of argocd-cm. Its error names the key that makes Argo refuse all overrides.
func New(argocdCM map[string]string) (*Evaluator, error) {
	overrides, err := parseOverrides(argocdCM)
	if err != nil {
		return nil, blameKey(argocdCM, err)
	}
	return newEvaluator(overrides), nil
}

// ForPodCheck is an Argo CD whose only override is this Pod check.
func ForPodCheck(script string, openLibs bool) *Evaluator {
	return newEvaluator(argolua.ResourceHealthOverrides{"Pod": {HealthLua: script, UseOpenLibs: openLibs}})
}

func newEvaluator(overrides argolua.ResourceHealthOverrides) *Evaluator {
	maps.DeleteFunc(overrides, func(_ string, override v1alpha1.ResourceOverride) bool {
		return override.HealthLua == ""
	})
	return &Evaluator{overrides: overrides}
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
	decider := e.decider(obj)
	if decider == Override || decider == Bundled {
		script, openLibs, err := argolua.VM{ResourceOverrides: e.overrides}.GetHealthScript(obj)
		request := luavm.Request{
			Script: luavm.Script{
				Text: script, OpenLibs: openLibs,
			},
			Mode:    e.mode,
			Clock:   e.clock,
			Bundled: decider == Bundled,
		}
		answer, unjudged := luavm.Run(request, obj.Object)
		return Result{answer, decider, errors.Join(err, unjudged)}
	}
	status, err := health.GetResourceHealth(obj, nil)
	result := Result{Answer: luavm.Answer{Failed: err != nil}, DecidedBy: decider}
	if status != nil {
		result.Status, result.Message = status.Status, status.Message
	}
	return result
}

// PodCheck returns the override that Argo CD would use for a Pod, be it under a wildcard.
func (e *Evaluator) PodCheck() (script string, openLibs, found bool) {
	pod := &unstructured.Unstructured{}
	pod.SetGroupVersionKind(schema.GroupVersionKind{Version: "v1", Kind: "Pod"})
	// Argo bundles no script for Pods, so any that it finds is an override.
	script, openLibs, err := argolua.VM{ResourceOverrides: e.overrides}.GetHealthScript(pod)
	return script, openLibs, err == nil && script != ""
}

func (e *Evaluator) decider(obj *unstructured.Unstructured) Decider {
	if obj.GetDeletionTimestamp() != nil && !hook.HasHookFinalizer(obj) {
		return Deletion
	}
	kind := obj.GroupVersionKind()
	key := argolua.GetConfigMapKey(kind)
	if _, exact := e.overrides[key]; exact {
		return Override
	}
	for pattern := range e.overrides {
		if glob.Match(pattern, key) {
			return Override
		}
	}
	if script, _, _ := (argolua.VM{}).GetHealthScript(obj); script != "" {
		return Bundled
	}
	if health.GetHealthCheckFunc(kind) != nil {
		return BuiltIn
	}
	return None
}

// Script runs one script as Argo CD's own unit tests do: with open libraries, whatever the
// object's kind, and without the deletion shortcut.
func Script(script string, obj *unstructured.Unstructured) Result {
	answer, unjudged := luavm.Run(luavm.Request{Script: luavm.Script{Text: script, OpenLibs: true}}, obj.Object)
	return Result{answer, Override, unjudged}
}
