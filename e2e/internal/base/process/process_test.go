package process

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"
)

func TestCancellingEndsGrandchildren(t *testing.T) {
	g := NewWithT(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cmd := Command(ctx, "sh", "-c", "(echo started; sleep 20; echo survived) & wait")
	pipe, err := cmd.StdoutPipe()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(cmd.Start()).To(Succeed())
	output := bufio.NewReader(pipe)
	g.Expect(output.ReadString('\n')).To(Equal("started\n"))
	cancel()
	g.Expect(io.ReadAll(output)).To(BeEmpty())
	g.Expect(cmd.Wait()).NotTo(Succeed())
}

func TestAnErrorQuotesStderrButNoArgument(t *testing.T) {
	err := Run(Command(t.Context(), "sh", "-c", "echo cause >&2; exit 4", "password"))
	NewWithT(t).Expect(err).To(MatchError("sh: exit status 4: cause"))
}

func TestAProgramGetsPipesInPlaceOfFiles(t *testing.T) {
	g, dir := NewWithT(t), t.TempDir()
	g.Expect(os.WriteFile(filepath.Join(dir, "in"), []byte("content"), 0o600)).To(Succeed())
	in, err := os.Open(filepath.Join(dir, "in"))
	g.Expect(err).NotTo(HaveOccurred())
	defer in.Close()
	out, err := os.Create(filepath.Join(dir, "out"))
	g.Expect(err).NotTo(HaveOccurred())
	defer out.Close()
	cmd := Command(t.Context(), "sh", "-c", "[ -p /dev/stdin ] && [ -p /dev/stdout ] && cat")
	cmd.Stdin = in
	g.Expect(Stream(cmd, out)).To(Succeed())
	g.Expect(os.ReadFile(out.Name())).To(BeEquivalentTo("content"))
}

func TestQuotedTextStaysText(t *testing.T) {
	const text = "it's $(echo x) `echo y` \"a\\b\"\n*"
	NewWithT(t).Expect(Text(Command(t.Context(), "sh", "-c", "printf %s "+Quote(text)))).To(Equal(text))
}
