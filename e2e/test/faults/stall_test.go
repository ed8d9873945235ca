//go:build e2e

package faults_test

import (
	"os/exec"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/test/livetest"
)

// dawdle keeps the controller in the script for long enough that a freeze finds it there. It spares the offline suite,
// whose Pods are on no node with a name as long as kind's.
const dawdle = `if obj.spec and #(obj.spec.nodeName or "") > 30 then for _ = 1, 1000000 do end end` + "\n"

// stutter freezes the container $0 again and again, each time for longer than Argo's limit on a script.
const stutter = `for _ in $(seq 25); do
	ctr --namespace k8s.io tasks pause "$0" && sleep 1.1 &&
		ctr --namespace k8s.io tasks resume "$0" && sleep 0.05 || exit
done`

func TestAStalledControllerChangesNoVerdict(t *testing.T) {
	binary := livetest.Binary(t)
	for name, check := range rightAndWrong {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			run := livetest.Begin(t, binary, "--profile", "core", "--health-lua",
				livetest.File(t, "check.lua", dawdle+check.script))
			cluster := run.Cluster()
			controller := argoContainerID(t.Context(), g, awaitRunningWorker(t, run), "application-controller")
			engine, err := cluster.Engine()
			g.Expect(err).NotTo(HaveOccurred())
			// It fails if the run ends first. The report shows whether it struck.
			output, _ := exec.CommandContext(t.Context(), engine, "exec", cluster.Node(), "sh", "-c", stutter,
				controller).CombinedOutput()

			result := livetest.End(t, run)
			g.Expect(result.Code).To(Equal(check.verdict), result.Output)
			g.Expect(result.Report.Results).To(ContainElement(HaveField("Timeline",
				ContainElement(HaveField("Message", ContainSubstring("the machine stalled"))))), "%s", output)
			g.Expect(result.Report.Results).NotTo(ContainElement(Or(
				HaveField("Reason", ContainSubstring("deadline")), HaveField("Outcome", report.Error))))
		})
	}
}

// freezeEtcd outlasts the API server's limit of 34 s on a write, and of 40 s on a ping. A stopped process, unlike a
// paused container, goes unnoticed by the kubelet.
const freezeEtcd = `etcd=$(grep -lx etcd /proc/[0-9]*/comm | cut -d/ -f3)
kill -STOP "$etcd" && sleep 45 && kill -CONT "$etcd"`

// busy writes without a pause, so that a freeze finds it in a write.
var busy = "claim: It holds.\nprofile: core\nforEach: role\nsteps:\n" +
	"  - {worker: {}, state: ready, health: Healthy}\n" +
	strings.Repeat(`  - patch: {metadata: {labels: {busy: a}}}
  - patch: {metadata: {labels: {busy: b}}}
`, 99) + "  - {do: kill, state: fail, health: Degraded}\n"

func TestAWriteThatTheAPIServerGivesUpOnChangesNoVerdict(t *testing.T) {
	g := NewWithT(t)
	run := livetest.Begin(t, livetest.Binary(t), "--scenarios", livetest.File(t, "busy.yaml", busy))
	cluster := run.Cluster()
	awaitPod(t, run, metav1.NamespaceAll, metav1.ListOptions{LabelSelector: "busy"})
	engine, err := cluster.Engine()
	g.Expect(err).NotTo(HaveOccurred())
	output, err := exec.CommandContext(t.Context(), engine, "exec", cluster.Node(), "sh", "-c", freezeEtcd).
		CombinedOutput()
	g.Expect(err).NotTo(HaveOccurred(), "%s", output)

	result := livetest.End(t, run)
	g.Expect(result.Code).To(Equal(exit.Conformant), result.Output)
}
