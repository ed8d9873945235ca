package engine

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"runtime"
	"syscall"

	"github.com/vishvananda/netns"
)

func newNamespaces() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{
		Setsid: true, Cloneflags: syscall.CLONE_NEWNET | syscall.CLONE_NEWNS | syscall.CLONE_NEWPID,
	}
}

// dialInNamespace connects from the network namespace of the process with this PID and name.
func dialInNamespace(ctx context.Context, pid int, name, address string) (net.Conn, error) {
	sandbox, err := netns.GetFromPid(pid)
	if err != nil {
		return nil, err
	}
	defer func() { _ = sandbox.Close() }()
	if command, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); !bytes.Contains(command, []byte(name)) {
		return nil, fmt.Errorf("the sandbox of %s has ended", name)
	}
	runtime.LockOSThread()
	// The thread's own ID may be one of another PID namespace than that of /proc.
	home, err := netns.GetFromPath("/proc/thread-self/ns/net")
	if err != nil {
		runtime.UnlockOSThread()
		return nil, err
	}
	defer func() {
		// A thread that cannot go home stays locked, and so ends with this goroutine.
		if netns.Set(home) == nil {
			runtime.UnlockOSThread()
		}
		_ = home.Close()
	}()
	if err := netns.Set(sandbox); err != nil {
		return nil, err
	}
	return new(net.Dialer).DialContext(ctx, "tcp4", address)
}
