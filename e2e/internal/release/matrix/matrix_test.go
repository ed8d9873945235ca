package matrix

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/report/reporttest"
)

func TestNewest(t *testing.T) {
	g := NewWithT(t)
	repository := t.TempDir()
	git := exec.Command("sh", "-ec", `git init -q; git commit -q --allow-empty -m releases
		for tag in v3.5.2 v3.5.9 v3.5.10 v3.5.11-rc1 v3.5.12-hotfix v3.50.0 v3.6.7 v3.7.0 stable; do
			git tag -a -m $tag $tag
		done`)
	git.Dir = repository
	git.Env = []string{
		"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "EMAIL=test@localhost", "GIT_AUTHOR_NAME=test",
		"GIT_COMMITTER_NAME=test",
	}
	g.Expect(git.CombinedOutput()).To(BeEmpty())

	g.Expect(Newest(t.Context(), repository, []argoversion.Entry{
		{Version: "v3.5.2"}, {Version: "v3.5.3", OrNewer: true}, {Version: "v3.6.7", OrNewer: true},
	})).
		To(Equal([]argoversion.Entry{
			{Version: "v3.5.2"}, {Version: "v3.5.10", OrNewer: true}, {Version: "v3.6.7", OrNewer: true},
		}))

	_, err := Newest(t.Context(), repository, []argoversion.Entry{{Version: "v3.4.1", OrNewer: true}})
	g.Expect(err).To(MatchError(ContainSubstring("no tag for v3.4.1")))

	_, err = Newest(t.Context(), filepath.Join(repository, "absent"),
		[]argoversion.Entry{{Version: "v3.6.7", OrNewer: true}})
	g.Expect(err).To(MatchError(ContainSubstring("absent")))
	g.Expect(exit.CodeOf(err)).To(Equal(exit.Environment))
}

// scripted returns a runner whose suite is a shell script with $version, $out and a function, pass, that writes a
// passing report.
func scripted(t *testing.T, script string) Runner {
	passing, err := json.Marshal(reporttest.Passing("v3.5.2"))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	prelude := `version=$2 out=$4 report=$0; pass() { mkdir -p "$out"; printf %s "$report" >"$out/report.json"; }; `
	return Runner{
		Command: []string{"sh", "-c", prelude + script, string(passing)}, Dir: t.TempDir(), Progress: io.Discard,
	}
}

func TestRunGoesOnAfterABrokenVersionAndIgnoresEarlierReports(t *testing.T) {
	g := NewWithT(t)
	versions := []string{"v3.4.7", "v3.5.1", "v3.5.2"}
	earlier := scripted(t, "pass")
	g.Expect(earlier.Run(t.Context(), versions)).To(HaveEach(HaveField("Decided()", report.Pass)))

	runner := scripted(t, `case $version in v3.4.7) exit 3 ;; v3.5.1) pass; exit 3 ;; *) pass ;; esac`)
	runner.Dir = earlier.Dir
	g.Expect(runner.Run(t.Context(), versions)).To(HaveExactElements(
		And(HaveField("Argo.Requested", "v3.4.7"), HaveField("Results", BeEmpty()),
			HaveField("Error", ContainSubstring("exit status 3"))),
		HaveField("Decided()", report.Error),
		HaveField("Decided()", report.Pass),
	))
}

func TestRunStopsAtBadInputAndLosesNothing(t *testing.T) {
	g := NewWithT(t)
	earlier := scripted(t, "pass")
	g.Expect(earlier.Run(t.Context(), []string{"v3.5.2"})).To(HaveLen(1))

	runner := scripted(t, `[ $version = v3.6.7 ] || exit 2; pass`)
	runner.Dir = earlier.Dir
	_, err := runner.Run(t.Context(), []string{"v3.5.2", "v3.6.7"})
	g.Expect(runner.reportPath("v3.5.2")).NotTo(BeAnExistingFile(), "no exit code brings a pass back")
	g.Expect(filepath.Join(runner.Dir, "v3.5.2", previousName)).To(BeARegularFile())
	g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput))
	g.Expect(runner.reportPath("v3.6.7")).NotTo(BeAnExistingFile())
}

type cancelOnReady context.CancelFunc

func (cancel cancelOnReady) Write(text []byte) (int, error) {
	if strings.Contains(string(text), "ready") {
		cancel()
	}
	return len(text), nil
}

func TestAnInterruptedRunMayCleanUp(t *testing.T) {
	g := NewWithT(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	runner := scripted(t, `trap 'mkdir "$out"; exit 3' TERM; echo ready; while sleep 0.05; do :; done`)
	runner.Progress = cancelOnReady(cancel)
	g.Expect(runner.Run(ctx, []string{"v3.5.2", "v3.6.7"})).To(HaveExactElements(
		HaveField("Decided()", report.Error),
		HaveField("Error", "interrupted before this version ran"),
	))
	g.Expect(filepath.Join(runner.Dir, "v3.5.2")).To(BeADirectory())
}
