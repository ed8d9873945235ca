package engine

import (
	"context"
	_ "embed"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/infra/ownership"
)

// stoppedFile appears in a cluster's directory when its removal begins.
const stoppedFile = "stopped"

//go:embed scripts/await-node.sh
var awaitNodeScript string

// Engine is a container engine as one cluster sees it. Every command, kind's included,
// goes through a wrapper script in the cluster's directory.
type Engine struct {
	Type  Type
	Claim *ownership.Claim
	// Memory limits the node to so many bytes, unless it is 0.
	Memory int64
}

// NodeName is the name that kind gives the only node, and its container.
func (e Engine) NodeName() string { return e.Claim.Name + "-control-plane" }

func (e Engine) program() string {
	if e.Type == Docker {
		return "docker"
	}
	return "podman"
}

// Wrapper is the path of the script that stands for the docker or podman command.
func (e Engine) Wrapper() string { return filepath.Join(e.Claim.Dir, "bin", e.program()) }

// Command prepares a docker or podman command.
func (e Engine) Command(ctx context.Context, args ...string) *exec.Cmd {
	return process.Command(ctx, e.Wrapper(), args...)
}

// install writes the wrapper, around launch, and the script that stops the cluster.
func (e Engine) install(launch, stop string) error {
	variables := fmt.Sprintf("dir=%s\nname=%s\nnode=%s\n", process.Quote(e.Claim.Dir), e.Claim.Name, e.NodeName())
	if err := e.Claim.StopWith(variables + `touch "$dir/` + stoppedFile + `"` + "\n" + stop); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(e.Wrapper()), 0o700); err != nil {
		return err
	}
	// Once stopped, everything fails but a pull, which kind would retry for ten seconds.
	guard := `if [ -e "$dir/` + stoppedFile + `" ]; then [ "$1" = pull ]; exit; fi` + "\n"
	if scale, _ := timeout.Scale(); scale > 1 {
		guard += awaitNodeScript
	}
	if e.Memory > 0 {
		guard += fmt.Sprintf(`if [ "$1" = run ]; then shift; set -- run --memory=%d --memory-swap=%[1]d "$@"; fi`+"\n",
			e.Memory)
	}
	return process.WriteScript(e.Wrapper(), variables+guard+launch)
}

// APIAddress returns a loopback address at which the node's API server answers for as long as the cluster lasts.
func (e Engine) APIAddress(ctx context.Context) (string, error) {
	if e.Type == PrivatePodman {
		return e.forwardIntoSandbox(ctx)
	}
	published, err := process.Text(e.Command(ctx, "port", e.NodeName(), "6443/tcp"))
	if err == nil {
		_, _, err = net.SplitHostPort(published)
	}
	return published, err
}
