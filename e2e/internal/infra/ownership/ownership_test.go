package ownership

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/process"
)

// start claims a cluster that is a file, which its stop script deletes.
func start(t *testing.T, root string) (claim *Claim, running string) {
	t.Helper()
	g := NewWithT(t)
	claim, err := New(t.Context(), root)
	g.Expect(err).NotTo(HaveOccurred())
	running = filepath.Join(root, claim.Name+".running")
	g.Expect(os.WriteFile(running, nil, 0o600)).To(Succeed())
	g.Expect(claim.StopWith("rm -f " + process.Quote(running))).To(Succeed())
	return claim, running
}

func TestOnlyUnownedClustersAreRemoved(t *testing.T) {
	g := NewWithT(t)
	root := filepath.Join(t.TempDir(), "it's a $cache")
	live, liveRunning := start(t, root)
	kept, keptRunning := start(t, root)
	abandoned, abandonedRunning := start(t, root)
	g.Expect(kept.Keep("print")).To(Succeed())
	g.Expect(abandoned.release()).To(Succeed())
	foreign := filepath.Join(root, registerDir, "somebody-elses")
	g.Expect(os.Mkdir(foreign, 0o700)).To(Succeed())

	g.Expect(RemoveAbandoned(t.Context(), root)).To(ConsistOf(abandoned.Name))
	g.Expect(abandonedRunning).NotTo(BeAnExistingFile())
	g.Expect(keptRunning).To(BeAnExistingFile())
	g.Expect(Kept(root)).To(Equal(1))

	g.Expect(RemoveUnused(t.Context(), root)).To(ConsistOf(kept.Name))
	g.Expect(keptRunning).NotTo(BeAnExistingFile())
	g.Expect(liveRunning).To(BeAnExistingFile())
	g.Expect(foreign).To(BeADirectory())

	g.Expect(live.Remove()).To(Succeed())
	g.Expect(liveRunning).NotTo(BeAnExistingFile())
	g.Expect(live.Dir).NotTo(BeADirectory())
}

func TestAKeptClusterGoesToOneMatchingRun(t *testing.T) {
	g := NewWithT(t)
	root := t.TempDir()
	kept, running := start(t, root)
	g.Expect(Adopt(t.Context(), root, "print")).To(BeNil())
	g.Expect(kept.Keep("print")).To(Succeed())
	g.Expect(Adopt(t.Context(), root, "another print")).To(BeNil())

	adopted, err := Adopt(t.Context(), root, "print")
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(adopted.Name).To(Equal(kept.Name))
	g.Expect(Adopt(t.Context(), root, "print")).To(BeNil())
	g.Expect(RemoveUnused(t.Context(), root)).To(BeEmpty())
	g.Expect(running).To(BeAnExistingFile())
	g.Expect(adopted.Remove()).To(Succeed())
}

func TestAClusterThatCannotBeStoppedStaysOnRecord(t *testing.T) {
	g := NewWithT(t)
	root := t.TempDir()
	claim, _ := start(t, root)
	daemonIsUp := filepath.Join(root, "daemon")
	g.Expect(claim.StopWith("ls " + process.Quote(daemonIsUp))).To(Succeed())
	g.Expect(claim.Remove()).To(MatchError(ContainSubstring(claim.Name)))

	g.Expect(os.WriteFile(daemonIsUp, nil, 0o600)).To(Succeed())
	g.Expect(RemoveAbandoned(t.Context(), root)).To(ConsistOf(claim.Name))
}

func TestAClusterGoesWhenItsOwnerDies(t *testing.T) {
	if root := os.Getenv("CUSTODY_TEST_ROOT"); root != "" {
		claim, _ := start(t, root)
		_, _ = os.Stdout.WriteString("started " + claim.Name)
		if os.Getenv("CUSTODY_TEST_DEATH") == "kill" {
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		}
		panic("the owner dies")
	}
	for _, death := range []string{"kill", "panic"} {
		g := NewWithT(t)
		root := t.TempDir()
		owner := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		owner.Env = append(os.Environ(), "CUSTODY_TEST_ROOT="+root, "CUSTODY_TEST_DEATH="+death)
		said, err := owner.Output()
		g.Expect(err).To(HaveOccurred())
		g.Expect(string(said)).To(HavePrefix("started " + namePrefix))
		g.Eventually(filepath.Glob, "30s").WithArguments(filepath.Join(root, registerDir, namePrefix+"*")).
			Should(BeEmpty())
		g.Expect(filepath.Glob(filepath.Join(root, "*.running"))).To(BeEmpty())
	}
}
