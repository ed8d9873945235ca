package cluster

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"argohealth/e2e/entrypoint"
	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/engine"
	"argohealth/e2e/internal/infra/node"
	"argohealth/e2e/internal/infra/ownership"
)

func TestMain(m *testing.M) {
	entrypoint.Init()
	m.Run()
}

// onABadEngine returns a cluster whose Docker hangs or fails at kind's first command, and afterwards has a dead node.
func onABadEngine(t *testing.T, first string) *Cluster {
	t.Helper()
	g, root := NewWithT(t), t.TempDir()
	claim, err := ownership.New(t.Context(), root)
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { g.Expect(claim.Remove()).To(Succeed()) })
	c := &Cluster{log: progress.New(nil), spec: &node.Spec{Engine: engine.Docker, Root: root}}
	c.Node = c.spec.Node(claim)
	enter := "cd " + process.Quote(claim.Dir) + "\n"
	g.Expect(claim.StopWith(enter + "touch stopped")).To(Succeed())
	g.Expect(os.Mkdir(filepath.Dir(c.Wrapper()), 0o700)).To(Succeed())
	g.Expect(process.WriteScript(c.Wrapper(), enter+`[ ! -e stopped ] || exit 1
if [ "$1" = info ]; then echo '{"CgroupVersion": "2"}'; exit; fi
if [ "$1" = ps ] && mkdir asked 2>/dev/null; then `+first+`; exit 1; fi
case $* in
ps*) echo `+c.NodeName()+` ;;
logs*) echo "Failed to create control group inotify object" ;;
inspect*--format*) echo control-plane ;;
inspect*) echo '["HTTPS_PROXY=http://me:hunter2@proxy.test:3128", "http_proxy=me:p@ss-hunter2@proxy.test"]' ;;
*) exit 1 ;;
esac`)).To(Succeed())
	return c
}

const hang = "until [ -e stopped ]; do sleep 0.05; done"

// endingAtKind ends with err as soon as kind has called the engine.
type endingAtKind struct {
	context.Context
	done chan struct{}
	err  error
}

func (c endingAtKind) Done() <-chan struct{} { return c.done }

func (c endingAtKind) Err() error {
	select {
	case <-c.done:
		return c.err
	default:
		return nil
	}
}

func endAtKind(t *testing.T, c *Cluster, err error) context.Context {
	ctx := endingAtKind{context.Background(), make(chan struct{}), err}
	go func() {
		defer close(ctx.done)
		for t.Context().Err() == nil {
			if _, err := os.Stat(filepath.Join(c.Claim.Dir, "asked")); err == nil {
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
	}()
	return ctx
}

func TestABootThatFailsOrHangsEndsWithWhereKindsLogsAre(t *testing.T) {
	for name, first := range map[string]string{"fails": "true", "hangs": hang} {
		t.Run(name, func(t *testing.T) {
			g, c, ctx := NewWithT(t), onABadEngine(t, first), t.Context()
			if first == hang {
				ctx = endAtKind(t, c, context.DeadlineExceeded)
			}
			err := c.startNode(ctx, nil)
			dir := filepath.Join(c.spec.Root, "boot-logs", c.Claim.Name)
			g.Expect(err).To(MatchError(And(HavePrefix("creating the node"), HaveSuffix("\nkind's logs are in "+dir))))
			g.Expect(os.ReadFile(filepath.Join(dir, c.NodeName(), "serial.log"))).To(ContainSubstring("inotify"))
			inspected, err := os.ReadFile(filepath.Join(dir, c.NodeName(), "inspect.json"))
			g.Expect(strings.TrimSpace(string(inspected)), err).
				To(Equal(`["HTTPS_PROXY=http://[redacted]@proxy.test:3128", "http_proxy=[redacted]@proxy.test"]`))
		})
	}
}

func TestAnInterruptedBootWaitsForNoLogs(t *testing.T) {
	g, c := NewWithT(t), onABadEngine(t, hang)
	g.Expect(c.startNode(endAtKind(t, c, context.Canceled), nil)).To(MatchError(context.Canceled))
	g.Expect(filepath.Join(c.spec.Root, "boot-logs")).NotTo(BeADirectory())
}

func TestLogsThatCannotBeHadAreNotPromised(t *testing.T) {
	g, c := NewWithT(t), onABadEngine(t, "touch stopped")
	g.Expect(c.startNode(t.Context(), nil)).To(MatchError(MatchRegexp("\nkind's logs could not be saved: .*$")))
	g.Expect(os.ReadDir(filepath.Join(c.spec.Root, "boot-logs"))).To(BeEmpty())
}
