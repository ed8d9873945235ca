package rewrite

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/sys/unix"

	"argohealth/e2e/internal/base/exit"
)

func newFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "values.yaml")
	NewWithT(t).Expect(os.WriteFile(path, []byte("old\n"), 0o644)).To(Succeed())
	return path
}

func add(line string) func([]byte) ([]byte, error) {
	return func(current []byte) ([]byte, error) { return append(current, line+"\n"...), nil }
}

// expectAlone checks the file's content, and that its folder holds nothing else.
func expectAlone(g Gomega, path, content string) {
	g.Expect(os.ReadFile(path)).To(BeEquivalentTo(content))
	g.Expect(os.ReadDir(filepath.Dir(path))).To(HaveLen(1))
}

// child returns this test as another process, in which childsFile is path.
func child(t *testing.T, path string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), "REWRITE_TEST_FILE="+path)
	return cmd
}

func childsFile() string { return os.Getenv("REWRITE_TEST_FILE") }

func TestKeepsLinksModeAndAttributes(t *testing.T) {
	g := NewWithT(t)
	path, link := newFile(t), filepath.Join(t.TempDir(), "link.yaml")
	g.Expect(os.Symlink(path, link)).To(Succeed())
	g.Expect(os.Chmod(path, os.ModeSetuid|0o762)).To(Succeed())
	err := unix.Setxattr(path, "user.team", []byte("platform"), 0)
	if errors.Is(err, errors.ErrUnsupported) {
		t.Skip("the temporary folder has no extended attributes")
	}
	g.Expect(err).NotTo(HaveOccurred())

	g.Expect(File(link, add("new"))).To(Succeed())
	expectAlone(g, path, "old\nnew\n")
	g.Expect(os.Readlink(link)).To(Equal(path))
	g.Expect(os.Stat(path)).To(HaveField("Mode()", os.ModeSetuid|0o762))
	value := make([]byte, len("platform"))
	g.Expect(unix.Getxattr(path, "user.team", value)).To(Equal(len(value)))
	g.Expect(value).To(BeEquivalentTo("platform"))
}

func TestTheSameBytesAreNotWritten(t *testing.T) {
	g := NewWithT(t)
	path := newFile(t)
	g.Expect(os.Link(path, path+".link")).To(Succeed())
	g.Expect(os.Chmod(path, 0o444)).To(Succeed())
	before, _ := os.Stat(path)
	g.Expect(File(path, func(current []byte) ([]byte, error) { return current, nil })).To(Succeed())
	after, _ := os.Stat(path)
	g.Expect(os.SameFile(before, after)).To(BeTrue())
	g.Expect(after.ModTime()).To(Equal(before.ModTime()))
}

func TestAChangeMayEditItsArgument(t *testing.T) {
	g := NewWithT(t)
	path := newFile(t)
	g.Expect(File(path, func(current []byte) ([]byte, error) { copy(current, "new"); return current, nil })).
		To(Succeed())
	expectAlone(g, path, "new\n")
}

func TestRefusals(t *testing.T) {
	g := NewWithT(t)
	path, other := newFile(t), t.TempDir()
	refused := errors.New("not ours")
	g.Expect(File(path, func([]byte) ([]byte, error) { return nil, refused })).To(BeIdenticalTo(refused))

	pipe := filepath.Join(other, "pipe")
	g.Expect(syscall.Mkfifo(pipe, 0o600)).To(Succeed())
	g.Expect(os.Link(path, filepath.Join(other, "link"))).To(Succeed())
	for name, cause := range map[string]string{
		path: "2 hard links", pipe: "not a regular file", other: "not a regular file", path + "x": "no such file",
	} {
		err := File(name, add("new"))
		g.Expect(err).To(MatchError(And(HavePrefix(name+" is unchanged: "), ContainSubstring(cause))))
		g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput))
	}
	expectAlone(g, path, "old\n")
}

func TestEveryWriterTakesEffect(t *testing.T) {
	const processes, goroutines = 4, 8
	g := NewWithT(t)
	var writers sync.WaitGroup
	if path := childsFile(); path != "" {
		for i := range goroutines {
			writers.Go(func() { g.Expect(File(path, add(fmt.Sprint(os.Getpid(), "-", i)))).To(Succeed()) })
		}
		writers.Wait()
		return
	}
	path := newFile(t)
	for range processes {
		writers.Go(func() {
			if output, err := child(t, path).CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, output)
			}
		})
	}
	writers.Wait()
	content, _ := os.ReadFile(path)
	g.Expect(strings.Fields(string(content))).To(HaveLen(1 + processes*goroutines))
	g.Expect(os.ReadDir(filepath.Dir(path))).To(HaveLen(1))
}

var editors = map[string]func(path string) error{
	"in place": func(path string) error { return os.WriteFile(path, []byte("own\n"), 0o644) },
	"by renaming": func(path string) error {
		return errors.Join(os.WriteFile(path+"~", []byte("own\n"), 0o644), os.Rename(path+"~", path))
	},
}

func TestAnEditorsChangeIsKept(t *testing.T) {
	for name, save := range editors {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			path := newFile(t)
			saveOnce := sync.OnceValue(func() error { return save(path) })
			g.Expect(File(path, func(current []byte) ([]byte, error) {
				return append(current, "new\n"...), saveOnce()
			})).To(Succeed())
			expectAlone(g, path, "own\nnew\n")
		})
		t.Run(name+", after the last look", func(t *testing.T) {
			g := NewWithT(t)
			path := newFile(t)
			old, err := read(path)
			g.Expect(err).NotTo(HaveOccurred())
			next, err := newDraft(filepath.Dir(path), old.metadata, []byte("new\n"))
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(save(path)).To(Succeed())
			g.Expect(next.replace(path, old)).To(MatchError(errOtherWriter))
			next.discard()
			expectAlone(g, path, "own\n")
		})
	}
}

func TestTwoEditsThatCannotBeJoinedAreBothKept(t *testing.T) {
	g := NewWithT(t)
	path := newFile(t)
	old, _ := read(path)
	next, err := newDraft(filepath.Dir(path), old.metadata, []byte("new\n"))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(errors.Join(
		os.WriteFile(path, []byte("first\n"), 0o644), exchange(next.path, path),
		os.WriteFile(path, []byte("second\n"), 0o644),
	)).To(Succeed())
	err = next.withdraw(path)
	next.discard()
	kept, _ := filepath.Glob(path + ".conflict-*")
	g.Expect(kept).To(HaveLen(1))
	g.Expect(err).To(MatchError(HaveSuffix(kept[0])))
	g.Expect(os.ReadFile(path)).To(BeEquivalentTo("first\n"))
	g.Expect(os.ReadFile(kept[0])).To(BeEquivalentTo("second\n"))
}

func TestAFileThatNeverRestsIsRefused(t *testing.T) {
	g := NewWithT(t)
	path := newFile(t)
	g.Expect(File(path, func(current []byte) ([]byte, error) {
		return []byte("new\n"), os.WriteFile(path, append(current, '+'), 0o644)
	})).To(MatchError(errOtherWriter))
	expectAlone(g, path, "old\n"+strings.Repeat("+", attempts))
}

func TestTheDraftOfAKilledProcessIsRemoved(t *testing.T) {
	g := NewWithT(t)
	path := newFile(t)
	old, _ := read(path)
	g.Expect(newDraft(filepath.Dir(path), old.metadata, []byte("ha"))).Error().NotTo(HaveOccurred())
	g.Expect(File(path, add("new"))).To(Succeed())
	expectAlone(g, path, "old\nnew\n")
}
