//go:build e2e

// Package workloads_test runs the core profile on builds that were not shaped to suit the driver.
package workloads_test

import (
	"encoding/json"
	"flag"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/live/builds"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/test/livetest"
)

const (
	root          = "../../../"
	standInChart  = root + "manifests/bridge-stand-in"
	uncooperative = "uncooperative: true"
)

var repeats = flag.Int("repeats", 5, "how many times in a row each build must pass")

func plainManifests(t *testing.T, values string) string {
	t.Helper()
	g := NewWithT(t)
	chart, err := loader.Load(standInChart)
	g.Expect(err).NotTo(HaveOccurred())
	rendered, err := builds.Render(chart, "bridge", values)
	g.Expect(err).NotTo(HaveOccurred())
	return livetest.File(t, "bridge.yaml", rendered)
}

func output(t *testing.T, binary string, args ...string) string {
	t.Helper()
	said, err := exec.Command(binary, args...).CombinedOutput()
	NewWithT(t).Expect(err).NotTo(HaveOccurred(), string(said))
	return string(said)
}

// printedCheck returns the Pod check that `argohealth config` prints.
func printedCheck(t *testing.T, binary string, flags ...string) string {
	t.Helper()
	var patch struct{ Data map[string]string }
	printed := output(t, binary, append([]string{"config"}, flags...)...)
	NewWithT(t).Expect(json.Unmarshal([]byte(printed), &patch)).To(Succeed())
	return patch.Data[argocm.PodKey]
}

func TestEachBuildPassesEveryRowAndFailsACheckThatIgnoresReadiness(t *testing.T) {
	binary := livetest.Binary(t)
	for name, build := range map[string]struct {
		workload string
		flags    []string
	}{
		"chart": {
			"bridge", []string{"--chart", standInChart, "--values", livetest.File(t, "v.yaml", uncooperative)},
		},
		"manifests": {"bridge", []string{"--manifests", plainManifests(t, uncooperative)}},
		"kuberay": {
			"kuberay/workload.yaml",
			[]string{"--load-image", "kuberay/build/operator.tar"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := NewWithT(t)
			flags := append([]string{"--profile", "core", "--workload", build.workload}, build.flags...)
			for i := range *repeats {
				result := livetest.End(t, livetest.Begin(t, binary, flags...))
				g.Expect(result.Code).To(Equal(exit.Conformant), result.Output)
				g.Expect(result.Output).To(And(ContainSubstring("12 of 12 rows"), ContainSubstring("by pausing")))
				g.Expect(result.Report.Bridge).
					To(And(HaveField("Kind", report.Other), HaveField("Digest", HaveLen(71))))
				t.Logf("run %d: %s in %s", i+1, result.Report.Tally(), result.Elapsed)
			}

			unaware := strings.Replace(printedCheck(t, binary, "--workload", build.workload),
				`condition.type == "Ready" and condition.status == "True"`, "condition", 1)
			result := livetest.End(t, livetest.Begin(t, binary, append(flags, "--focus", "lifecycle",
				"--health-lua", livetest.File(t, "unaware.lua", unaware))...))
			g.Expect(result.Code).To(Equal(exit.NotConformant), result.Output)
			g.Expect(result.Report.Results).To(And(HaveLen(2), HaveEach(
				HaveField("Reason", ContainSubstring("state drain: expected Progressing, Argo said Healthy")))))
		})
	}
}

func TestOneCheckForThreeWorkloadsPassesEveryCommand(t *testing.T) {
	g, binary, out := NewWithT(t), livetest.Binary(t), t.TempDir()
	three := []string{"--workload", "bridge,kuberay,spark"}
	check := append([]string{"--health-lua", livetest.File(t, "check.lua", printedCheck(t, binary, three...))},
		three...)
	g.Expect(output(t, binary, append([]string{"check"}, check...)...)).To(HavePrefix("PASS"))

	run, result, err := livetest.Pass(binary, out, append(check, "--keep")...)
	t.Cleanup(func() { g.Expect(run.Cluster().Remove()).To(Succeed()) })
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(result.Output).To(ContainSubstring("30 of 30 rows"))
	g.Expect(output(t, binary, append([]string{"gate", "--require", "v3.5.2", filepath.Join(out, report.FileName)},
		check...)...)).To(ContainSubstring("PASS"))

	// The run has ended, so this is the kept cluster through its kubeconfig. Its workers still wait to be started.
	kubeconfig := filepath.Join(run.Cluster().Dir(), "kubeconfig")
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	g.Expect(err).NotTo(HaveOccurred())
	pods := kubernetes.NewForConfigOrDie(config).CoreV1().Pods("bridge")
	for _, role := range []string{"session", "proxy"} {
		list, err := pods.List(t.Context(), metav1.ListOptions{LabelSelector: "bridge.role=" + role, Limit: 1})
		g.Expect(err).NotTo(HaveOccurred())
		_, err = pods.Patch(t.Context(), list.Items[0].Name, types.MergePatchType,
			[]byte(`{"spec": {"schedulingGates": null}}`), metav1.PatchOptions{})
		g.Expect(err).NotTo(HaveOccurred())
		output(t, filepath.Join(run.Cluster().Dir(), "kubectl"), "-n", "bridge", "wait", "--for=condition=Ready",
			"pod/"+list.Items[0].Name)
	}
	g.Expect(output(t, binary, append([]string{"verify", "--kubeconfig", kubeconfig, "--min-ready", "session=1,proxy=1",
		"--bridge-namespace", "bridge"}, three...)...)).To(ContainSubstring("nothing is wrong"))
}

func TestABuildThatCannotStartEndsEarlyWithTheCause(t *testing.T) {
	binary := livetest.Binary(t)
	for cause, manifests := range map[string]string{
		"cannot get the image":                          plainManifests(t, "image: {tag: absent}"),
		"no Pod in the namespace bridge has the labels": plainManifests(t, "worker: {poolSize: 0}"),
		"violates PodSecurity":                          "testdata/privileged.yaml",
		"cannot be scheduled":                           "testdata/unschedulable.yaml",
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			g := NewWithT(t)
			result := livetest.End(t,
				livetest.Begin(t, binary, "--focus", "session-lifecycle", "--manifests", manifests))
			g.Expect(result.Code).To(Equal(exit.Environment), result.Output)
			g.Expect(result.Output).To(And(ContainSubstring(cause), Not(ContainSubstring("gave up"))))
			t.Log(result.Elapsed)
		})
	}
}

func TestAClaimBindsAndTheWorkloadsOwnDrainIsUsed(t *testing.T) {
	g, binary := NewWithT(t), livetest.Binary(t)
	result := livetest.End(t,
		livetest.Begin(t, binary, "--focus", "lifecycle", "--workload", "testdata/own-drain.yaml"))
	g.Expect(result.Code).To(Equal(exit.Conformant), result.Output)
	g.Expect(result.Output).To(ContainSubstring("by the worker itself"))
}
