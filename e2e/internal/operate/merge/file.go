package merge

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/google/renameio/v2"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/operate/yamledit"
)

// Result is a file with our settings merged in.
type Result struct {
	Content []byte
	// Notices are what the file's owner should know.
	Notices  []string
	original []byte
}

// Changed reports whether Content differs from what was read.
func (r Result) Changed() bool { return !bytes.Equal(r.Content, r.original) }

// File merges into a ConfigMap, a merge patch or Helm values. Its errors are exit.BadInput, and begin with name.
func File(name string, file io.Reader, opts argocm.Options) (Result, error) {
	// input.Read is not used, because it drops the byte order mark and line ends that must be kept.
	original, err := io.ReadAll(io.LimitReader(file, input.MaxBytes+1))
	if err != nil {
		return Result{}, exit.BadInputf("%s: %w", name, err)
	}
	if len(original) > input.MaxBytes {
		return Result{}, exit.BadInputf("%s: larger than the limit of %d MiB", name, input.MaxBytes>>20)
	}
	codec := encodingOf(original)
	text, _ := codec.NewDecoder().Bytes(original)
	if same, err := codec.NewEncoder().Bytes(text); err != nil || !bytes.Equal(same, original) || !utf8.Valid(text) {
		return Result{}, exit.BadInputf("%s: not UTF-8 text; save it as UTF-8", name)
	}
	documents, err := input.Documents(name, text)
	if err != nil {
		return Result{}, err
	}
	edited, notices, err := mergeText(string(text), documents, opts)
	if err != nil {
		return Result{}, exit.BadInputf("%s: %w", name, err)
	}
	content, err := codec.NewEncoder().Bytes([]byte(edited))
	if err != nil {
		return Result{}, exit.BadInputf("%s: %w", name, err)
	}
	return Result{Content: content, Notices: notices, original: original}, nil
}

// encodingOf returns the encoding that reads content and writes it back with the same byte order mark.
func encodingOf(content []byte) encoding.Encoding {
	for mark, codec := range map[string]encoding.Encoding{
		"\xef\xbb\xbf": unicode.UTF8BOM,
		"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM),
		"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM),
	} {
		if bytes.HasPrefix(content, []byte(mark)) {
			return codec
		}
	}
	return encoding.Nop
}

func mergeText(text string, documents []*yaml.Node, opts argocm.Options) (edited string, notices []string, err error) {
	target, err := findTarget(documents)
	if err != nil {
		return "", nil, err
	}
	existing, err := target.data()
	if err != nil {
		return "", nil, err
	}
	c, err := newChange(existing, opts)
	if err != nil {
		return "", nil, err
	}
	if err := c.requireHealthyWorker(); err != nil {
		return "", nil, err
	}
	mapping, changes := yamledit.Get(target.root, target.path...), maps.Clone(c.set)
	maps.DeleteFunc(changes, func(key, value string) bool {
		current := yamledit.Get(mapping, key)
		return current != nil && current.ShortTag() == "!!str" && current.Value == value
	})
	edited, err = yamledit.Set(text, documents, target.root, target.path, changes)
	if err != nil {
		return "", nil, fmt.Errorf("%s: %w", strings.Join(target.path, "."), err)
	}
	return edited, c.notices, nil
}

// Replace atomically puts Content in place of the file at path, which it was read from.
// Symbolic links, the mode and the owner stay as they are.
func (r Result) Replace(path string) error {
	if err := r.replace(path); err != nil {
		return exit.BadInputf("%s is unchanged: %w", path, err)
	}
	return nil
}

func (r Result) replace(path string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	pending, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)),
		renameio.WithStaticPermissions(info.Mode().Perm()))
	if err != nil {
		return err
	}
	defer pending.Cleanup() //nolint:errcheck // it has nothing to do after a rename, and any earlier error says more
	if owner, ok := info.Sys().(*syscall.Stat_t); ok {
		// Whoever may not give files away keeps it, as with any editor that renames.
		if err := pending.Chown(int(owner.Uid), int(owner.Gid)); err != nil && !errors.Is(err, os.ErrPermission) {
			return err
		}
	}
	if _, err := pending.Write(r.Content); err != nil {
		return err
	}
	current, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if !bytes.Equal(current, r.original) {
		return errors.New("something else wrote to it during the merge; merge again")
	}
	return pending.CloseAtomicallyReplace()
}
