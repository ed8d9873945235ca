package main

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/toolchain"
)

//go:embed guest.sh
var guestScript string

// bootTimeout is for a guest that hangs.
const bootTimeout = 90 * time.Minute

// kernelArguments spare the emulator. Without tsc=reliable each look at the clock goes to an emulated device.
//
// A kernel patches its own code as it boots, through a breakpoint. QEMU 7.2 can keep running that breakpoint for ever
// if another processor reaches it just then, so the guest boots on one processor, and guest.sh starts the other.
const kernelArguments = "root=/dev/vda rw console=ttyS0 panic=-1 fsck.mode=skip " +
	"systemd.default_timeout_start_sec=900 tsc=reliable mitigations=off init_on_alloc=0 maxcpus=1"

// slowClock makes the emulator's clocks, and so the guest's, run at a quarter of the host's speed. Emulation would
// otherwise miss the limits that no setting stretches, such as those of the API server on its own start.
var slowClock = []string{"LD_PRELOAD=/usr/lib/x86_64-linux-gnu/faketime/libfaketime.so.1", "FAKETIME=+0 x0.25"}

// guest is a machine that is booted once for each engine. Only its work disk lasts from one boot to the next.
type guest struct {
	// system holds the kernel, the initrd and the root disk, and dir everything else.
	system, dir string
	shell       bool
	// lock keeps another rehearsal out of dir.
	lock *flock.Flock
}

func (g *guest) build(ctx context.Context, store *cache.Cache, log *progress.Log, o options) error {
	if err := toolchain.AptInstall(ctx, log, "qemu-system-x86", "libfaketime", "e2fsprogs"); err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) { g.system, err = store.Get(ctx, system(store, log)); return err })
	group.Go(func() error { return makeWorkDisk(ctx, store, log, o.argoVersion, filepath.Join(g.dir, "disk")) })
	for name, file := range map[string]string{"archive.tar.gz": o.archive, "registry": self} {
		group.Go(func() error { return process.Run(process.Command(ctx, "install", "-D", "--", file, g.shared(name))) })
	}
	return group.Wait()
}

// claimDir replaces whatever a killed rehearsal left, which is several gigabytes.
func (g *guest) claimDir() error {
	g.lock = flock.New(g.dir + ".lock")
	if locked, err := g.lock.TryLock(); !locked {
		return cmp.Or(err, fmt.Errorf("another rehearsal is using %s", g.dir))
	}
	return errors.Join(os.RemoveAll(g.dir), os.Mkdir(g.dir, 0o700))
}

func (g *guest) remove() {
	_ = os.RemoveAll(g.dir)
	_ = g.lock.Close()
}

// shared is the path of what the guest sees in /exchange.
func (g *guest) shared(name string) string { return filepath.Join(g.dir, "exchange", name) }

// boot has guest.sh run a command on an engine, and returns once the guest is off and its results are in out.
func (g *guest) boot(ctx context.Context, engine, command, out string) error {
	files := map[string]string{"guest.sh": guestScript, "engine": engine, "command": command}
	if g.shell {
		files["shell"] = ""
	}
	err := errors.Join(os.RemoveAll(g.shared("out")), os.Mkdir(g.shared("out"), 0o755), os.MkdirAll(out, 0o755))
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(g.shared(name), []byte(content), 0o644))
	}
	if err != nil {
		return err
	}
	transcript, err := os.Create(filepath.Join(out, "run.log"))
	if err != nil {
		return err
	}
	defer transcript.Close()
	limit := timeout.Scaled(bootTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("the guest was not done after %s", limit))
	defer cancel()
	qemu := g.qemu(ctx, filepath.Join(out, "console.log"))
	qemu.Stdout = io.MultiWriter(os.Stderr, transcript)
	qemu.Stderr = qemu.Stdout
	if g.shell {
		// Only the terminal's own process group may read it.
		qemu.Stdin, qemu.SysProcAttr = os.Stdin, nil
	}
	return errors.Join(progress.WithCause(ctx, qemu.Run()), os.CopyFS(out, os.DirFS(g.shared("out"))))
}

// qemu emulates in software, which works on any host, and gives the guest no network card.
func (g *guest) qemu(ctx context.Context, consoleLog string) *exec.Cmd {
	escaped := strings.NewReplacer(",", ",,").Replace
	qemu := process.Command(ctx, "qemu-system-x86_64", "-nodefaults", "-display", "none", "-no-reboot", "-nic", "none",
		"-accel", "tcg,thread=multi,tb-size=2048",
		"-cpu", "qemu64,-svm,+ssse3,+sse4.1,+sse4.2,+popcnt,+aes,+pclmulqdq",
		"-smp", "2", "-m", "6G", "-device", "virtio-rng-pci",
		"-kernel", filepath.Join(g.system, "kernel"), "-initrd", filepath.Join(g.system, "initrd"),
		"-append", kernelArguments,
		"-drive", "if=virtio,format=raw,snapshot=on,file="+escaped(filepath.Join(g.system, "disk")),
		"-drive", "if=virtio,format=raw,cache=unsafe,file="+escaped(filepath.Join(g.dir, "disk")),
		"-virtfs", "local,mount_tag=exchange,security_model=none,path="+escaped(g.shared("")),
		"-chardev", "file,id=console,path="+escaped(consoleLog), "-serial", "chardev:console",
		"-chardev", "stdio,id=run,signal=off", "-serial", "chardev:run")
	qemu.Env = append(os.Environ(), slowClock...)
	// A kill would leave libfaketime's files in /dev/shm.
	qemu.Cancel = func() error { return qemu.Process.Signal(syscall.SIGTERM) }
	return qemu
}
