//go:build e2e && linux

package faults_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/sys/unix"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/test/livetest"
)

const standInEntry = "image-stand-in-"

func TestAFullDiskOrACorruptImagePoisonsNoLaterRun(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("mounting a small disk takes root")
	}
	g, binary := NewWithT(t), livetest.Binary(t)
	run := func() livetest.Result {
		return livetest.End(t, livetest.Begin(t, binary, "--focus", "session-failure"))
	}
	g.Expect(run().Code).To(Equal(exit.Conformant), "filling the usual cache")
	disk := cacheWithoutTheStandIn(t, "size=1m")

	full := run()
	g.Expect(full.Code).To(Equal(exit.Environment), full.Output)
	g.Expect(full.Report.Verdict).To(Equal(report.Error))
	g.Expect(strings.ToLower(full.Report.Error)).To(ContainSubstring("no space left"))

	g.Expect(unix.Mount("", disk, "", unix.MS_REMOUNT, "size=8g")).To(Succeed())
	roomy := run()
	g.Expect(roomy.Code).To(Equal(exit.Conformant), roomy.Output)

	archives, err := filepath.Glob(filepath.Join(disk, "entries", standInEntry+"*", "content", "*.tar"))
	g.Expect(archives, err).To(HaveLen(1))
	g.Expect(os.Truncate(archives[0], 4096)).To(Succeed())
	rebuilt := run()
	g.Expect(rebuilt.Code).To(Equal(exit.Conformant), rebuilt.Output)
	g.Expect(rebuilt.Output).To(ContainSubstring("is damaged"))
}

// cacheWithoutTheStandIn moves the test to a cache on a new tmpfs. It links to every entry but one, which is quick to
// build.
func cacheWithoutTheStandIn(t *testing.T, mountOptions string) string {
	t.Helper()
	g, disk := NewWithT(t), t.TempDir()
	root, err := cache.Root()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(unix.Mount("tmpfs", disk, "tmpfs", 0, mountOptions)).To(Succeed())
	t.Cleanup(func() { g.Expect(unix.Unmount(disk, unix.MNT_DETACH)).To(Succeed()) })
	g.Expect(os.Mkdir(filepath.Join(disk, "entries"), 0o700)).To(Succeed())
	entries, err := os.ReadDir(filepath.Join(root, "entries"))
	g.Expect(err).NotTo(HaveOccurred())
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() && !strings.HasPrefix(name, standInEntry) {
			g.Expect(os.Symlink(filepath.Join(root, "entries", name), filepath.Join(disk, "entries", name))).
				To(Succeed())
		}
	}
	t.Setenv("ARGOHEALTH_CACHE", disk)
	return disk
}
