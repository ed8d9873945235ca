package engine

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"golang.org/x/sync/errgroup"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/images"
	"argohealth/e2e/internal/infra/toolchain"
)

// A private Podman lives in a sandbox: network, mount and PID namespaces that one idle process holds open.
// Killing that process ends every container, helper, mount and interface in it at once.
var (
	//go:embed scripts/sandbox.sh
	sandboxScript string
	//go:embed scripts/share-preloaded.sh
	sharePreloadedScript string
	//go:embed scripts/private-podman.sh
	privatePodmanScript string
	//go:embed scripts/stop-sandbox.sh
	stopSandboxScript string
)

const holderFile = "holder.pid"

var podmanPackages = []string{"podman", "netavark", "aardvark-dns", "runc", "catatonit", "iptables", "iproute2"}

// Setup says what an engine must have ready before kind creates a node on it.
type Setup struct {
	Node images.Image
	// Preload, for the private Podman alone, is unpacked in the node's containerd before the node starts.
	Preload []images.Image
	Egress  bool
	// Pods is the least that the node must be able to run at once.
	Pods int
}

// Start readies the engine, and returns the facts of the node image and of the preloaded ones.
func (e Engine) Start(ctx context.Context, store *cache.Cache, log *progress.Log, setup Setup) ([]images.Facts, error) {
	if e.Type != PrivatePodman {
		return e.startShared(ctx, log, setup)
	}
	if err := toolchain.AptInstall(ctx, log, podmanPackages...); err != nil {
		return nil, err
	}
	var nodeStore, containerd string
	var nodeFacts, preloadFacts []images.Facts
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		nodeStore, nodeFacts, err = NodeStore(groupCtx, store, log, setup.Node)
		return err
	})
	if len(setup.Preload) > 0 {
		group.Go(func() (err error) {
			containerd, preloadFacts, err = Preloaded(groupCtx, store, log, setup)
			return err
		})
	}
	err := group.Wait()
	if err == nil {
		err = e.startSandbox(nodeStore, containerd)
	}
	if err == nil && setup.Egress {
		err = e.openRouteOut(ctx, log)
	}
	return append(nodeFacts, preloadFacts...), err
}

func (e Engine) startSandbox(imageStore, containerd string) error {
	if err := e.install(privatePodmanScript, stopSandboxScript); err != nil {
		return err
	}
	// The holder goes on only once its PID is on record, so it can never be left running unknown.
	script := "read -r _\n" + sandboxScript + sharePreloadedScript +
		"ip link set lo up\necho ready\nexec -a \"$0\" catatonit -P <&- >&- 2>&-"
	holder := exec.Command("bash", "-euc", script, e.Claim.Name, e.Claim.Dir, imageStore, containerd)
	holder.Dir = "/"
	holder.SysProcAttr = newNamespaces()
	proceed, err := holder.StdinPipe()
	if err != nil {
		return err
	}
	defer func() { _ = proceed.Close() }()
	output, err := holder.StdoutPipe()
	if err != nil {
		return err
	}
	holder.Stderr = holder.Stdout
	if err := holder.Start(); err != nil {
		return fmt.Errorf("creating the private Podman's namespaces: %w", err)
	}
	defer func() { go func() { _ = holder.Wait() }() }()
	pid := fmt.Appendln(nil, holder.Process.Pid)
	if err := os.WriteFile(filepath.Join(e.Claim.Dir, holderFile), pid, 0o600); err != nil {
		return err
	}
	if _, err := io.WriteString(proceed, "\n"); err != nil {
		return err
	}
	if said, _ := io.ReadAll(output); !bytes.HasSuffix(said, []byte("ready\n")) {
		return fmt.Errorf("setting up the private Podman: %s", process.Tail(said))
	}
	return nil
}

func (e Engine) holderPID() (int, error) {
	text, err := os.ReadFile(filepath.Join(e.Claim.Dir, holderFile))
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(string(bytes.TrimSpace(text)))
}

// openRouteOut joins the sandbox to the host's network in user space, which leaves the host's firewall alone.
func (e Engine) openRouteOut(ctx context.Context, log *progress.Log) error {
	if err := toolchain.AptInstall(ctx, log, "slirp4netns"); err != nil {
		return err
	}
	pid, err := e.holderPID()
	if err != nil {
		return err
	}
	// It runs in the host's network but among the sandbox's processes, so it ends with them.
	const script = `setsid slirp4netns --configure --mtu=65520 --disable-host-loopback --ready-fd=3 "$0" tap0 3>&1 ` +
		`>/dev/null 2>&1 &`
	ready, err := process.Text(process.Command(ctx, "nsenter", "--target", strconv.Itoa(pid), "--pid", "sh", "-c",
		script, strconv.Itoa(pid)))
	if err == nil && ready != "1" {
		err = errors.New("slirp4netns could not give the private Podman a route out")
	}
	return err
}
