package driver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
	corev1 "k8s.io/api/core/v1"

	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/timeline"
	"argohealth/e2e/internal/model/workload"
)

// drainOf returns how a subject is drained. The stand-in drains for as long as a connection is open. Nothing is known
// of another worker unless its workload says, so by default it is paused across its SIGTERM, and fails its probe.
func (r *Run) drainOf(s *subject) workload.Drain {
	drain := workload.Drain{Hold: workload.Connection}
	if s.foreign {
		drain = r.Workload.Drain
	}
	drain.Start, drain.Hold = cmp.Or(drain.Start, &workload.Action{Signal: "SIGTERM"}), cmp.Or(drain.Hold,
		workload.Pause)
	return drain
}

// held says what keeps a taken worker in the step's state.
func (r *Run) held(step scenario.Step) string {
	s := r.subjects[step.Subject]
	switch {
	case s == nil || s.role == "":
		return ""
	case step.State == podstate.Start && len(r.pod(s).Spec.SchedulingGates) > 0:
		return "by a scheduling gate"
	case step.State == podstate.Fail || step.State == podstate.Complete:
		return "by refusing the orchestrator's deletion"
	case step.State == podstate.Drain && s.draining:
		return map[workload.Hold]string{
			workload.Pause:      "by pausing the worker, which then fails its readiness probe",
			workload.Connection: "by an open connection", workload.NoHold: "by the worker itself",
		}[r.drainOf(s).Hold]
	}
	return ""
}

// drain starts a drain and holds it until endSession.
func (r *Run) drain(ctx context.Context, s *subject) (before timeline.Revision, err error) {
	drain := r.drainOf(s)
	if drain.Hold == workload.Connection {
		err = r.openSession(ctx, s)
	} else if drain.Hold == workload.Pause && !slices.ContainsFunc(r.pod(s).Spec.Containers, noticesPause) {
		err = fmt.Errorf("%s has no HTTP, gRPC or exec readiness probe, so it would stay Ready while it is paused; "+
			"give it one, or name another drain.hold in a workload file", s.object.GetName())
	}
	if err != nil {
		return 0, err
	}
	before, s.draining = r.track(s).Latest().Revision, true
	switch {
	case drain.Hold != workload.Pause:
		return before, r.perform(ctx, s, *drain.Start)
	case drain.Start.Signal == "":
		// Only a running process can answer.
		if err := r.perform(ctx, s, *drain.Start); err != nil {
			return 0, err
		}
		return before, r.signalAll(ctx, s, syscall.SIGSTOP)
	}
	if err := r.signalAll(ctx, s, syscall.SIGSTOP); err != nil {
		return 0, err
	}
	if r.Workload.Container == "" {
		// Any of them may be the worker, so each gets the signal, as it would from the kubelet.
		return before, r.signalAll(ctx, s, unix.SignalNum(drain.Start.Signal))
	}
	return before, r.perform(ctx, s, *drain.Start)
}

// noticesPause is false for a TCP probe, which the kernel answers.
func noticesPause(c corev1.Container) bool {
	return c.ReadinessProbe != nil && c.ReadinessProbe.TCPSocket == nil
}

// endSession lets go of whatever holds the worker, and sees a drain through to the worker's exit.
func (r *Run) endSession(ctx context.Context, s *subject) error {
	drain, open, wasDraining := r.drainOf(s), s.session, s.draining
	s.session, s.draining = nil, false
	if wasDraining && drain.Hold == workload.Pause {
		if err := r.signalAll(ctx, s, syscall.SIGCONT); err != nil {
			return err
		}
		if open != nil {
			open.close()
		}
	} else if open != nil {
		if err := open.end(); err != nil {
			return err
		}
	}
	if wasDraining && drain.End != nil {
		if err := r.perform(ctx, s, *drain.End); err != nil {
			return err
		}
	}
	if !wasDraining || !s.foreign || len(r.pod(s).Spec.Containers) == 1 {
		return nil
	}
	// A Pod has completed only when its sidecars have ended too.
	r.await("%s has not exited after its drain", s.object.GetName())
	if err := r.env.Observer.Await(ctx, func() bool { return r.track(s).Latest().Exited() }); err != nil {
		return fmt.Errorf("%s: %w", r.Awaited(), err)
	}
	r.signalSidecars(ctx, s, syscall.SIGTERM)
	return nil
}

func (r *Run) perform(ctx context.Context, s *subject, action workload.Action) (err error) {
	switch {
	case action.Request != nil:
		err = r.request(ctx, s, *action.Request)
	case action.Command != nil:
		err = r.env.Node.Exec(ctx, r.pod(s), r.main(s).Name, action.Command)
	default:
		return r.signal(ctx, s, "", unix.SignalNum(action.Signal))
	}
	if err != nil {
		return fmt.Errorf("the workload's drain action failed on %s: %w", s.object.GetName(), err)
	}
	return nil
}
