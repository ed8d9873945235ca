package podstate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

// Selector is the labels that a worker has. An empty value stands for any non-empty one.
type Selector map[string]string

// SelectorOf reads labels written as KEY or KEY=VALUE.
func SelectorOf(labels []string) Selector {
	selector := make(Selector, len(labels))
	for _, label := range labels {
		key, value, _ := strings.Cut(label, "=")
		selector[key] = value
	}
	return selector
}

// CheckLabels refuses labels for SelectorOf that no Pod could have.
func CheckLabels(labels []string) error {
	selector := SelectorOf(labels)
	for _, label := range labels {
		key, value, hasValue := strings.Cut(label, "=")
		problems := append(validation.IsQualifiedName(key), validation.IsValidLabelValue(value)...)
		if hasValue && value == "" {
			problems = append(problems, "the value is empty; leave out the = to accept any value")
		}
		if selector[key] != value {
			problems = append(problems, "the key is given twice, and a Pod has one value for it")
		}
		if len(problems) > 0 {
			return fmt.Errorf("worker label %q: %s", label, strings.Join(problems, "; "))
		}
	}
	return nil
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
