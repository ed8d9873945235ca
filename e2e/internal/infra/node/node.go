// Package node works inside a cluster's only node, and connects this process to its API server.
package node

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/transport"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/infra/capacity"
	"argohealth/e2e/internal/infra/engine"
	"argohealth/e2e/internal/infra/images"
	"argohealth/manifests"
)

// scriptsDir is where the node holds manifests/kind/node.
const scriptsDir = "/kind/argohealth"

// Node is a kind node on an engine.
type Node struct {
	engine.Engine

	// pods is the least that it must be able to run at once.
	pods       int
	limits     *capacity.Limits
	config     *rest.Config
	signalling signaller
}

// CreateFrom has kind create the node from a file of manifests/kind, and refuses one that has too little room.
func (n *Node) CreateFrom(ctx context.Context, configFile string, request engine.KindRequest) (err error) {
	if request.Config, err = manifests.Files.ReadFile("kind/" + configFile); err != nil {
		return err
	}
	if err = n.Kind(ctx, request); err == nil {
		_, err = n.Room(ctx)
	}
	return err
}

func (n *Node) command(ctx context.Context, stdin io.Reader, args ...string) *exec.Cmd {
	cmd := n.Command(ctx, append([]string{"exec", "--interactive", n.NodeName()}, args...)...)
	cmd.Stdin = stdin
	return cmd
}

// Run runs a shell command in the node, in a fresh copy of manifests/kind/node, and returns its output.
func (n *Node) Run(ctx context.Context, command string) ([]byte, error) {
	scripts, err := fs.Sub(manifests.Files, "kind/node")
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	archive := tar.NewWriter(&packed)
	if err := errors.Join(archive.AddFS(scripts), archive.Close()); err != nil {
		return nil, err
	}
	return process.Output(n.command(ctx, &packed, "bash", "-euc",
		`mkdir -p $0; cd $0; tar --extract --touch; `+pace()+command, scriptsDir))
}

// pace tells a script whether the machine is slow, and how long to sleep between two looks at something that announces
// nothing.
func pace() string {
	const usual = 75 * time.Millisecond
	pause := timeout.Scaled(usual)
	return fmt.Sprintf("slow=%t pause=%g; ", pause > usual, pause.Seconds())
}

// Extract unpacks a compressed tar archive into a folder of the node.
func (n *Node) Extract(ctx context.Context, dir string, archive []byte) error {
	return process.Run(n.command(ctx, bytes.NewReader(archive), "sh", "-euc",
		`mkdir -p "$0"; tar --extract --gzip --touch --directory "$0"`, dir))
}

// Exec runs a command in a container. Its output is dropped, since it may hold the workload's secrets.
func (n *Node) Exec(ctx context.Context, pod *corev1.Pod, container string, command []string) error {
	return n.command(ctx, nil, append([]string{
		"kubectl", "exec", "--namespace", pod.Namespace, pod.Name, "--container", container, "--",
	}, command...)...).Run()
}

// Kubectl runs the node's own kubectl as the cluster's administrator, and returns its standard output.
func (n *Node) Kubectl(ctx context.Context, stdin io.Reader, args ...string) ([]byte, error) {
	out, err := process.Output(n.command(ctx, stdin, append([]string{"kubectl"}, args...)...))
	if err != nil {
		return out, fmt.Errorf("kubectl in the node: %w", err)
	}
	return out, nil
}

// Load imports images into the node's containerd, all at once.
func (n *Node) Load(ctx context.Context, archives []images.Archive) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, archive := range archives {
		group.Go(func() error { return n.load(ctx, archive) })
	}
	return group.Wait()
}

func (n *Node) load(ctx context.Context, archive images.Archive) error {
	file, err := os.Open(archive.Path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	script, err := manifests.Files.ReadFile("kind/node/import.sh")
	if err != nil {
		return err
	}
	if err := process.Run(n.command(ctx, file, "sh", "-c", pace()+string(script))); err != nil {
		return fmt.Errorf("loading %s into the node: %w", archive.Name, err)
	}
	return nil
}

// patient keeps a client of a slow node from failing on a limit that has no setting.
var patient = transport.Wrappers(stretchHandshake, repeatSlowWrites)

// Connect writes the private kubeconfig: credentials, which is a kubeconfig from the node, with an address that works
// here.
func (n *Node) Connect(ctx context.Context, credentials []byte) error {
	kubeconfig, err := clientcmd.Load(credentials)
	if err != nil {
		return fmt.Errorf("reading the node's kubeconfig: %w", err)
	}
	address, err := n.APIAddress(ctx)
	if err != nil {
		return err
	}
	for _, cluster := range kubeconfig.Clusters {
		cluster.Server = "https://" + address
	}
	if err := clientcmd.WriteToFile(*kubeconfig, n.Kubeconfig()); err != nil {
		return err
	}
	if n.config, err = clientcmd.NewDefaultClientConfig(*kubeconfig, nil).ClientConfig(); err != nil {
		return err
	}
	n.config.QPS, n.config.WrapTransport = -1, patient
	return nil
}

// RESTConfig returns a new copy of the administrator's configuration, which has no rate limit.
func (n *Node) RESTConfig() *rest.Config { return rest.CopyConfig(n.config) }

// Disconnect ends what this process runs for the node, and leaves the node running.
func (n *Node) Disconnect() { n.signalling.close() }
