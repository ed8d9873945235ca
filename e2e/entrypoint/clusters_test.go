package entrypoint_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"testing"

	argogrpc "github.com/argoproj/argo-cd/v3/util/grpc"
	. "github.com/onsi/gomega"
	"google.golang.org/grpc"

	"argohealth/e2e/entrypoint"
)

// playOwner is a process that owns clusters, does one thing, and prints what came of it.
func playOwner(action string) {
	ctx, stop := entrypoint.OwnClusters()
	defer stop()
	switch action {
	case "hang up", "hang up, then terminate":
		_ = syscall.Kill(os.Getpid(), syscall.SIGHUP)
		if action != "hang up" {
			_ = syscall.Kill(os.Getpid(), syscall.SIGTERM)
		}
		<-ctx.Done()
		fmt.Print(context.Cause(ctx), "; ignored: ", signal.Ignored(syscall.SIGHUP))
	case "dial":
		_, err := argogrpc.BlockingNewClient(ctx, "tcp", os.Getenv("ADDRESS"), nil)
		fmt.Print(err, " ", os.Getenv("NO_PROXY"), os.Getenv("no_proxy"))
	case "platform":
		fmt.Printf("%q", os.Getenv("DOCKER_DEFAULT_PLATFORM"))
	}
}

func owner(cmd *exec.Cmd, action string, env ...string) (string, error) {
	cmd.Env = append([]string{"OWNER=" + action}, env...)
	out, err := cmd.Output()
	return string(out), err
}

func TestAHangUpEndsARunUnlessItIsUnderNohup(t *testing.T) {
	g := NewWithT(t)
	g.Expect(owner(exec.Command("nohup", os.Args[0]), "hang up, then terminate")).
		To(Equal("terminated signal received; ignored: true"))
	if !signal.Ignored(syscall.SIGHUP) {
		g.Expect(owner(exec.Command(os.Args[0]), "hang up")).To(HavePrefix("hangup"))
	}
}

func TestArgosClientReachesLoopbackWhateverTheProxy(t *testing.T) {
	g := NewWithT(t)
	listen := func() net.Listener {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		g.Expect(err).NotTo(HaveOccurred())
		return listener
	}
	server, tunnel, proxy := grpc.NewServer(), listen(), listen()
	go func() { _ = server.Serve(tunnel) }()
	defer server.Stop()
	defer proxy.Close()
	go func() {
		for connection, err := proxy.Accept(); err == nil; connection, err = proxy.Accept() {
			_ = connection.Close()
		}
	}()
	for _, variable := range []string{"ALL_PROXY", "all_proxy"} {
		for exempt, after := range map[string]string{
			"NO_PROXY=": "127.0.0.1", "NO_PROXY=a.test": "a.test,127.0.0.1", "no_proxy=a.test": "a.test,127.0.0.1",
			"no_proxy=*": "*",
		} {
			g.Expect(owner(exec.Command(os.Args[0]), "dial", "ADDRESS="+tunnel.Addr().String(),
				variable+"=socks5://"+proxy.Addr().String(), exempt)).To(Equal("<nil> " + after))
		}
	}
}

func TestDockersDefaultPlatformReachesNoEngine(t *testing.T) {
	NewWithT(t).Expect(owner(exec.Command(os.Args[0]), "platform", "DOCKER_DEFAULT_PLATFORM=linux/s390x")).
		To(Equal(`""`))
}
