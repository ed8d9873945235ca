//go:build e2e

// Package faults_test checks the suite's verdict when the check is wrong, the cluster breaks or the run is interrupted.
package faults_test

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/workload"
	"argohealth/e2e/test/livetest"
	"argohealth/lua"
)

// wrongAtTheEnd errs only after every fault has struck, where a stale Healthy from "ready" would hide it.
const wrongAtTheEnd = `if obj.status.phase == "Succeeded" then return { status = "Degraded" } end` + "\n"

var rightAndWrong = map[string]struct {
	script  string
	verdict exit.Code
}{"right": {lua.PodHealth, exit.Conformant}, "wrong": {wrongAtTheEnd + lua.PodHealth, exit.NotConformant}}

// fault returns the arguments for the container engine that cause it.
type fault func(ctx context.Context, g *WithT, kube kubernetes.Interface, node string) []string

func argoContainerID(ctx context.Context, g *WithT, kube kubernetes.Interface, component string) string {
	pods, err := kube.CoreV1().Pods("argocd").
		List(ctx, metav1.ListOptions{LabelSelector: "app.kubernetes.io/name=argocd-" + component})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(pods.Items).To(HaveLen(1))
	return strings.TrimPrefix(pods.Items[0].Status.ContainerStatuses[0].ContainerID, "containerd://")
}

func killArgo(component string) fault {
	return func(ctx context.Context, g *WithT, kube kubernetes.Interface, node string) []string {
		id := argoContainerID(ctx, g, kube, component)
		return []string{
			"exec", node, "ctr", "--namespace", "k8s.io", "tasks", "kill", "--all", "--signal", "SIGKILL", id,
		}
	}
}

func TestAKilledComponentNeverGivesAFalseVerdict(t *testing.T) {
	binary := livetest.Binary(t)
	for name, strike := range map[string]fault{
		"controller": killArgo("application-controller"),
		"server":     killArgo("server"),
		"redis":      killArgo("redis"),
		// Every port-forward runs through the kubelet, which systemd then starts again.
		"port-forward": func(_ context.Context, _ *WithT, _ kubernetes.Interface, node string) []string {
			return []string{"exec", node, "systemctl", "kill", "--signal=SIGKILL", "kubelet"}
		},
		"node": func(_ context.Context, _ *WithT, _ kubernetes.Interface, node string) []string {
			return []string{"kill", node}
		},
	} {
		for checkName, check := range rightAndWrong {
			t.Run(name+"/"+checkName, func(t *testing.T) {
				g := NewWithT(t)
				run := livetest.Begin(t, binary, "--focus", "lifecycle", "--health-lua",
					livetest.File(t, "check.lua", check.script))
				cluster := run.Cluster()
				kube := awaitRunningWorker(t, run)
				engine, err := cluster.Engine()
				g.Expect(err).NotTo(HaveOccurred())
				output, err := exec.CommandContext(t.Context(), engine,
					strike(t.Context(), g, kube, cluster.Node())...).CombinedOutput()
				g.Expect(err).NotTo(HaveOccurred(), "%s", output)

				result := livetest.End(t, run)
				t.Logf("exit %d after %s: %s", result.Code, result.Elapsed, result.Report.Error)
				g.Expect(result.Code).To(BeElementOf(check.verdict, exit.Environment), result.Output)
				if check.verdict == exit.Conformant {
					g.Expect(result.Report.Results).NotTo(ContainElement(HaveField("Outcome", report.Fail)))
				} else {
					g.Expect(result.Report.Results).NotTo(ContainElement(HaveField("Outcome", report.Pass)))
				}
			})
		}
	}
}

// awaitRunningWorker returns in the middle of a lifecycle scenario: its worker runs, and has yet to drain.
func awaitRunningWorker(t *testing.T, run *livetest.Run) kubernetes.Interface {
	t.Helper()
	return awaitPod(t, run, workload.Default().Namespace(),
		metav1.ListOptions{LabelSelector: "bridge.role", FieldSelector: "status.phase=Running"})
}

func awaitPod(t *testing.T, run *livetest.Run, namespace string, options metav1.ListOptions) kubernetes.Interface {
	t.Helper()
	g := NewWithT(t)
	g.Expect(run.AwaitOutput("is up after")).NotTo(BeEmpty())
	config, err := clientcmd.BuildConfigFromFlags("", filepath.Join(run.Cluster().Dir(), "kubeconfig"))
	g.Expect(err).NotTo(HaveOccurred())
	kube, err := kubernetes.NewForConfig(config)
	g.Expect(err).NotTo(HaveOccurred())
	pods, err := kube.CoreV1().Pods(namespace).Watch(t.Context(), options)
	g.Expect(err).NotTo(HaveOccurred())
	defer pods.Stop()
	g.Eventually(pods.ResultChan(), "2m").Should(Receive(HaveField("Object", BeAssignableToTypeOf(&corev1.Pod{}))))
	return kube
}
