package rewrite

import (
	"os/exec"
	"strings"

	"golang.org/x/sys/unix"
)

// systemAttributes are those that macOS puts on each file itself, and lets no program set or remove.
var systemAttributes = []string{"com.apple.provenance", "com.apple.macl"}

// separateACL asks ls, because only the C library can read an ACL. For the same reason none is copied: a file is
// refused unless its ACL is the one that a new file in its folder gets.
func separateACL(path string) (string, error) {
	listing, err := exec.Command("/bin/ls", "-ledq", "--", path).Output()
	_, entries, _ := strings.Cut(string(listing), "\n")
	return entries, err
}

func exchange(a, b string) error { return unix.RenamexNp(a, b, unix.RENAME_SWAP) }

// isOpenForWriting is false, because macOS has no leases by which to tell.
func isOpenForWriting(string) bool { return false }
