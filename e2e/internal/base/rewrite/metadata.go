package rewrite

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// metadata is what a file has besides its content, and a new file must be given.
type metadata struct {
	mode     fs.FileMode
	uid, gid int
	// attributes are the extended ones, by name. On Linux they include the ACL.
	attributes map[string]string
	// acl is for a system that keeps it apart from the attributes.
	acl string
}

func metadataOf(file *os.File) (metadata, error) {
	info, err := file.Stat()
	if err != nil {
		return metadata{}, err
	}
	stat := info.Sys().(*syscall.Stat_t)
	m := metadata{mode: info.Mode(), uid: int(stat.Uid), gid: int(stat.Gid)}
	if m.attributes, err = attributesOf(int(file.Fd())); err != nil {
		return metadata{}, fmt.Errorf("reading its extended attributes: %w", err)
	}
	if m.acl, err = separateACL(file.Name()); err != nil {
		return metadata{}, fmt.Errorf("reading its ACL: %w", err)
	}
	return m, nil
}

func attributesOf(fd int) (map[string]string, error) {
	names, err := sized(func(into []byte) (int, error) { return unix.Flistxattr(fd, into) })
	if err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return nil, err
	}
	attributes := map[string]string{}
	for name := range strings.SplitSeq(names, "\x00") {
		if name == "" || slices.Contains(systemAttributes, name) {
			continue
		}
		attributes[name], err = sized(func(into []byte) (int, error) { return unix.Fgetxattr(fd, name, into) })
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return attributes, nil
}

// sized calls get for the size of a value, and then for the value.
func sized(get func(into []byte) (int, error)) (string, error) {
	size, err := get(nil)
	if err != nil || size == 0 {
		return "", err
	}
	value := make([]byte, size)
	if size, err = get(value); err != nil {
		return "", err
	}
	return string(value[:size]), nil
}

// giveTo sets the owner first and the mode last, because each step can clear a part of the next.
func (m metadata) giveTo(file *os.File) error {
	born, err := metadataOf(file)
	if err != nil {
		return err
	}
	fd := int(file.Fd())
	if born.uid != m.uid || born.gid != m.gid {
		if err := unix.Fchown(fd, m.uid, m.gid); err != nil {
			return fmt.Errorf("its owner and group (%d:%d) cannot be kept: %w", m.uid, m.gid, err)
		}
	}
	// A folder's default ACL would otherwise let in users whom the file kept out.
	for name := range born.attributes {
		if _, wanted := m.attributes[name]; !wanted {
			if err := unix.Fremovexattr(fd, name); err != nil {
				return fmt.Errorf("it would gain the extended attribute %s: %w", name, err)
			}
		}
	}
	for name, value := range m.attributes {
		if present, ok := born.attributes[name]; !ok || present != value {
			if err := unix.Fsetxattr(fd, name, []byte(value), 0); err != nil {
				return fmt.Errorf("its extended attribute %s cannot be kept: %w", name, err)
			}
		}
	}
	// Some file systems refuse a change that makes no difference, and others ignore one in silence.
	chmodErr := file.Chmod(m.mode)
	given, err := metadataOf(file)
	if err != nil {
		return err
	}
	if lost := given.difference(m); lost != "" {
		return errors.Join(fmt.Errorf("its %s cannot be kept", lost), chmodErr)
	}
	return nil
}

// difference names a part that is not the same in both, if there is one.
func (m metadata) difference(other metadata) string {
	switch {
	case m.uid != other.uid || m.gid != other.gid:
		return "owner and group"
	case m.mode != other.mode:
		return "mode"
	case m.acl != other.acl:
		return "ACL"
	case !maps.Equal(m.attributes, other.attributes):
		return "extended attributes"
	}
	return ""
}
