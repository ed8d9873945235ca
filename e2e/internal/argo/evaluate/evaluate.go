// Package evaluate says what health Argo CD would report for an object, by calling Argo's own
// settings parser, Lua VM and built-in checks.
package evaluate

import (
	"context"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/pkg/sync/hook"
	"github.com/argoproj/argo-cd/v3/util/glob"
	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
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

// Result is what Argo CD would report. With Err, the check failed: Status is Unknown and Message says why.
type Result struct {
	Status    health.HealthStatusCode
	Message   string
	DecidedBy Decider
	Err       error
}

// TimedOut reports that the script used up the one second that Argo gives it.
func (r Result) TimedOut() bool {
	// The VM keeps only the text of the context's error.
	return r.Err != nil && strings.HasSuffix(strings.TrimSpace(r.Message), context.DeadlineExceeded.Error())
}

// Fault says how a script failed to give a health at all, or is empty if it gave one.
func (r Result) Fault() string {
	switch {
	case r.TimedOut():
		return "the script did not finish within Argo CD's limit of 1 s (an endless loop?)"
	case r.Err != nil:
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
	confined  argolua.ResourceHealthOverrides
	// scripts runs the confined overrides.
	scripts health.HealthOverride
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
	e := &Evaluator{overrides: argolua.ResourceHealthOverrides{}, confined: argolua.ResourceHealthOverrides{}}
	for key, override := range overrides {
		if override.HealthLua != "" {
			e.overrides[key] = override
			override.HealthLua = confine(override.HealthLua)
			e.confined[key] = override
		}
	}
	e.scripts = e.confined
	return e
}

// Precompiled returns the same configuration for judging many objects: it gives the
// answers of Argo's VM, but compiles each script once and not for each object.
func (e *Evaluator) Precompiled() *Evaluator {
	return &Evaluator{e.overrides, e.confined, &precompiled{overrides: e.confined}}
}

// Health returns what Argo CD would show for the object in a resource tree.
func (e *Evaluator) Health(obj *unstructured.Unstructured) Result {
	status, err := health.GetResourceHealth(obj, e.scripts)
	result := Result{DecidedBy: e.decider(obj), Err: err}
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
func Script(script string) func(*unstructured.Unstructured) Result {
	script = confine(script)
	return func(obj *unstructured.Unstructured) Result {
		status, err := argolua.VM{UseOpenLibs: true}.ExecuteHealthLua(obj, script)
		if err != nil {
			return Result{Status: health.HealthStatusUnknown, Message: err.Error(), DecidedBy: Override, Err: err}
		}
		return Result{Status: status.Status, Message: status.Message, DecidedBy: Override}
	}
}
