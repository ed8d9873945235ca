//go:build e2e

package faults_test

import (
	"os/exec"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/timeout"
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

// freezeEtcd outlasts the API server's limit of 34 s on a write. A stopped process, unlike a paused container, goes
// unnoticed by the kubelet.
const freezeEtcd = `etcd=$(grep -lx etcd /proc/[0-9]*/comm | cut -d/ -f3)
kill -STOP "$etcd" && sleep 40 && kill -CONT "$etcd"`

func TestWritesThatTheAPIServerGivesUpOnChangeNoVerdict(t *testing.T) {
	t.Setenv(timeout.Variable, "4")
	binary := livetest.Binary(t)
	for name, check := range rightAndWrong {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			run := livetest.Begin(t, binary, "--profile", "core", "--health-lua",
				livetest.File(t, "check.lua", check.script))
			cluster := run.Cluster()
			engine, err := cluster.Engine()
			g.Expect(err).NotTo(HaveOccurred())
			awaitRunningWorker(t, run)
			output, err := exec.CommandContext(t.Context(), engine, "exec", cluster.Node(), "sh", "-c", freezeEtcd).
				CombinedOutput()
			g.Expect(err).NotTo(HaveOccurred(), "%s", output)

			result := livetest.End(t, run)
			g.Expect(result.Code).To(Equal(check.verdict), result.Output)
			g.Expect(result.Report.Results).NotTo(ContainElement(HaveField("Outcome", report.Error)))
		})
	}
}
