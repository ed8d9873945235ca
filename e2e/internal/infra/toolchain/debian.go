package toolchain

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/progress"
)

// DebianSuite is the release that root file systems are made of.
const DebianSuite = "bookworm"

const lockRetry = 200 * time.Millisecond

// IsRootOnDebian reports whether this process is root on Debian-family Linux.
func IsRootOnDebian() bool {
	_, err := os.Stat("/etc/debian_version")
	return runtime.GOOS == "linux" && os.Geteuid() == 0 && err == nil
}

// AptInstall installs those of the packages that the host lacks, and says so.
func AptInstall(ctx context.Context, log *progress.Log, packages ...string) error {
	if len(missing(ctx, packages)) == 0 {
		return nil
	}
	// apt-get update fails, instead of waiting, while another one runs.
	lock := flock.New("/run/argohealth-apt.lock")
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	if packages = missing(ctx, packages); len(packages) == 0 {
		return nil
	}
	return log.Step("installing the Debian packages "+strings.Join(packages, ", "), func() error {
		// A broken third-party source fails the update. If that matters, the installation says so.
		_ = process.Run(process.Command(ctx, "apt-get", "update"))
		if err := ctx.Err(); err != nil {
			return err
		}
		// Killing dpkg would leave the host's package database half-configured.
		install := process.Command(context.WithoutCancel(ctx), "apt-get",
			append([]string{"install", "--yes", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=300"},
				packages...)...)
		install.Env = append(os.Environ(), "DEBIAN_FRONTEND=noninteractive")
		return process.Run(install)
	})
}

func missing(ctx context.Context, packages []string) []string {
	// dpkg-query fails if it has never heard of one package, and still lists the others.
	listing, _ := process.Text(process.Command(ctx, "dpkg-query",
		append([]string{"--show", "--showformat=${Package} ${db:Status-Status}\n"}, packages...)...))
	lines := strings.Split(listing, "\n")
	return slices.DeleteFunc(slices.Clone(packages), func(name string) bool {
		return slices.Contains(lines, name+" installed")
	})
}

// BootstrapDebian writes a minimal system with the given packages to a tar file, from the host's own mirror.
// Nothing of the host's apt configuration stays in it.
func BootstrapDebian(ctx context.Context, log *progress.Log, tarFile, scratch string, packages []string) error {
	if err := AptInstall(ctx, log, "mmdebstrap", "debian-archive-keyring"); err != nil {
		return err
	}
	mirrors, err := process.Text(process.Command(ctx, "apt-get", "indextargets", "--format", "$(REPO_URI)",
		"Label: Debian"))
	if err != nil {
		return err
	}
	transport, err := process.Output(process.Command(ctx, "apt-config", "dump", "--no-empty",
		"Acquire::http", "Acquire::https", "Acquire::Check-Date", "Acquire::Check-Valid-Until"))
	if err != nil {
		return err
	}
	aptConfig := filepath.Join(scratch, "apt.conf")
	// The cache is private, so apt's unprivileged user could not write its downloads there.
	if err := os.WriteFile(aptConfig, append(transport, `APT::Sandbox::User "root";`+"\n"...), 0o600); err != nil {
		return err
	}
	args := []string{
		// In namespaces of its own, no mount or process survives an interruption.
		"--mount", "--pid", "--fork", "--kill-child", "--mount-proc",
		"mmdebstrap", "--mode=root", "--variant=essential", "--include=" + strings.Join(packages, ","),
		"--aptopt=" + aptConfig,
		"--dpkgopt=force-unsafe-io", "--dpkgopt=path-exclude=/usr/share/doc/*",
		"--dpkgopt=path-exclude=/usr/share/man/*",
		"--dpkgopt=path-exclude=/usr/share/locale/*", "--dpkgopt=path-exclude=/usr/share/info/*",
		`--customize-hook=cd "$1" && rm -rf etc/apt/sources.list* etc/apt/auth.conf* etc/resolv.conf etc/hostname && ` +
			`: >etc/apt/apt.conf.d/99mmdebstrap`,
		DebianSuite, tarFile,
	}
	// A derivative has no Debian mirror among its sources, and gets mmdebstrap's default.
	if mirror, _, _ := strings.Cut(mirrors, "\n"); mirror != "" {
		args = append(args, mirror)
	}
	bootstrap := process.Command(ctx, "unshare", args...)
	bootstrap.Env = append(os.Environ(), "TMPDIR="+scratch)
	return process.Run(bootstrap)
}
