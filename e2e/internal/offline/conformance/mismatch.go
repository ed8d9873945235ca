package conformance

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/model/podstate"
)

// MaxShrunk is how many of a run's mismatches have their Pod cut down.
const MaxShrunk = 3

// Mismatch is one way in which a configuration is wrong, with the smallest object found that shows it.
type Mismatch struct {
	Case
	Observed evaluate.Result
	// Count is how many cases were wrong in this way.
	Count int
}

// String says in one line what went wrong.
func (m Mismatch) String() string {
	problem := m.Observed.Fault()
	switch {
	case problem != "":
	case m.Observed.Status == m.Expected.Status:
		problem = fmt.Sprintf("expected the message %q, got %q", m.Expected.Message, m.Observed.Message)
	default:
		problem = fmt.Sprintf("expected %s, got %s", m.Expected.Status, m.Observed.Status)
	}
	return fmt.Sprintf("%s: %s (%s)", m.Expected.State, problem, m.Description)
}

// essential fields stay, so that what is left still reads as a Pod.
var essential = []string{
	"apiVersion", "kind", "metadata", "name", "spec", "restartPolicy", "status", "phase", "type", "state", "exitCode",
}

// shrink removes fields and list entries from a Pod for as long as it is wrong in the same way.
func (j judge) shrink(m *Mismatch) {
	original, _ := j.compare(m.Case, m.Observed)
	timedOut := m.Observed.TimedOut()
	smaller := m.Case
	smaller.Object = m.Object.DeepCopy()

	stillWrong := func() bool {
		var pod corev1.Pod
		if timedOut || runtime.DefaultUnstructuredConverter.FromUnstructured(smaller.Object.Object, &pod) != nil {
			return false
		}
		smaller.Expected = podstate.Expect(&pod)
		observed := j.evaluator.Health(smaller.Object)
		timedOut = observed.TimedOut()
		if how, wrong := j.compare(smaller, observed); !wrong || how != original ||
			smaller.Expected.State != m.Expected.State {
			return false
		}
		m.Case, m.Observed = smaller, observed
		return true
	}
	// Only the rules can say what a changed object must get, so they have to agree about the unchanged one.
	if m.Object.GetKind() == "Pod" && stillWrong() {
		prune(smaller.Object.Object, stillWrong)
	}
}

// prune tries each removal in place, the largest first, and undoes those that keep refuses.
func prune(fields map[string]any, keep func() bool) {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		value := fields[key]
		if !slices.Contains(essential, key) {
			if delete(fields, key); keep() {
				continue
			}
			fields[key] = value
		}
		switch value := value.(type) {
		case map[string]any:
			prune(value, keep)
		case []any:
			for i := len(value) - 1; i >= 0; i-- {
				shorter := slices.Concat(value[:i], value[i+1:])
				if fields[key] = shorter; keep() {
					value = shorter
					continue
				}
				fields[key] = value
				if entry, ok := value[i].(map[string]any); ok {
					prune(entry, keep)
				}
			}
		}
	}
}
