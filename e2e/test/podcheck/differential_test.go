package podcheck_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/test/corpus"
	"argohealth/lua"
)

func installed(script string, openLibs bool) argolua.ResourceHealthOverrides {
	return argolua.ResourceHealthOverrides{"Pod": {HealthLua: script, UseOpenLibs: openLibs}}
}

// TestTheLuaAgreesWithTheRulesAndTheBuiltInCheck calls Argo directly, with none of this project in between.
func TestTheLuaAgreesWithTheRulesAndTheBuiltInCheck(t *testing.T) {
	const podsPerMode = 10_000
	for seed, openLibs := range []bool{true, false} {
		t.Run(fmt.Sprint("openLibs=", openLibs), func(t *testing.T) {
			t.Parallel()
			g := NewWithT(t)
			random := corpus.NewRandom(uint64(seed), openLibs)
			states := map[string]int{}
			for i := range podsPerMode {
				object := podstate.Unstructured(random.Pod())
				if i%3 == 0 {
					random.Thin(object.Object)
				}
				var pod corev1.Pod
				g.Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &pod)).To(Succeed())

				expected := workload.Defaults().Rules().Expect(&pod)
				states[expected.State]++
				want := &health.HealthStatus{Status: expected.Status, Message: expected.Message}
				g.Expect(health.GetResourceHealth(object, installed(lua.PodHealth, openLibs))).
					To(Equal(want), "Pod %d: %v", i, object)
				if expected.State == podstate.NotWorker && pod.Annotations[podstate.IgnoreRestartPolicy] != "true" {
					g.Expect(health.GetResourceHealth(object, nil)).To(Equal(want), "Pod %d, built-in: %v", i, object)
				}
			}
			t.Log(states)
			g.Expect(states).To(And(HaveLen(9), HaveEach(BeNumerically(">=", 50))), "the Pods reach every state")
		})
	}
}

func TestWithoutOpenLibsNoReasonIsAnError(t *testing.T) {
	g := NewWithT(t)
	random := corpus.NewRandom(2, true)
	for range 1000 {
		object := podstate.Unstructured(random.Pod())
		g.Expect(health.GetResourceHealth(object, installed(lua.PodHealth, false))).Error().
			NotTo(HaveOccurred(), "%v", object)
	}
}

func TestTheWorkerTable(t *testing.T) {
	g := NewWithT(t)
	container := func(state corev1.ContainerState) []corev1.ContainerStatus {
		return []corev1.ContainerStatus{{Name: "bridge", State: state, Started: new(state.Running != nil)}}
	}
	exited := func(code int32) []corev1.ContainerStatus {
		return container(corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: code}})
	}
	running := container(corev1.ContainerState{Running: &corev1.ContainerStateRunning{}})
	noImage := container(corev1.ContainerState{
		Waiting: &corev1.ContainerStateWaiting{Reason: "ErrImagePull", Message: "not found"},
	})
	ready := []corev1.PodCondition{{Type: "Ready", Status: "True"}}

	for _, row := range []struct {
		status corev1.PodStatus
		want   string
	}{
		{corev1.PodStatus{Phase: "Pending"}, "start Progressing Worker is not ready"},
		{corev1.PodStatus{
			Phase: "Running", ContainerStatuses: running, Conditions: ready,
		}, "ready Healthy Worker is ready"},
		{corev1.PodStatus{Phase: "Running", ContainerStatuses: running}, "drain Progressing Worker is not ready"},
		// The kubelet reports the exit before the phase.
		{corev1.PodStatus{Phase: "Running", ContainerStatuses: exited(0)}, "drain Progressing Worker is not ready"},
		{corev1.PodStatus{Phase: "Failed", ContainerStatuses: exited(3)}, `fail Degraded Container "bridge" exited ` +
			`with code 3: Error`},
		{corev1.PodStatus{Phase: "Pending", ContainerStatuses: noImage}, `image-error Degraded Container "bridge" is ` +
			`waiting: ErrImagePull: not found`},
		{corev1.PodStatus{Phase: "Succeeded", ContainerStatuses: exited(0), InitContainerStatuses: exited(
			137)}, "complete Healthy Worker completed"},
	} {
		pod := &corev1.Pod{Status: row.status}
		pod.Labels = corpus.Realistic().GetLabels()
		got, err := health.GetResourceHealth(podstate.Unstructured(pod), installed(lua.PodHealth, true))
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(fmt.Sprint(workload.Defaults().Rules().Expect(pod).State, " ", got.Status, " ", got.Message)).
			To(Equal(row.want))
	}
}

func TestTheWorkerRulesStandAloneAndLeakNoNames(t *testing.T) {
	g := NewWithT(t)
	block, _, found := strings.Cut(lua.PodHealth, "-- END argohealth worker rules\n")
	g.Expect(found).To(BeTrue())
	g.Expect(block).To(HavePrefix("-- BEGIN argohealth worker rules\ndo\n"))
	g.Expect(block).To(HaveSuffix("\nend\n"))
	script := `setmetatable(_G, {__newindex = function(_, name) error("sets the global " .. name) end})
` + block + `return {status = "Missing"}`

	random := corpus.NewRandom(3, true)
	for range 500 {
		pod := random.Pod()
		pod.DeletionTimestamp = nil
		want := health.HealthStatusMissing
		if workload.Defaults().Rules().IsWorker(pod) {
			want = workload.Defaults().Rules().Expect(pod).Status
		}
		g.Expect(health.GetResourceHealth(podstate.Unstructured(pod), installed(script, false))).
			To(HaveField("Status", want))
	}
}
