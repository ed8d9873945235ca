package driver

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
)

// badImage is in a registry on the node's loopback address, where nothing listens.
const badImage = "127.0.0.1:1/absent:1"

// act does a step's action. It returns the subject's first revision that can
// show the effect: the one that a write produced, or else the latest before the action.
func (r *Run) act(ctx context.Context, step scenario.Step) (timeline.Revision, error) {
	s, before := r.subjects[step.Subject], r.revision(step.Subject)
	switch {
	case step.Introduces():
		err := r.introduce(ctx, step)
		return r.revision(step.Subject), err
	case step.Patch != nil:
		return r.patch(ctx, s, step.Patch)
	case step.WriteStatus != nil:
		return r.writeStatus(ctx, s, step.WriteStatus)
	case step.Signal != nil:
		return before, r.signal(ctx, s, step.Signal.Container, unix.SignalNum(step.Signal.Name))
	case step.Install != nil:
		err := r.install(ctx, *step.Install)
		return r.revision(step.Subject), err
	case step.Do != "":
		return r.do(ctx, s, step.Do, before)
	}
	return before, nil
}

func (r *Run) do(
	ctx context.Context, s *subject, verb scenario.Verb, before timeline.Revision,
) (timeline.Revision, error) {
	switch verb {
	case scenario.StartWithBadImage:
		main := corev1.Container{Name: r.main(s).Name, Image: badImage}
		if _, err := r.patch(ctx, s,
			scenario.Fragment{"spec": scenario.Fragment{"containers": []corev1.Container{main}}}); err != nil {
			return 0, err
		}
		fallthrough
	case scenario.Start:
		return r.patch(ctx, s, scenario.Fragment{"spec": scenario.Fragment{"schedulingGates": nil}})
	case scenario.OpenSession:
		return before, r.openSession(ctx, s)
	case scenario.Drain:
		return r.drain(ctx, s)
	case scenario.EndSession:
		return before, r.endSession(ctx, s)
	case scenario.Kill:
		return before, r.signalAll(ctx, s, syscall.SIGKILL)
	case scenario.Release:
		return r.annotateHeld(ctx, s, nil)
	case scenario.Delete:
		// A repeated request must not delete a replacement of the same name.
		return before, r.env.Objects.Delete(ctx, s.object.DeepCopy(), client.Preconditions{UID: new(s.uid())})
	case scenario.Uninstall:
		return before, r.env.Testbed.Uninstall(ctx, r.id)
	}
	return 0, fmt.Errorf("unknown verb %q", verb)
}

func (r *Run) annotateHeld(ctx context.Context, s *subject, holder *string) (timeline.Revision, error) {
	return r.patch(ctx, s, scenario.Fragment{
		"metadata": scenario.Fragment{"annotations": map[string]*string{testbed.HeldAnnotation: holder}},
	})
}

func (r *Run) patch(ctx context.Context, s *subject, change scenario.Fragment) (timeline.Revision, error) {
	kind := types.MergePatchType
	if s.object.GetKind() == "Pod" {
		kind = types.StrategicMergePatchType
	}
	return r.write(ctx, s, change, func(object client.Object, body []byte) error {
		return r.env.Objects.Patch(ctx, object, client.RawPatch(kind, body),
			client.FieldValidation(metav1.FieldValidationStrict))
	})
}

func (r *Run) writeStatus(ctx context.Context, s *subject, status scenario.Fragment) (timeline.Revision, error) {
	return r.write(ctx, s, scenario.Fragment{"status": status}, func(object client.Object, body []byte) error {
		return r.env.Objects.Status().Patch(ctx, object, client.RawPatch(types.MergePatchType, body))
	})
}

func (r *Run) write(ctx context.Context, s *subject, change scenario.Fragment, send func(
	client.Object, []byte,
) error) (timeline.Revision, error) {
	body, err := json.Marshal(change)
	if err != nil {
		return 0, err
	}
	written := s.object.DeepCopy()
	if err := send(written, body); err != nil {
		return 0, err
	}
	return r.env.Observer.AwaitVersion(ctx, written)
}

// signal takes the main container if container is empty.
func (r *Run) signal(ctx context.Context, s *subject, container string, signal syscall.Signal) error {
	pod := r.pod(s)
	if container == "" {
		container = r.main(s).Name
	}
	for _, status := range slices.Concat(pod.Status.ContainerStatuses, pod.Status.InitContainerStatuses) {
		if status.Name == container && status.State.Running != nil {
			return r.env.Node.Signal(ctx, status.ContainerID, signal)
		}
	}
	return fmt.Errorf("%s has no running container %q to signal", pod.Name, container)
}

// signalAll signals the main container, and then the other regular ones, which may have ended with it.
func (r *Run) signalAll(ctx context.Context, s *subject, signal syscall.Signal) error {
	err := r.signal(ctx, s, "", signal)
	r.signalSidecars(ctx, s, signal)
	return err
}

func (r *Run) signalSidecars(ctx context.Context, s *subject, signal syscall.Signal) {
	for _, container := range r.pod(s).Spec.Containers {
		if container.Name != r.main(s).Name {
			_ = r.signal(ctx, s, container.Name, signal) // the Pod's state shows whether it mattered
		}
	}
}

func (r *Run) main(s *subject) corev1.Container { return r.Workload.MainContainer(r.pod(s)) }

func (r *Run) pod(s *subject) *corev1.Pod { return r.track(s).Latest().Pod }

func (r *Run) dispose(ctx context.Context, s *subject) error {
	return client.IgnoreNotFound(r.env.Objects.Delete(ctx, s.object.DeepCopy(),
		client.GracePeriodSeconds(0), client.PropagationPolicy(metav1.DeletePropagationBackground)))
}
