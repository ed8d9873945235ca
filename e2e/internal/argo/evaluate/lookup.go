package evaluate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/v3/util/glob"
	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/luavm"
)

// Check is the script of an override, and where argocd-cm has it.
type Check struct {
	luavm.Script
	// Name is Kind, group/Kind or a wildcard.
	Name string
	// Key is the key of argocd-cm, followed by the entry if that key is the legacy block.
	Key string
}

// OpenLibsSetting is what turns the check's open libraries on.
func (c Check) OpenLibsSetting() string {
	if c.Key == argocm.LegacyEntryKey(c.Name) {
		return "health.lua.useOpenLibs: true in " + c.Key
	}
	return argocm.SplitKey{Type: argocm.OpenLibsType, Name: c.Name}.String() + `: "true"`
}

// Overrides returns the checks that Argo CD may use for a kind: its own, or else those of each wildcard that matches.
// Among several, Argo CD picks at random at each evaluation.
func (e *Evaluator) Overrides(kind schema.GroupKind) (checks []Check) {
	name := argocm.NameOf(kind)
	if own, found := e.checks[name]; found {
		return []Check{own}
	}
	for _, wildcard := range e.wildcards {
		isRepeat := slices.ContainsFunc(checks, func(c Check) bool { return c.Script == wildcard.Script })
		if !isRepeat && glob.Match(wildcard.Name, name) {
			checks = append(checks, wildcard)
		}
	}
	return checks
}

// Checks returns every override of the configuration, in the order of their names.
func (e *Evaluator) Checks() []Check {
	return slices.SortedFunc(maps.Values(e.checks), func(a, b Check) int { return strings.Compare(a.Name, b.Name) })
}

// PodCheck returns the override that Argo CD would use for a Pod, be it under a wildcard.
func (e *Evaluator) PodCheck() (script string, openLibs, found bool) {
	if checks := e.Overrides(schema.GroupKind{Kind: "Pod"}); len(checks) > 0 {
		return checks[0].Text, checks[0].OpenLibs, true
	}
	return "", false, false
}

func newEvaluator(overrides argolua.ResourceHealthOverrides, data map[string]string) *Evaluator {
	keys := map[string]string{}
	for key := range data {
		if split, isSplit := argocm.ParseSplitKey(key); isSplit && split.Type == argocm.HealthType {
			keys[split.Name] = key
		}
	}
	e := &Evaluator{checks: map[string]Check{}}
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		script := luavm.Script{Text: overrides[name].HealthLua, OpenLibs: overrides[name].UseOpenLibs}
		if script.Text == "" {
			continue
		}
		e.checks[name] = Check{script, name, cmp.Or(keys[name], argocm.LegacyEntryKey(name))}
		if argocm.IsWildcard(name) {
			e.wildcards = append(e.wildcards, e.checks[name])
		}
	}
	return e
}
