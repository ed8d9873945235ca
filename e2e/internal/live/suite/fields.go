package suite

import "argohealth/e2e/internal/model/podstate"

// fields selects parts of decoded JSON. A nil selects all of a value, and a list is selected item by item.
//
// A chart can put a secret anywhere and in any encoding, which no mask can know. So a run with the user's Secrets or
// values saves only what a diagnosis needs.
type fields map[string]fields

func named(names ...string) fields {
	selected := fields{}
	for _, name := range names {
		selected[name] = nil
	}
	return selected
}

func (f fields) and(name string, nested fields) fields {
	f[name] = nested
	return f
}

var (
	probeFields = named("initialDelaySeconds", "periodSeconds", "timeoutSeconds", "failureThreshold",
		"successThreshold").
		and("httpGet", named("port", "scheme")).and("tcpSocket", named("port")).and("grpc", named("port")).
		and("exec", named())
	containerFields = named("name", "restartPolicy").
			and("startupProbe", probeFields).and("readinessProbe", probeFields).and("livenessProbe", probeFields)
	metadataFields = named("name", "namespace", "uid", "resourceVersion", "generation", "labels", "ownerReferences",
		"finalizers", "creationTimestamp", "deletionTimestamp").
		and("annotations", named("argocd.argoproj.io/hook", "helm.sh/hook", podstate.IgnoreRestartPolicy))
	specFields = named("restartPolicy", "readinessGates", "schedulingGates").
			and("containers", containerFields).and("initContainers", containerFields)

	objectFields = named("apiVersion", "kind", "status").and("metadata", metadataFields).and("spec", specFields)
	// An event's message can quote a probe's address or its output.
	eventFields = fields{"items": named("type", "reason", "count", "firstTimestamp", "lastTimestamp")}
	treeFields  = fields{
		"nodes": named("group", "kind", "namespace", "name", "uid", "resourceVersion", "parentRefs", "health"),
	}
)

func (f fields) of(value any) any {
	if f == nil {
		return value
	}
	switch value := value.(type) {
	case map[string]any:
		selected := map[string]any{}
		for name, nested := range f {
			if child, present := value[name]; present {
				selected[name] = nested.of(child)
			}
		}
		return selected
	case []any:
		selected := make([]any, len(value))
		for i, item := range value {
			selected[i] = f.of(item)
		}
		return selected
	}
	return nil
}
