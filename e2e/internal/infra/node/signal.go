package node

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// signalServer answers each line "REQUEST SIGNAL CONTAINER" with "REQUEST" and the error, if any.
// It stays open because entering the node takes many times longer than sending a signal.
// A pause goes to each process by its PID, because not every runtime honours ctr's --all for such a signal.
const signalServer = `send() {
	case $1 in
	SIGSTOP | SIGCONT)
		processes=$(ctr --namespace k8s.io tasks ps "$2") &&
			kill -s "$1" $(sed -n 's/^\([0-9][0-9]*\).*/\1/p' <<<"$processes")
		;;
	*) ctr --namespace k8s.io tasks kill --signal "$1" "$2" ;;
	esac
}
while read -r request signal container; do
	{
		said=$(send "$signal" "$container" 2>&1) && said= || said=${said:-ctr failed}
		echo "$request ${said//$'\n'/ }"
	} &
done`

var (
	containerIDPattern = regexp.MustCompile(`^(?:containerd://)?([0-9a-f]{64})$`)
	errNodeGone        = errors.New("the node does not answer")
)

// Signal sends a signal, through the node's containerd, to the first process of a container, or SIGSTOP and
// SIGCONT to all its processes. The ID is as in a Pod's status.
func (n *Node) Signal(ctx context.Context, containerID string, signal syscall.Signal) error {
	id := containerIDPattern.FindStringSubmatch(containerID)
	if id == nil {
		return fmt.Errorf("%q is not the ID of a container", containerID)
	}
	// By name, because the numbers differ between macOS and the node.
	name := unix.SignalName(signal)
	if name == "" {
		return fmt.Errorf("there is no signal %d", signal)
	}
	if err := n.signalling.ask(ctx, n.signalServer, name+" "+id[1]); err != nil {
		return fmt.Errorf("sending %s to container %.12s: %w", name, id[1], err)
	}
	return nil
}

// PrepareSignals spares the first Signal the time that it takes to enter the node.
func (n *Node) PrepareSignals() error {
	n.signalling.mu.Lock()
	defer n.signalling.mu.Unlock()
	return n.signalling.start(n.signalServer)
}

func (n *Node) signalServer() *exec.Cmd {
	return n.command(context.Background(), nil, "bash", "-c", signalServer)
}

// signaller multiplexes requests over one server.
type signaller struct {
	mu       sync.Mutex
	requests io.WriteCloser
	waiting  map[string]chan error
	sent     int
}

func (s *signaller) ask(ctx context.Context, server func() *exec.Cmd, line string) error {
	answer := make(chan error, 1)
	s.mu.Lock()
	err := s.start(server)
	if err == nil {
		s.sent++
		s.waiting[fmt.Sprint(s.sent)] = answer
		_, err = fmt.Fprintln(s.requests, s.sent, line)
	}
	s.mu.Unlock()
	if err != nil {
		return errors.Join(errNodeGone, err)
	}
	select {
	case err := <-answer:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (s *signaller) start(server func() *exec.Cmd) error {
	if s.requests != nil {
		return nil
	}
	cmd := server()
	requests, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	s.requests, s.waiting = requests, map[string]chan error{}
	go func() {
		s.deliver(answers)
		_ = cmd.Wait()
	}()
	return nil
}

func (s *signaller) deliver(answers io.Reader) {
	for lines := bufio.NewScanner(answers); lines.Scan(); {
		request, problem, _ := strings.Cut(lines.Text(), " ")
		var err error
		if problem != "" {
			err = errors.New(problem)
		}
		s.mu.Lock()
		if answer, known := s.waiting[request]; known {
			answer <- err
			delete(s.waiting, request)
		}
		s.mu.Unlock()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, answer := range s.waiting {
		answer <- errNodeGone
	}
	s.requests, s.waiting = nil, nil
}

func (s *signaller) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.requests != nil {
		_ = s.requests.Close()
	}
}
