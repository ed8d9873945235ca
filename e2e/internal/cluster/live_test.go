//go:build e2e && linux

// These tests boot real clusters: go test -tags e2e -timeout 30m ./e2e/internal/cluster

package cluster

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"

	"argohealth/e2e/internal/cache"
)

var clusterName = regexp.MustCompile(`argohealth-[a-z0-9]{10}`)

// transcript collects progress, and calls then at each line that holds cue.
type transcript struct {
	mu   sync.Mutex
	text string
	cue  string
	then func()
}

func (s *transcript) Write(line []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.text += string(line)
	if s.then != nil && strings.Contains(string(line), s.cue) {
		s.then()
	}
	return len(line), nil
}

func liveRequest(t *testing.T, progress *transcript) Request {
	return Request{ArgoVersion: "v3.5.2", Revision: t.Name(), Progress: progress}
}

// leftovers lists the directory, processes, mounts, cgroups and containers that bear a cluster's name.
func leftovers(name string) (found []string) {
	root, _ := cache.Root()
	found, _ = filepath.Glob(filepath.Join(root, "clusters", name))
	processFiles, _ := filepath.Glob("/proc/[0-9]*/c[mg]*")
	for _, file := range append(processFiles, "/proc/self/mountinfo") {
		if content, _ := os.ReadFile(file); strings.Contains(string(content), name) {
			found = append(found, file)
		}
	}
	_ = filepath.WalkDir("/sys/fs/cgroup", func(path string, _ fs.DirEntry, _ error) error {
		if filepath.Base(path) == name {
			found = append(found, path)
		}
		return nil
	})
	containers, _ := exec.Command("docker", "ps", "--all", "--quiet", "--filter", "name="+name).Output()
	return append(found, strings.Fields(string(containers))...)
}

func TestLiveCancellationLeavesNothing(t *testing.T) {
	for _, moment := range []struct {
		cue   string
		delay time.Duration
	}{
		{"• creating the node", 0},
		{"• creating the node", 700 * time.Millisecond},
		{"• starting Kubernetes", 2 * time.Second},
		{"• installing", 0},
	} {
		g := NewWithT(t)
		ctx, cancel := context.WithCancel(t.Context())
		progress := &transcript{cue: moment.cue, then: func() { time.AfterFunc(moment.delay, cancel) }}
		c, err := Start(ctx, liveRequest(t, progress))
		cancel()
		if c != nil {
			g.Expect(c.Close()).To(Succeed())
		}
		g.Expect(err).To(MatchError(context.Canceled), moment.cue)
		names := clusterName.FindAllString(progress.text, -1)
		g.Expect(leftovers(names[len(names)-1])).To(BeEmpty(), moment.cue)
	}
}

func TestLiveDeathLeavesNothing(t *testing.T) {
	if death := os.Getenv("CLUSTER_TEST_DEATH"); death != "" {
		progress := &transcript{cue: "• starting Kubernetes"}
		progress.then = func() {
			_, _ = os.Stdout.WriteString(progress.text)
			if death == "kill" {
				_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
			}
			panic("the run dies")
		}
		_, err := Start(t.Context(), liveRequest(t, progress))
		t.Fatal(err)
	}
	for _, death := range []string{"kill", "panic"} {
		g := NewWithT(t)
		run := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		run.Env = append(os.Environ(), "CLUSTER_TEST_DEATH="+death)
		said, _ := run.Output()
		g.Expect(string(said)).To(ContainSubstring("✓ creating the node"))
		names := clusterName.FindAllString(string(said), -1)
		g.Eventually(leftovers, time.Minute, time.Second).WithArguments(names[len(names)-1]).Should(BeEmpty(), death)
	}
}

func TestLiveKeepAndReuse(t *testing.T) {
	g := NewWithT(t)
	start := func(keep bool) (*Cluster, error) {
		request := liveRequest(t, &transcript{})
		request.Keep = keep
		c, err := Start(t.Context(), request)
		if err != nil {
			return nil, err
		}
		t.Cleanup(func() { c.request.Keep = false; _ = c.Close() })
		return c, c.WaitArgo(t.Context())
	}
	var kept, plain *Cluster
	var atOnce errgroup.Group
	atOnce.Go(func() (err error) { kept, err = start(true); return err })
	atOnce.Go(func() (err error) { plain, err = start(false); return err })
	g.Expect(atOnce.Wait()).To(Succeed())
	g.Expect(kept.Close()).To(Succeed())
	g.Expect(leftovers(plain.node.Claim.Name)).NotTo(BeEmpty())
	g.Expect(plain.Close()).To(Succeed())
	g.Expect(leftovers(plain.node.Claim.Name)).To(BeEmpty())

	plain, err := start(false)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(plain.Reused()).To(BeFalse())
	g.Expect(plain.Close()).To(Succeed())

	again, err := start(true)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(again.NodeName()).To(Equal(kept.NodeName()))
	g.Expect(again.Facts()).To(Equal(kept.Facts()))

	g.Expect(again.KillNode()).To(Succeed())
	g.Expect(again.Close()).To(Succeed())
	replacement, err := start(true)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(replacement.Reused()).To(BeFalse())
	g.Expect(leftovers(kept.node.Claim.Name)).To(BeEmpty())
}
