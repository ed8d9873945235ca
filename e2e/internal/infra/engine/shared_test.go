package engine

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/infra/ownership"
)

// onASmallPodman returns an engine whose machine has 1 GiB, and the error of starting it. Its node's log is given by
// the shell command logs, and each call is a line of the file calls.
func onASmallPodman(t *testing.T, logs string) (e Engine, calls string, err error) {
	t.Helper()
	g, dir := NewWithT(t), t.TempDir()
	calls = filepath.Join(dir, "calls")
	g.Expect(process.WriteScript(filepath.Join(dir, "podman"), `echo "$@" >>`+process.Quote(calls)+`
case $1 in
info) echo 1073741824 ;;
logs) `+logs+` ;;
inspect) echo false ;;
esac`)).To(Succeed())
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	claim, err := ownership.New(t.Context(), dir)
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { g.Expect(claim.Remove()).To(Succeed()) })
	e = Engine{Type: Podman, Claim: claim, Memory: 1 << 31}
	_, err = e.Start(t.Context(), nil, progress.New(nil), Setup{Pods: 2})
	return e, calls, err
}

func TestASmallEngineIsRefusedBeforeTheNodeIsPulled(t *testing.T) {
	_, _, err := onASmallPodman(t, "true")
	NewWithT(t).Expect(err).To(MatchError(MatchRegexp(`limited to 1024 MiB of memory, and this run needs \d+: give`)))
}

func TestANodeGetsItsMemoryLimitAndALogThatKindCanRead(t *testing.T) {
	t.Setenv(timeout.Variable, "1")
	g := NewWithT(t)
	e, calls, _ := onASmallPodman(t, "true")
	g.Expect(process.Run(e.Command(t.Context(), "run", "image"))).To(Succeed())
	g.Expect(os.ReadFile(calls)).To(HaveSuffix(
		"run --pids-limit=-1 --log-driver=k8s-file --memory=2147483648 --memory-swap=2147483648 image\n"))
}

func TestOnASlowMachineRunLastsUntilTheNodeIsUpOrDead(t *testing.T) {
	t.Setenv(timeout.Variable, "10")
	for logs, after := range map[string]string{
		"echo Reached target multi-user.target - Multi-User System.": `logs \S+\n$`,
		"echo starting init": `logs \S+\ninspect .*\n$`,
	} {
		g := NewWithT(t)
		e, calls, _ := onASmallPodman(t, logs)
		g.Expect(process.Run(e.Command(t.Context(), "run", "image"))).To(Succeed())
		g.Expect(os.ReadFile(calls)).To(MatchRegexp(`^info .*\nrun .* image\n` + after))
	}
}
