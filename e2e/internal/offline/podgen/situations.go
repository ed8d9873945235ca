package podgen

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// KubeletReasons are the reasons that a kubelet or its runtime defines for a container that does not run.
var KubeletReasons = []string{
	"", "ContainerCreating", "PodInitializing", "RestartingAllContainers",
	"ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "ImageInspectError",
	"InvalidImageName", "RegistryUnavailable", "SignatureValidationFailed", "ImageVolumeMountFailed",
	"CrashLoopBackOff", "CreateContainerConfigError", "CreateContainerError", "RunContainerError",
	"PreCreateHookError", "PreStartHookError", "PostStartHookError", "KillContainerError", "RemoveContainerError",
	"CreatePodSandboxError", "ConfigPodSandboxError", "KillPodSandboxError", "ResizePodInPlaceError",
	"ContainerStatusUnknown",
}

// InventedReasons lie on each side of Argo's pattern: Err at the start, Error or BackOff at the end.
var InventedReasons = []string{
	"Err", "ErrQuota", "Erq", "Ers", "errQuota", "QuotaErr", "QuotaError", "QuotaErrors", "Quotaerror",
	"QuotaBackOff", "QuotaBackoff", "BackOffQuota", "rpc error: code = Unknown",
}

type role string

const (
	regular role = "main"
	initial role = "init"
	sidecar role = "sidecar"
	debug   role = "debug"
)

type container struct {
	role           role
	state, last    corev1.ContainerState
	started, ready bool
}

func (r role) starting() container {
	return container{role: r, state: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}}
}

func (r role) unready() container {
	c := r.starting()
	c.started = true
	return c
}

func (r role) serving() container {
	c := r.unready()
	c.ready = true
	return c
}

func (r role) waiting(reason, message string) container {
	return container{
		role: r, state: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}},
	}
}

func (r role) exited(code int32, reason, message string) container {
	ended := &corev1.ContainerStateTerminated{ExitCode: code, Reason: reason, Message: message}
	return container{role: r, state: corev1.ContainerState{Terminated: ended}}
}

func (r role) completed() container { return r.exited(0, "Completed", "") }

func (r role) crashed(code int32) container { return r.exited(code, "Error", "") }

func (c container) after(previous container) container {
	c.last = previous.state
	return c
}

// situation is what is happening to a Pod: its status.
type situation struct {
	description string
	phase       corev1.PodPhase
	ready       corev1.ConditionStatus // empty: the kubelet has written no conditions
	message     string
	containers  []container
	conditions  []corev1.PodCondition
}

func in(phase corev1.PodPhase, ready corev1.ConditionStatus) func(string, ...container) situation {
	return func(description string, containers ...container) situation {
		return situation{description: description, phase: phase, ready: ready, containers: containers}
	}
}

var (
	pending   = in(corev1.PodPending, corev1.ConditionFalse)
	ready     = in(corev1.PodRunning, corev1.ConditionTrue)
	running   = in(corev1.PodRunning, corev1.ConditionFalse)
	succeeded = in(corev1.PodSucceeded, corev1.ConditionFalse)
	failed    = in(corev1.PodFailed, corev1.ConditionFalse)
)

func (s situation) saying(message string) situation {
	s.message = message
	return s
}

func (s situation) lacking(condition corev1.PodConditionType) situation {
	s.conditions = []corev1.PodCondition{{Type: condition, Status: corev1.ConditionFalse}}
	return s
}

// telling returns the situations in which the worker rules and each restart policy part ways.
func telling() []situation {
	return []situation{
		ready("ready", regular.serving()),
		pending("image error", regular.waiting("ImagePullBackOff", "Back-off pulling image")),
		pending("invalid image name", regular.waiting("InvalidImageName", "invalid reference format")),
	}
}

