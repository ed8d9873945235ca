package workload_test

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/workload"
)

func TestMistakesNameTheirLine(t *testing.T) {
	for rest, cause := range map[string]string{
		"labels: []":                                       "w.yaml:2: labels",
		`labels: ['a=b"] = true } --']`:                    "w.yaml:2: worker label",
		`labels: ["a\nb"]`:                                 "name part",
		"labels: [a=]":                                     "value is empty",
		"labels: [a=b, a=c]":                               "given twice",
		"labels: [a]\nroles: [x]":                          "w.yaml:3: roles need a roleLabel",
		"labels: [a=b]\nroleLabel: a\nroles: [x]":          "w.yaml:4: no worker can have the role x",
		"labels: [a]\ninstall: {chart: c, manifests: [m]}": "not both",
		"labels: [a]\ndrain: {start: {signal: SIGTERM, command: [c]}}": "exactly one",
		"labels: [a]\ndrain: {end: {request: {path: \"/a b\"}}}":       "w.yaml:3: path",
	} {
		_, err := workload.Parse("w.yaml", []byte("name: w\n"+rest))
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring(cause)))
		NewWithT(t).Expect(exit.CodeOf(err)).To(Equal(exit.BadInput))
	}
}

func TestPathsAreRelativeToTheFile(t *testing.T) {
	const text = "{name: w, labels: [a], install: {chart: 'oci://example.com/c', values: v.yaml, secret: /s.yaml}}"
	NewWithT(t).Expect(workload.Parse("team/w.yaml", []byte(text))).To(HaveField("Install",
		workload.Install{Chart: "oci://example.com/c", Values: "team/v.yaml", Secret: "/s.yaml"}))
}

func TestTheMainContainerIsTheNamedOneOrKubectls(t *testing.T) {
	g, pod := NewWithT(t), &corev1.Pod{}
	pod.Spec.Containers = []corev1.Container{{Name: "a"}, {Name: "b"}, {Name: "c"}}
	g.Expect(workload.Workload{Container: "absent"}.MainContainer(pod).Name).To(Equal("a"))
	pod.Annotations = map[string]string{"kubectl.kubernetes.io/default-container": "b"}
	g.Expect(workload.Workload{}.MainContainer(pod).Name).To(Equal("b"))
	g.Expect(workload.Workload{Container: "c"}.MainContainer(pod).Name).To(Equal("c"))
}
