package main

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"
)

func TestARehearsalClearsWhatAKilledOneLeftButNotWhatARunningOneUses(t *testing.T) {
	g, dir := NewWithT(t), filepath.Join(t.TempDir(), "rehearsal")
	disk := filepath.Join(dir, "disk")
	first, second := &guest{dir: dir}, &guest{dir: dir}
	g.Expect(first.claimDir()).To(Succeed())
	g.Expect(os.WriteFile(disk, nil, 0o600)).To(Succeed())

	g.Expect(second.claimDir()).To(MatchError(ContainSubstring("another rehearsal")))
	g.Expect(disk).To(BeAnExistingFile())

	// A kill releases the lock and leaves the files.
	g.Expect(first.lock.Close()).To(Succeed())
	g.Expect(second.claimDir()).To(Succeed())
	g.Expect(os.ReadDir(dir)).To(BeEmpty())

	second.remove()
	g.Expect(dir).NotTo(BeAnExistingFile())
}