// crowded returns situations in which the container that decides the answer has a neighbour that waits harmlessly.
func crowded() []situation {
	creating, failing := regular.waiting("ContainerCreating", ""), regular.waiting("ErrImagePull", "not found")
	return []situation{
		pending("image error, the next container is being created", failing, creating),
		pending("image error after a container that is being created", creating, failing),
		pending("init container has an image error, the next waits its turn", initial.waiting("ErrImagePull", ""),
			initial.waiting("PodInitializing", ""), regular.waiting("PodInitializing", "")),
	}
}

// milestones returns a situation for each way in which the rules reach an answer.
func milestones() []situation {
	return append(slices.Concat(telling(), crowded()),
		in(corev1.PodPending, "")("just created"),
		pending("being created", regular.waiting("ContainerCreating", "")),
		pending("init container has an image error", initial.waiting("ErrImagePull", "not found"),
			regular.waiting("PodInitializing", "")),
		ready("ready, two containers and a sidecar", sidecar.serving(), regular.serving(), regular.serving()),
		running("draining", regular.unready()),
		running("second container not ready", regular.serving(), regular.unready()),
		running("second container has an image error", regular.serving(), regular.waiting("ErrImagePull", "not found")),
		running("restarted, not ready", regular.unready().after(regular.crashed(1))),
		running("crash loop", regular.waiting("CrashLoopBackOff", "back-off 10s").after(regular.crashed(1))),
		succeeded("completed", regular.completed()),
		succeeded("completed, sidecar terminated", sidecar.crashed(143), regular.completed()),
		failed("exited 1", regular.crashed(1)),
		failed("second container failed", regular.completed(), regular.crashed(2)),
		failed("init container failed", initial.crashed(1), regular.waiting("PodInitializing", "")),
		in(corev1.PodUnknown, corev1.ConditionFalse)("node lost", regular.serving()),
	)
}

