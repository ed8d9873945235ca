package makefile_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	. "github.com/onsi/gomega"
)

func TestABuildSaysOnceThatItDownloadsAndKeepsGosErrorsAndStatus(t *testing.T) {
	g, dir := NewWithT(t), t.TempDir()
	const fakeGo = `#!/bin/sh
for module in a b c; do echo "go: downloading example.com/$module v1.0.0" >&2; done
printf '\tmain.go:1: a \\n complaint\n' >&2
exit $STATUS
`
	g.Expect(os.WriteFile(filepath.Join(dir, "go"), []byte(fakeGo), 0o755)).To(Succeed())
	for _, status := range []int{0, 7} {
		// The file exists, so there is no announcement of a first build.
		build := exec.Command(".ci/build", filepath.Join(dir, "go"))
		build.Dir = "../../.."
		build.Env = []string{"PATH=" + dir + ":" + os.Getenv("PATH"), "VERSION=v1", "STATUS=" + strconv.Itoa(status)}
		out, _ := build.CombinedOutput()
		g.Expect(string(out)).To(Equal("  downloading Go modules\n\tmain.go:1: a \\n complaint\n"))
		g.Expect(build.ProcessState.ExitCode()).To(Equal(status))
	}
}
