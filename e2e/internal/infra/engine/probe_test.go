package engine

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/process"
)

func onlyProgram(t *testing.T, engine Type, script string) {
	t.Helper()
	dir := t.TempDir()
	NewWithT(t).Expect(process.WriteScript(filepath.Join(dir, string(engine)), script)).To(Succeed())
	t.Setenv("PATH", dir)
}

func TestAnEngineThatDoesNotWorkSaysWhy(t *testing.T) {
	// It stands for a socket that exists.
	socket := process.Quote("unix://" + t.TempDir())
	docker := func(failure string) string {
		return `case $1 in --version) echo Docker version 28;; context) echo ` + socket + `;; *) ` + failure + `;; esac`
	}
	for name, test := range map[string]struct {
		engine       Type
		script, says string
		absent       bool
	}{
		"refusing": {Docker, docker("echo connect: permission denied >&2; exit 1"), "(?s)denied.*the group", false},
		"broken":   {Docker, docker("echo client is too old >&2; exit 1"), "does not work.*too old", false},
		"Windows":  {Docker, docker("echo windows/amd64"), "needs Linux", false},
		"Podman":   {Podman, "echo no subuid ranges >&2; exit 125", "podman is installed.*no subuid ranges", false},
		"imitated": {Docker, `[ "$1" = --version ] && echo podman version 4.3.1`, "not installed", true},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			onlyProgram(t, test.engine, test.script)
			_, err := probe(t.Context(), test.engine, probeTimeout)
			g.Expect(err).To(MatchError(MatchRegexp(test.says)))
			g.Expect(isAbsent(err)).To(Equal(test.absent))
		})
	}
}

func TestASlowEngineIsNotAnAbsentOne(t *testing.T) {
	g := NewWithT(t)
	onlyProgram(t, Docker, "exec /bin/sleep 600")
	_, err := probe(t.Context(), Docker, time.Millisecond)
	g.Expect(err).To(MatchError(ContainSubstring("gave no answer")))
	g.Expect(isAbsent(err)).To(BeFalse())
}

func TestDockersOwnClientReportsTheDaemonsProcessor(t *testing.T) {
	if _, err := exec.LookPath("docker"); err != nil {
		t.Skip("there is no docker command")
	}
	g := NewWithT(t)
	// The path of a socket is short.
	dir, err := os.MkdirTemp("/tmp", "probe")
	g.Expect(err).NotTo(HaveOccurred())
	defer os.RemoveAll(dir)
	socket := filepath.Join(dir, "docker.sock")
	t.Setenv("DOCKER_CONFIG", dir)
	t.Setenv("DOCKER_CONTEXT", "")
	t.Setenv("DOCKER_HOST", "unix://"+socket)
	t.Setenv("DOCKER_DEFAULT_PLATFORM", "linux/amd64")
	g.Expect(probe(t.Context(), Docker, probeTimeout)).Error().To(MatchError(errNotRunning))

	listener, err := net.Listen("unix", socket)
	g.Expect(err).NotTo(HaveOccurred())
	daemon := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Api-Version", "1.44")
		fmt.Fprint(w, `{"ApiVersion": "1.44", "MinAPIVersion": "1.24", "Os": "linux", "Arch": "s390x"}`)
	})}
	go func() { _ = daemon.Serve(listener) }()
	defer daemon.Close()
	g.Expect(probe(t.Context(), Docker, probeTimeout)).To(Equal("s390x"))
}
