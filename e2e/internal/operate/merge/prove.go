package merge

import (
	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/podstate"
)

type sample struct {
	name  string
	phase corev1.PodPhase
	ready corev1.ConditionStatus
	state corev1.ContainerState
}

var (
	running     = corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}
	readySample = sample{"ready", corev1.PodRunning, corev1.ConditionTrue, running}
	samples     = []sample{
		readySample,
		{"draining", corev1.PodRunning, corev1.ConditionFalse, running},
		{"waiting", corev1.PodPending, corev1.ConditionFalse, corev1.ContainerState{
			Waiting: &corev1.ContainerStateWaiting{Reason: "ErrImagePull"},
		}},
		{"failed", corev1.PodFailed, corev1.ConditionFalse, corev1.ContainerState{
			Terminated: &corev1.ContainerStateTerminated{ExitCode: 1},
		}},
		{"completed", corev1.PodSucceeded, corev1.ConditionFalse, corev1.ContainerState{
			Terminated: &corev1.ContainerStateTerminated{},
		}},
	}
)

func (s sample) pod(selector podstate.Selector) *unstructured.Unstructured {
	return podstate.Unstructured(&corev1.Pod{
		Name: s.name, Namespace: "default", Labels: selector.Label(map[string]string{"argohealth/sample": s.name}),
		Spec: corev1.PodSpec{
			RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{{Name: "main", Image: "example"}},
		},
		Status: corev1.PodStatus{
			Phase:      s.phase,
			Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: s.ready}},
			ContainerStatuses: []corev1.ContainerStatus{
				{Name: "main", Ready: s.ready == corev1.ConditionTrue, State: s.state},
			},
		},
	})
}

// prove loads the result as Argo would, and requires that workers get our answer and other Pods the one that they had.
func (c *change) prove() error {
	after, err := evaluate.New(c.merged())
	if err != nil {
		return exit.BadInputf("%w", err)
	}
	before, alone := c.before, evaluate.ForPodCheck(c.script, true)
	if c.set[argocm.PodKey] == c.script {
		before = alone
	}
	for _, s := range samples {
		other := s.pod(nil)
		got := after.Health(other)
		if got.EndsRun() {
			return exit.BadInputf("the Pod check cannot judge a %s Pod: %s", s.name, got.Fault())
		}
		if want := before.Health(other); got.Status != want.Status {
			return exit.BadInputf("the merge would change a %s Pod that is no worker from %s to %s (%s)",
				s.name, want.Status, got.Status, got.Message)
		}
		for _, w := range c.workloads {
			worker := s.pod(w.Selector())
			if got, want := after.Health(worker), alone.Health(worker); got.Status != want.Status {
				return exit.BadInputf("after the merge a %s worker would be %s (%s) instead of %s; "+
					"the worker rules must stand first in the Pod check",
					s.name, got.Status, got.Message, want.Status)
			}
		}
	}
	return nil
}

// requireHealthyWorker keeps a check that misses its whole purpose out of the user's configuration.
func (c *change) requireHealthyWorker() error {
	got := evaluate.ForPodCheck(c.script, true).Health(readySample.pod(c.workloads[0].Selector()))
	if got.Status != health.HealthStatusHealthy {
		return exit.BadInputf("the check to merge reports a ready worker as %q (%s), not Healthy; "+
			"see `argohealth check --health-lua`", got.Status, got.Message)
	}
	return nil
}
