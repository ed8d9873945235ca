package rewrite

import (
	"encoding/binary"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/sys/unix"

	"argohealth/e2e/internal/base/exit"
)

const (
	accessACL = "system.posix_acl_access"
	nobody    = 65534
)

// setACL gives user 1234 the right to read and write, in the kernel's own format.
func setACL(t *testing.T, path, name string) []byte {
	type entry struct {
		Tag, Rights uint16
		ID          uint32
	}
	const owner, user, group, mask, others, noID = 0x01, 0x02, 0x04, 0x10, 0x20, ^uint32(0)
	acl, _ := binary.Append([]byte{2, 0, 0, 0}, binary.LittleEndian,
		[]entry{{owner, 6, noID}, {user, 6, 1234}, {group, 0, noID}, {mask, 6, noID}, {others, 0, noID}})
	if err := unix.Setxattr(path, name, acl, 0); err != nil {
		t.Skipf("the temporary folder takes no ACL: %v", err)
	}
	return acl
}

func TestKeepsAnACL(t *testing.T) {
	g := NewWithT(t)
	path := newFile(t)
	acl := setACL(t, path, accessACL)
	g.Expect(File(path, add("new"))).To(Succeed())
	kept := make([]byte, len(acl))
	g.Expect(unix.Getxattr(path, accessACL, kept)).To(Equal(len(acl)))
	g.Expect(kept).To(Equal(acl))
	expectAlone(g, path, "old\nnew\n")
}

func TestGainsNoACLFromItsFolder(t *testing.T) {
	g := NewWithT(t)
	path := newFile(t)
	setACL(t, filepath.Dir(path), "system.posix_acl_default")
	g.Expect(File(path, add("new"))).To(Succeed())
	_, err := unix.Getxattr(path, accessACL, nil)
	g.Expect(err).To(MatchError(unix.ENODATA))
	g.Expect(os.Stat(path)).To(HaveField("Mode()", os.FileMode(0o644)))
}

func TestAProgramThatStillHasTheFileOpenLosesNothing(t *testing.T) {
	g := NewWithT(t)
	path := newFile(t)
	slow, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	g.Expect(err).NotTo(HaveOccurred())
	defer slow.Close()
	g.Expect(File(path, add("new"))).To(MatchError(errOtherWriter))
	g.Expect(slow.WriteString("late\n")).Error().NotTo(HaveOccurred())
	expectAlone(g, path, "old\nlate\n")
}

func TestOwners(t *testing.T) {
	g := NewWithT(t)
	if path := childsFile(); path != "" {
		g.Expect(errors.Join(syscall.Setgid(nobody), syscall.Setuid(nobody))).To(Succeed())
		g.Expect(File(path, add("more"))).To(MatchError(ContainSubstring("owner and group (1234:5678) cannot be kept")))

		own := filepath.Join(filepath.Dir(path), "own.yaml")
		g.Expect(os.WriteFile(own, nil, 0o444)).To(Succeed())
		g.Expect(File(own, add("more"))).To(MatchError(ContainSubstring("it is not writable")))
		g.Expect(os.Chmod(own, 0o644)).To(Succeed())
		g.Expect(File(own, add("more"))).To(Succeed())
		g.Expect(os.Remove(own)).To(Succeed())
		return
	}
	path := newFile(t)
	if err := os.Chown(path, 1234, 5678); err != nil {
		t.Skipf("only root can make another user's file: %v", err)
	}
	dir := filepath.Dir(path)
	g.Expect(errors.Join(os.Chmod(path, 0o666), os.Chmod(dir, 0o777), os.Chmod(filepath.Dir(dir), 0o755))).To(Succeed())
	g.Expect(File(path, add("new"))).To(Succeed())
	g.Expect(os.Stat(path)).To(HaveField("Sys()", And(HaveField("Uid", uint32(1234)), HaveField("Gid", uint32(5678)))))

	output, err := child(t, path).CombinedOutput()
	g.Expect(err).NotTo(HaveOccurred(), string(output))
	expectAlone(g, path, "old\nnew\n")
}

func TestAFullDiskAndAMountPoint(t *testing.T) {
	g := NewWithT(t)
	if path := childsFile(); path != "" {
		g.Expect(unix.Mount(path, path, "", unix.MS_BIND, "")).To(Succeed())
		g.Expect(File(path, add("new"))).To(MatchError(ContainSubstring("it is a mount point")))
		expectAlone(g, path, "old\n")

		g.Expect(unix.Mount("tmpfs", filepath.Dir(path), "tmpfs", 0, "size=256k")).To(Succeed())
		g.Expect(os.WriteFile(path, []byte("old\n"), 0o644)).To(Succeed())
		err := File(path, add(strings.Repeat("x", 1<<20)))
		g.Expect(err).To(MatchError(path + " is unchanged: no space left on device"))
		g.Expect(exit.CodeOf(err)).To(Equal(exit.Environment))
		expectAlone(g, path, "old\n")
		return
	}
	cmd := child(t, newFile(t))
	cmd.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS}
	output, err := cmd.CombinedOutput()
	if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
		t.Skipf("only root can have mounts of its own: %v", err)
	}
	g.Expect(err).NotTo(HaveOccurred(), string(output))
}
