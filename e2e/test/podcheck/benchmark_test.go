package podcheck_test

import (
	"fmt"
	"syscall"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/fake"

	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/test/corpus"
	"argohealth/lua"
)

// BenchmarkPodCheck times one evaluation as Argo's controller does it, compilation included, against a
// script that does nothing. The two take turns and are charged CPU time, so that the ratio holds on a busy machine.
func BenchmarkPodCheck(b *testing.B) {
	const (
		empty = "return" // Argo takes a script without any text for no override
		turn  = 100      // long enough for each script to pay for its own garbage
	)
	plain := corpus.Realistic()
	plain.SetLabels(map[string]string{"app": "shop"})
	NewWithT(b).Expect(unstructured.SetNestedField(plain.Object, "Always", "spec", "restartPolicy")).To(Succeed())
	pods := []struct {
		name   string
		object *unstructured.Unstructured
	}{
		{"worker", withManagedFields(b, corpus.Realistic())},
		{"other", withManagedFields(b, plain)},
		{"other-without-managedFields", plain},
	}

	for _, openLibs := range []bool{true, false} {
		for _, pod := range pods {
			b.Run(fmt.Sprintf("%s/openLibs=%t", pod.name, openLibs), func(b *testing.B) {
				var spent [2]time.Duration
				for b.Loop() {
					for i, script := range []string{empty, lua.PodHealth} {
						overrides, start := installed(script, openLibs), cpuTime(b)
						for range turn {
							if _, err := health.GetResourceHealth(pod.object, overrides); err != nil {
								b.Fatal(err)
							}
						}
						spent[i] += cpuTime(b) - start
					}
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(spent[0].Microseconds())/float64(b.N*turn), "empty-µs")
				b.ReportMetric(float64(spent[1].Microseconds())/float64(b.N*turn), "shipped-µs")
				b.ReportMetric(float64(spent[1])/float64(spent[0]), "x-empty")
			})
		}
	}
}

func cpuTime(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	NewWithT(b).Expect(syscall.Getrusage(syscall.RUSAGE_SELF, &usage)).To(Succeed())
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// withManagedFields adds what kubectl hides, but the API server sends and Argo copies into the VM.
func withManagedFields(b *testing.B, object *unstructured.Unstructured) *unstructured.Unstructured {
	b.Helper()
	g := NewWithT(b)
	var pod corev1.Pod
	g.Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &pod)).To(Succeed())
	created, err := fake.NewClientset().CoreV1().Pods(pod.Namespace).
		Create(b.Context(), &pod, metav1.CreateOptions{FieldManager: "creator"})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(created.ManagedFields).NotTo(BeEmpty())
	return podstate.Unstructured(created)
}
