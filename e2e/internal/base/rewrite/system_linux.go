package rewrite

import (
	"errors"

	"golang.org/x/sys/unix"
)

// systemAttributes are digests that the kernel keeps of each file, so a copy would be wrong.
var systemAttributes = []string{"security.ima", "security.evm"}

// separateACL is empty, because Linux keeps an ACL as an extended attribute.
func separateACL(string) (string, error) { return "", nil }

func exchange(a, b string) error {
	return unix.Renameat2(unix.AT_FDCWD, a, unix.AT_FDCWD, b, unix.RENAME_EXCHANGE)
}

// isOpenForWriting asks for a read lease, which the kernel refuses while any process could write.
func isOpenForWriting(path string) bool {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer unix.Close(fd)
	_, err = unix.FcntlInt(uintptr(fd), unix.F_SETLEASE, unix.F_RDLCK)
	return errors.Is(err, unix.EAGAIN)
}
