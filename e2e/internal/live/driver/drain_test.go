package driver_test

import (
	"context"
	"syscall"
	"testing"
	"testing/synctest"

	. "github.com/onsi/gomega"
	"golang.org/x/sys/unix"
	corev1 "k8s.io/api/core/v1"

	"argohealth/e2e/internal/live/driver"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/podstate"
)

// signalLog is a node on which each container's ID is its name.
type signalLog struct {
	driver.Node
	sent chan string
}

func (n signalLog) Signal(_ context.Context, id string, signal syscall.Signal) error {
	n.sent <- unix.SignalName(signal) + " " + id
	return nil
}

func (n signalLog) since() (sent []string) {
	for synctest.Wait(); len(n.sent) > 0; {
		sent = append(sent, <-n.sent)
	}
	return sent
}

// foreign makes the scenario one about another team's build, whose main container comes after a sidecar.
func (f *fixture) foreign(container string) signalLog {
	node := signalLog{sent: make(chan string, 20)}
	f.env.Node = node
	f.Expect(f.env.Observer.Watch(testbed.Pods)).To(Succeed())
	f.run.Workload.Install.Chart, f.run.Workload.Container = "theirs", container
	var err error
	f.run, err = driver.NewRun(f.run.Resolved, f.env, "id", func() {})
	f.Expect(err).NotTo(HaveOccurred())
	return node
}

func (f *fixture) putWorker(name string, probe corev1.ProbeHandler, mainExited bool) {
	running := corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}
	main := running
	if mainExited {
		main = corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{}}
	}
	w := f.run.Workload
	f.kube.Put(podstate.Unstructured(&corev1.Pod{
		Name: name, Namespace: w.Namespace(), Labels: w.WorkerLabels(f.run.Role, "1"),
		Spec: corev1.PodSpec{Containers: []corev1.Container{
			{Name: "sidecar"}, {Name: "main", ReadinessProbe: &corev1.Probe{ProbeHandler: probe}},
		}},
		Status: corev1.PodStatus{Phase: corev1.PodRunning, ContainerStatuses: []corev1.ContainerStatus{
			{Name: "sidecar", ContainerID: "sidecar", State: running}, {Name: "main", ContainerID: "main", State: main},
		}},
	}))
	synctest.Wait()
}

const drainToTheEnd = `[{take: {}}, {do: drain}, {do: end-session, state: complete, health: Healthy}]`

var httpProbe = corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{}}

func TestAnotherTeamsWorkerIsPausedAcrossItsSignalAndItsSidecarEndsLast(t *testing.T) {
	inBubble(t, drainToTheEnd, func(f *fixture) {
		node := f.foreign("main")
		f.putWorker("w", httpProbe, false)
		f.start()
		f.Expect(node.since()).To(HaveExactElements(
			"SIGSTOP main", "SIGSTOP sidecar", "SIGTERM main", "SIGCONT main", "SIGCONT sidecar"))
		f.putWorker("w", httpProbe, true)
		f.Expect(node.since()).To(HaveExactElements("SIGTERM sidecar"))
	})
}

func TestWithoutANamedContainerEachGetsTheSignal(t *testing.T) {
	inBubble(t, drainToTheEnd, func(f *fixture) {
		node := f.foreign("")
		f.putWorker("w", httpProbe, false)
		f.start()
		f.Expect(node.since()).To(ContainElements("SIGTERM main", "SIGTERM sidecar"))
	})
}

func TestAProbeThatAPauseWouldNotFailIsAnErrorAtOnce(t *testing.T) {
	inBubble(t, drainToTheEnd, func(f *fixture) {
		node := f.foreign("main")
		f.putWorker("w", corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{}}, false)
		f.start()
		f.Expect(f.done).To(Receive(MatchError(ContainSubstring("drain.hold"))))
		f.Expect(node.since()).To(BeEmpty())
	})
}

func TestAReplacementMayComeBeforeTheEnd(t *testing.T) {
	const steps = `[{take: {}, subject: old}, {take: {replaces: old}, subject: new},
  {state: unready, health: Progressing}]`
	inBubble(t, steps, func(f *fixture) {
		f.foreign("main")
		f.putWorker("old", httpProbe, false)
		f.start()
		f.putWorker("new", httpProbe, false)
		f.Expect(f.run.Awaited()).To(ContainSubstring("worker is free"))
		f.putWorker("old", httpProbe, true)
		f.Expect(f.run.Awaited()).To(ContainSubstring("worker new is in the state unready"))
	})
}
