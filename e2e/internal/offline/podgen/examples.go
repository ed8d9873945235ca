package podgen

import (
	"reflect"
	"strconv"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"argohealth/e2e/internal/argo/luatrace"
	"argohealth/e2e/internal/offline/explore"
)

// ExampleUID stands for every UID.
const ExampleUID = "00000000-0000-4000-8000-000000000000"

const (
	exampleIP    = "10.244.0.7"
	exampleImage = "example:1"
)

// The smallest valid values of the types and fields whose zero value is not valid.
var (
	typeExamples = map[string]string{
		"OwnerReference":           `{apiVersion: v1, kind: ConfigMap, name: example, uid: ` + ExampleUID + `}`,
		"ManagedFieldsEntry":       `{manager: example, operation: Update, apiVersion: v1, fieldsType: FieldsV1}`,
		"Container":                `{name: example, image: "` + exampleImage + `"}`,
		"EphemeralContainer":       `{name: example, image: "` + exampleImage + `"}`,
		"ContainerStatus":          `{name: example, image: "` + exampleImage + `", state: {running: {}}}`,
		"ContainerStateWaiting":    `{reason: ContainerCreating}`,
		"ContainerStateTerminated": `{exitCode: 1, reason: Error}`,
		"ContainerRestartPolicy":   `Always`,
		"ContainerPort":            `{containerPort: 8080}`,
		"PodCondition":             `{type: example, status: "True"}`,
		"PodReadinessGate":         `{conditionType: example}`,
		"PodSchedulingGate":        `{name: example}`,
		"PodOS":                    `{name: linux}`,
		"PodIP":                    `{ip: ` + exampleIP + `}`,
		"HostIP":                   `{ip: ` + exampleIP + `}`,
		"HostAlias":                `{ip: ` + exampleIP + `}`,
		"PodResizeStatus":          `InProgress`,
		"Probe":                    `{httpGet: {port: 8080}}`,
		"LifecycleHandler":         `{httpGet: {port: 8080}}`,
		"HTTPGetAction":            `{port: 8080}`,
		"TCPSocketAction":          `{port: 8080}`,
		"GRPCAction":               `{port: 8080}`,
		"ExecAction":               `{command: [example]}`,
		"EnvVar":                   `{name: EXAMPLE}`,
		"EnvFromSource":            `{configMapRef: {name: example}}`,
		"Toleration":               `{key: example, operator: Exists}`,
		"TaintEffect":              `NoExecute`,
		"Volume":                   `{name: example}`,
		"VolumeMount":              `{name: example, mountPath: /example}`,
		"HostPathVolumeSource":     `{path: /example}`,
		"SecretVolumeSource":       `{secretName: example}`,
		"ConfigMapVolumeSource":    `{name: example}`,
		"LocalObjectReference":     `{name: example}`,
		"SeccompProfile":           `{type: RuntimeDefault}`,
		"TopologySpreadConstraint": `{maxSkew: 1, topologyKey: example, whenUnsatisfiable: DoNotSchedule}`,
		"ResourceList":             `{cpu: "1"}`,
		"Quantity":                 `"1"`,
		"IntOrString":              `8080`,
		"Time":                     strconv.Quote(minutesAgo(3).UTC().Format(time.RFC3339)),

		"PersistentVolumeClaimVolumeSource": `{claimName: example}`,
	}
	fieldExamples = map[string]string{"podIP": exampleIP, "hostIP": exampleIP, "finalizers": "[example.com/hold]"}

	parsedExamples = sync.OnceValue(func() map[string]any {
		parsed := map[string]any{}
		for _, examples := range []map[string]string{typeExamples, fieldExamples} {
			for name, text := range examples {
				var value any
				if err := utilyaml.Unmarshal([]byte(text), &value); err != nil {
					panic(err) // the text is ours
				}
				parsed[name] = value
			}
		}
		return parsed
	})
)

// Example returns a plain value for a field, or nil if a Pod has no such field.
func (Domain) Example(path luatrace.Path) any {
	t, name := reflect.TypeFor[corev1.Pod](), ""
	for _, step := range path {
		switch name = ""; {
		case t.Kind() == reflect.Struct:
			name = step.Key
			if t = fieldType(t, name); t == nil {
				return nil
			}
		case t.Kind() == reflect.Map && step.Key != "", t.Kind() == reflect.Slice && step.Key == "":
			t = t.Elem()
		default:
			return nil
		}
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
	}
	if fieldExamples[name] != "" {
		return parsedExamples()[name]
	}
	return exampleOf(t)
}

func fieldType(of reflect.Type, name string) reflect.Type {
	for field := range of.Fields() {
		tag, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if tag == name && name != "" {
			return field.Type
		}
		if tag == "" && field.Anonymous {
			if inlined := fieldType(field.Type, name); inlined != nil {
				return inlined
			}
		}
	}
	return nil
}

func exampleOf(t reflect.Type) any {
	if typeExamples[t.Name()] != "" {
		return parsedExamples()[t.Name()]
	}
	switch t.Kind() {
	case reflect.Struct:
		return explore.Object{}
	case reflect.Map:
		return explore.Object{"example": exampleOf(t.Elem())}
	case reflect.Slice:
		return []any{exampleOf(t.Elem())}
	case reflect.String:
		return "example"
	case reflect.Bool:
		return true
	}
	return int64(1)
}
