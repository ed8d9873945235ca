package node

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/process"
)

func TestEachSignalGetsItsOwnAnswer(t *testing.T) {
	g := NewWithT(t)
	dir := t.TempDir()
	g.Expect(process.WriteScript(filepath.Join(dir, "ctr"), `case $7 in
running*) ;;
silent) exit 1 ;;
*) printf 'no %s\nfor %s' "$7" "$6" >&2; exit 1 ;;
esac`)).To(Succeed())
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	server := func() *exec.Cmd { return exec.Command("bash", "-c", signalServer) }
	var signals signaller
	defer signals.close()

	delivered, refused := make([]error, 10), make([]error, 10)
	var senders sync.WaitGroup
	for i := range delivered {
		senders.Go(func() { delivered[i] = signals.ask(t.Context(), server, fmt.Sprint("SIGTERM running", i)) })
		senders.Go(func() { refused[i] = signals.ask(t.Context(), server, fmt.Sprint("SIGKILL gone", i)) })
	}
	senders.Wait()
	for i := range delivered {
		g.Expect(delivered[i]).To(Succeed())
		g.Expect(refused[i]).To(MatchError(fmt.Sprintf("no gone%d for SIGKILL", i)))
	}
	g.Expect(signals.ask(t.Context(), server, "SIGTERM silent")).To(MatchError("ctr failed"))
}

func TestADeadNodeIsAnError(t *testing.T) {
	var signals signaller
	err := signals.ask(t.Context(), func() *exec.Cmd { return exec.Command("sh", "-c", "read -r _") },
		"SIGTERM running")
	NewWithT(t).Expect(err).To(MatchError(errNodeGone))
}

func TestOnlyAContainerIDReachesTheNode(t *testing.T) {
	for _, id := range []string{"", "containerd://", "docker://abc", "--all"} {
		NewWithT(t).Expect(new(Node).Signal(t.Context(), id, syscall.SIGTERM)).
			To(MatchError(ContainSubstring("is not the ID of a container")))
	}
}
