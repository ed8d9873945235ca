package engine

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/progress"
)

// A rehearsal and the test registry unpack images without ever starting an engine.
func TestUnpackingAnImageOnANewMachineInstallsPodmanFirst(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can take the lock on installing packages")
	}
	g, dir := NewWithT(t), t.TempDir()
	calls := filepath.Join(dir, "calls")
	for _, program := range []string{"dpkg-query", "apt-get", "unshare"} {
		g.Expect(process.WriteScript(filepath.Join(dir, program),
			`echo `+program+` "$@" >>`+process.Quote(calls))).To(Succeed())
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))

	g.Expect(inSandbox(t.Context(), progress.New(nil), "podman load", dir, "")).To(Succeed())

	g.Expect(os.ReadFile(calls)).To(MatchRegexp(`(?m)^apt-get install .* podman .*\nunshare `))
}
