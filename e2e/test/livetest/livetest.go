//go:build e2e

// Package livetest runs the built argohealth as a user does, for the tests and benchmarks of the suite itself.
package livetest

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/ownership"
	"argohealth/e2e/internal/model/report"
	"argohealth/scenarios"
)

// Build compiles argohealth into a folder and returns its path.
func Build(ctx context.Context, dir string) (string, error) {
	binary := filepath.Join(dir, "argohealth")
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", binary, "argohealth/e2e/cmd/argohealth").
		CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	return binary, nil
}

// Run is an `argohealth run` in progress.
type Run struct {
	*exec.Cmd
	out     string
	started time.Time

	grew   *sync.Cond
	output strings.Builder
	ended  bool
}

// Start begins a run that reports to out.
func Start(binary, out string, flags ...string) (*Run, error) {
	r := &Run{
		Cmd:     exec.Command(binary, append([]string{"run", "--out", out}, flags...)...),
		out:     out,
		started: time.Now(),
		grew:    sync.NewCond(&sync.Mutex{}),
	}
	pipe, err := r.StdoutPipe()
	if err != nil {
		return nil, err
	}
	r.Stderr = r.Stdout
	go func() {
		for lines, more := bufio.NewReader(pipe), true; more; {
			line, err := lines.ReadString('\n')
			more = err == nil
			r.grew.L.Lock()
			r.output.WriteString(line)
			r.ended = !more
			r.grew.L.Unlock()
			r.grew.Broadcast()
		}
	}()
	return r, r.Start()
}

// AwaitOutput returns the first match of pattern in what the run prints, or "" if it ends without one.
func (r *Run) AwaitOutput(pattern string) string {
	wanted := regexp.MustCompile(pattern)
	r.grew.L.Lock()
	defer r.grew.L.Unlock()
	for !wanted.MatchString(r.output.String()) && !r.ended {
		r.grew.Wait()
	}
	return wanted.FindString(r.output.String())
}

// Cluster waits for the run to name its cluster. The name is empty if it never does.
func (r *Run) Cluster() ClusterName {
	const name = `argohealth-[a-z0-9]{10}`
	return ClusterName(regexp.MustCompile(name).
		FindString(r.AwaitOutput(`(creating the node|reusing the kept cluster) ` + name)))
}

// Result is a run that has ended.
type Result struct {
	Code    exit.Code
	Output  string
	Report  report.Report
	Elapsed time.Duration
}

// Finish waits for the run to end, and reads its report.
func (r *Run) Finish() (Result, error) {
	r.grew.L.Lock()
	for !r.ended {
		r.grew.Wait()
	}
	r.grew.L.Unlock()
	if err := r.Wait(); r.ProcessState == nil {
		return Result{}, err
	}
	elapsed := time.Since(r.started)
	written, err := report.Read(filepath.Join(r.out, "report.json"))
	return Result{exit.Code(r.ProcessState.ExitCode()), r.output.String(), written, elapsed}, err
}

// Pass is Finish for a run that must pass.
func (r *Run) Pass() (Result, error) {
	result, err := r.Finish()
	if err == nil && (result.Code != exit.Conformant || result.Report.Verdict != report.Pass) {
		err = fmt.Errorf("exit %d:\n%s", result.Code, result.Output)
	}
	return result, err
}

// Pass does a whole run, which must pass.
func Pass(binary, out string, flags ...string) (*Run, Result, error) {
	run, err := Start(binary, out, flags...)
	if err != nil {
		return nil, Result{}, err
	}
	result, err := run.Pass()
	return run, result, err
}

// ClusterName is the name of one of the suite's clusters.
type ClusterName string

// Dir holds the cluster's kubeconfig and its engine's command.
func (c ClusterName) Dir() string {
	root, _ := cache.Root()
	return filepath.Join(root, "clusters", string(c))
}

// Node is the name of the node's container.
func (c ClusterName) Node() string { return string(c) + "-control-plane" }

// Engine is the docker or podman command that reaches the node.
func (c ClusterName) Engine() (string, error) {
	commands, err := filepath.Glob(filepath.Join(c.Dir(), "bin", "*"))
	if len(commands) != 1 {
		return "", errors.Join(fmt.Errorf("%s has no engine command", c.Dir()), err)
	}
	return commands[0], nil
}

// Leftovers lists the files, processes, mounts and cgroups of this machine that bear the cluster's name.
func (c ClusterName) Leftovers() []string {
	var left []string
	if _, err := os.Stat(c.Dir()); err == nil {
		left = append(left, c.Dir())
	}
	for _, pattern := range []string{"/proc/[0-9]*/cmdline", "/proc/[0-9]*/cgroup", "/proc/self/mounts"} {
		files, _ := filepath.Glob(pattern)
		for _, file := range files {
			if content, _ := os.ReadFile(file); bytes.Contains(content, []byte(c)) {
				left = append(left, file)
			}
		}
	}
	return append(left, c.Cgroups()...)
}

// Cgroups lists those that bear the cluster's name.
func (c ClusterName) Cgroups() (paths []string) {
	_ = filepath.WalkDir("/sys/fs/cgroup", func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && strings.Contains(entry.Name(), string(c)) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// TableFocus selects the six scenarios that make up the worker table.
const TableFocus = `^(session|proxy)-`

// CopyTable writes each of those scenarios to a folder, several times over.
func CopyTable(dir string, times int) error {
	files, err := scenarios.Files.ReadDir("core")
	errs := []error{err, os.MkdirAll(dir, 0o700)}
	for _, file := range files {
		text, err := scenarios.Files.ReadFile("core/" + file.Name())
		if errs = append(errs, err); !bytes.Contains(text, []byte("forEach: role")) {
			continue
		}
		for i := range times {
			errs = append(errs, os.WriteFile(filepath.Join(dir, fmt.Sprintf("%03d-%s", i, file.Name())), text, 0o600))
		}
	}
	return errors.Join(errs...)
}

// Remove deletes a kept cluster, and none of the user's that differ from it.
func (c ClusterName) Remove() error {
	fingerprint, err := os.ReadFile(filepath.Join(c.Dir(), "kept"))
	if err != nil {
		return err
	}
	root, err := cache.Root()
	if err != nil {
		return err
	}
	claim, err := ownership.Adopt(context.Background(), root, string(fingerprint))
	if claim == nil {
		return errors.Join(fmt.Errorf("%s is not free to be removed", c), err)
	}
	return claim.Remove()
}
