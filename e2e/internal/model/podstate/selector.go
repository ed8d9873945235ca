package podstate

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"argohealth/e2e/internal/base/exit"
)

// Selector is the labels that a worker has. An empty value stands for any non-empty one.
type Selector map[string]string

// Bridge selects Bridge's workers.
var Bridge = Selector{
	ManagedByLabel: Orchestrator, RoleLabel: "", WorkerIDLabel: "",
}

// ParseSelector reads labels written as KEY or KEY=VALUE. Without any, it returns Bridge.
func ParseSelector(labels []string) (Selector, error) {
	if len(labels) == 0 {
		return Bridge, nil
	}
	selector := Selector{}
	for _, label := range labels {
		key, value, hasValue := strings.Cut(label, "=")
		problems := append(validation.IsQualifiedName(key), validation.IsValidLabelValue(value)...)
		if hasValue && value == "" {
			problems = append(problems, "the value is empty; leave out the = to accept any value")
		}
		if earlier, seen := selector[key]; seen && earlier != value {
			problems = append(problems, "the key is given twice, and a Pod has one value for it")
		}
		if len(problems) > 0 {
			return nil, exit.BadInputf("worker label %q: %s", label, strings.Join(problems, "; "))
		}
		selector[key] = value
	}
	return selector, nil
}

// Missing returns the part of s that labels do not satisfy.
func (s Selector) Missing(labels map[string]string) Selector {
	missing := Selector{}
	for key, want := range s {
		if got := labels[key]; got == "" || want != "" && got != want {
			missing[key] = want
		}
	}
	return missing
}

// Label returns a copy of labels that satisfies s.
func (s Selector) Label(labels map[string]string) map[string]string {
	labelled := map[string]string{}
	maps.Copy(labelled, labels)
	for key, value := range s.Missing(labels) {
		if value == "" {
			value = "any"
		}
		labelled[key] = value
	}
	return labelled
}

// String writes s as kubectl's --selector takes it.
func (s Selector) String() string {
	var terms []string
	for _, key := range slices.Sorted(maps.Keys(s)) {
		terms = append(terms, strings.TrimSuffix(key+"="+s[key], "="))
	}
	return strings.Join(terms, ",")
}