func lifecycle() []situation {
	initializing := regular.waiting("PodInitializing", "")
	oomKilled := regular.exited(137, "OOMKilled", "")
	return append(slices.Concat(telling(), crowded()),
		in(corev1.PodPending, "")("just created"),
		in(corev1.PodPending, "")("unschedulable").lacking(corev1.PodScheduled),
		pending("pending with a message", regular.waiting("ContainerCreating", "")).saying("waiting for a volume"),
		pending("init container runs", initial.starting(), initializing),
		pending("init container has just failed", initial.crashed(1), initializing),
		pending("sidecar starts", sidecar.starting(), initializing),
		pending("one container ready, one being created", regular.serving(), regular.waiting("ContainerCreating", "")),
		pending("one container failed, one being created", regular.waiting("ContainerCreating", ""),
			regular.crashed(1)),
		pending("two image errors", regular.waiting("ErrImagePull", "not found"),
			regular.waiting("ImagePullBackOff", "")),
		pending("image error without a message", regular.waiting("ErrImagePull", "")),

		running("startup probe not passed", regular.starting()),
		running("draining", regular.unready()),
		running("draining, with a message", regular.unready()).saying("the node is shutting down"),
		running("unmet readiness gate", regular.serving()).lacking("example.com/gate"),
		running("one of two containers ready", regular.serving(), regular.unready()),
		running("sidecar not ready", sidecar.unready(), regular.serving()),
		running("restarted, not ready", regular.unready().after(regular.crashed(1))),
		running("restarted after exit 0, not ready", regular.unready().after(regular.completed())),
		running("second container restarted", regular.serving(), regular.unready().after(regular.crashed(1))),
		running("first container restarted", regular.unready().after(regular.crashed(1)), regular.serving()),
		running("sidecar restarted", sidecar.unready().after(sidecar.crashed(1)), regular.serving()),
		running("sidecar has just crashed", sidecar.crashed(1), regular.serving()),
		running("crash loop", regular.waiting("CrashLoopBackOff", "back-off 10s").after(regular.crashed(1))),
		running("only container exited 0, phase lags", regular.completed()),
		running("only container exited 1, phase lags", regular.crashed(1)),
		running("exited 0, sidecar still runs", sidecar.serving(), regular.completed()),
		running("exited 0, sidecar killed, phase lags", sidecar.crashed(143), regular.completed()),
		running("one container exited 0, one runs", regular.completed(), regular.serving()),
		running("first container exited 1, one runs", regular.crashed(1), regular.serving()),
		running("second container exited 2, one runs", regular.serving(), regular.crashed(2)),
		running("one container exited -1, one runs", regular.serving(), regular.crashed(-1)),
		running("one container OOMKilled, one runs", regular.serving(), oomKilled),
		in(corev1.PodRunning, "")("running, no conditions", regular.unready()),
		in(corev1.PodRunning, corev1.ConditionUnknown)("readiness unknown", regular.serving()),

		ready("ready, with a message", regular.serving()).saying("resized"),
		ready("ready, two containers", regular.serving(), regular.serving()),
		ready("ready after an init container", initial.completed(), regular.serving()),
		ready("ready with a sidecar", sidecar.serving(), regular.serving()),
		ready("ready after a restart", regular.serving().after(regular.crashed(1))),
		ready("ready, debug container has an image error", regular.serving(),
			debug.waiting("ErrImagePull", "not found")),
		ready("ready, debug container failed", regular.serving(), debug.crashed(1)),
		ready("only container exited 0, phase and Ready lag", regular.completed()),
		ready("one container exited 1, Ready lags", regular.serving(), regular.crashed(1)),
		ready("crash loop, Ready lags", regular.waiting("CrashLoopBackOff", "back-off 10s").after(regular.crashed(1))),

		succeeded("completed", regular.completed()),
		succeeded("completed, with messages", regular.exited(0, "Completed", "done")).saying("finished"),
		succeeded("completed, sidecar terminated", sidecar.crashed(143), regular.completed()),
		succeeded("completed, sidecar killed", initial.completed(), sidecar.crashed(137), regular.completed()),
		succeeded("completed, sidecar was crash-looping", sidecar.waiting("CrashLoopBackOff", "back-off 10s"),
			regular.completed()),

		failed("exited 1", regular.crashed(1)),
		failed("exited 1 with a termination message", regular.exited(1, "Error", "no database")),
		failed("exited 255 for no reason", regular.exited(255, "", "")),
		failed("OOMKilled", oomKilled),
		failed("second container failed", regular.completed(), regular.crashed(2)),
		failed("failed, sidecar killed", sidecar.crashed(143), regular.crashed(1)),
		failed("init container failed", initial.crashed(1), initializing),
		failed("evicted", regular.exited(137, "ContainerStatusUnknown", "lost")).
			saying("The node was low on resource: memory."),
		failed("deadline passed, exited 0", regular.completed()).
			saying("Pod was active longer than the specified deadline"),
		failed("failed with an image error", regular.waiting("ImagePullBackOff", "Back-off pulling image")),
		failed("failed with its node, container last seen running", regular.serving()),
		in(corev1.PodFailed, "")("rejected by the kubelet").saying("Pod was rejected: out of cpu"),
		in(corev1.PodFailed, "")("failed without a trace"),

		in(corev1.PodUnknown, corev1.ConditionFalse)("node lost", regular.serving()).saying("the node is unresponsive"),
		in(corev1.PodUnknown, corev1.ConditionTrue)("node lost, Ready lags", regular.serving()),
	)
}

func waits(reasons []string) []situation {
	var situations []situation
	for _, reason := range reasons {
		const message = "details from the runtime"
		waitsFor := fmt.Sprintf(" waits for %q", reason)
		situations = append(situations,
			pending("container"+waitsFor, regular.waiting(reason, message)),
			running("second container"+waitsFor, regular.serving(), regular.waiting(reason, "")),
			pending("init container"+waitsFor, initial.completed(), initial.waiting(reason, message),
				regular.waiting("PodInitializing", "")),
			running("sidecar"+waitsFor, sidecar.waiting(reason, message), regular.serving()),
		)
	}
	return situations
}
