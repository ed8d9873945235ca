// Package entrypoint holds the process-wide settings that main and TestMain share. Nothing else may change them.
package entrypoint

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/go-logr/logr"
	"github.com/sirupsen/logrus"
	"k8s.io/klog/v2"
	controllerlog "sigs.k8s.io/controller-runtime/pkg/log"

	"argohealth/e2e/internal/argo/luavm"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/infra/engine"
)

var roles = map[string]func(io.Reader, io.Writer) error{
	engine.KindRole: engine.ServeKind, engine.RelayRole: engine.ServeRelay, luavm.SandboxRole: luavm.Serve,
}

// Init silences the libraries' loggers. In a process that process.Self started, it plays that role and exits.
func Init() {
	// What they say of their informers, or of a cluster that is going away, would bury the cause that we report.
	klog.SetLogger(logr.Discard())
	controllerlog.SetLogger(logr.Discard())
	logrus.SetOutput(io.Discard)
	// Helm's warnings quote the user's values.
	log.SetOutput(io.Discard)
	// Argo's client ends the process if it cannot open its local gRPC-web socket, with a code that means a verdict
	// here.
	logrus.RegisterExitHandler(func() {
		exitWith(errors.New("Argo CD's client gave up; it needs a writable /tmp to fall back to gRPC-web"))
	})
	if len(os.Args) == 2 && roles[os.Args[1]] != nil {
		exitWith(roles[os.Args[1]](os.Stdin, os.Stdout))
	}
	if _, err := timeout.Scale(); err != nil {
		exitWith(err)
	}
	// Judging objects makes much garbage and keeps little alive, so by default the collector would run all the time.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(350 << 20)
	// Go ends a crash with exit code 2, which means bad input here. This makes it SIGABRT, without a core file.
	debug.SetTraceback("crash")
	_ = syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{})
}

// OwnClusters prepares a process that boots clusters. The context ends at a signal, so that they are taken down.
func OwnClusters() (context.Context, context.CancelFunc) {
	if err := isolateEnvironment(); err != nil {
		exitWith(err)
	}
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// To ask for a signal that nohup has set to be ignored would undo that, here and in every child.
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(context.Background(), signals...)
}

func exitWith(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "argohealth:", err)
	}
	os.Exit(int(exit.CodeOf(err)))
}
