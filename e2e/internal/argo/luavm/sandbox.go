package luavm

import (
	"bytes"
	"encoding/gob"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"argohealth/e2e/internal/base/process"
)

// SandboxRole is the argument that makes this program call Serve. Nothing can stop a script inside a library call, or
// undo an allocation that the machine refuses, so other people's scripts run in child processes that can be lost.
const SandboxRole = "--serve-lua"

// call is a Request on its way to a sandbox. Its Text is left out if that is the same as in the call before.
type call struct {
	Request
	// Objects is a JSON array, with one of the Clocks for each.
	Objects []byte
	Clocks  []time.Time
}

type reply struct {
	Answers []Answer
	Err     string
	// Fatal is the limit for which the sandbox is ending.
	Fatal Breach
}

// sandbox is a child process that evaluates one request at a time. It ends with this process.
type sandbox struct {
	process *exec.Cmd
	calls   *gob.Encoder
	replies *gob.Decoder
	stderr  bytes.Buffer
	ended   atomic.Bool

	// text is the script of the last call, and answered closes when that call's reply has been read.
	text     string
	answered chan struct{}
}

// lane is the way to one sandbox, which it starts at the first call and again after a breach.
type lane struct {
	mu      sync.Mutex
	sandbox *sandbox
}

// lanes holds a lane for each core, several times over: with calls queued, neither side waits for the other to wake.
var lanes = sync.OnceValue(func() chan *lane {
	all := make([]lane, runtime.GOMAXPROCS(0))
	free := make(chan *lane, process.Workers())
	for i := range cap(free) {
		free <- &all[i%len(all)]
	}
	return free
})

func startSandbox() (*sandbox, error) {
	// One thread makes the process's CPU time that of the script. Argo CD's container is in UTC.
	s := &sandbox{process: process.Self(SandboxRole, "GOMAXPROCS=1", "TZ=UTC", "GOGC=400",
		fmt.Sprint("GOMEMLIMIT=", MemoryLimit/2))}
	s.process.Stderr, s.answered = &s.stderr, make(chan struct{})
	close(s.answered)
	stdin, inErr := s.process.StdinPipe()
	stdout, outErr := s.process.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	s.calls, s.replies = gob.NewEncoder(stdin), gob.NewDecoder(stdout)
	return s, s.process.Start()
}

func evaluateInSandbox(request Request, cases []Case) ([]Answer, error) {
	objects, clocks := make([]map[string]any, len(cases)), make([]time.Time, len(cases))
	for i, c := range cases {
		objects[i], clocks[i] = c.Object, c.Clock
	}
	encoded, err := jsonv2.Marshal(objects, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, fmt.Errorf("the object has no JSON form: %w", err)
	}
	l := <-lanes()
	defer func() { lanes() <- l }()
	for {
		s, turn, done, err := l.send(call{request, encoded, clocks})
		if err != nil {
			return nil, fmt.Errorf("starting the Lua sandbox: %w", err)
		}
		// If a call ahead of this one has ended the sandbox, this one goes to the next.
		if <-turn; !s.ended.Load() {
			defer close(done)
			return s.receive()
		}
		close(done)
	}
}

// send queues a call. Its reply is the next once turn has closed, and the caller closes done when it has read that.
func (l *lane) send(c call) (s *sandbox, turn, done chan struct{}, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if s = l.sandbox; s == nil || s.ended.Load() {
		if s, err = startSandbox(); err != nil {
			return nil, nil, nil, err
		}
		l.sandbox = s
	}
	if s.text == c.Text {
		c.Text = ""
	} else {
		s.text = c.Text
	}
	_ = s.calls.Encode(c) // it fails only if the sandbox has ended, and receive says why
	turn, s.answered = s.answered, make(chan struct{})
	return s, turn, s.answered, nil
}

func (s *sandbox) receive() ([]Answer, error) {
	var answered reply
	switch err := s.replies.Decode(&answered); {
	case err != nil || answered.Fatal != "":
		return s.bury(answered.Fatal)
	case answered.Err != "":
		return nil, errors.New(answered.Err)
	}
	return answered.Answers, nil
}

// outOfMemory is how Go dies of an allocation that came too fast for the watchdog. The stack then shows the script.
var outOfMemory = regexp.MustCompile(`out of memory|cannot allocate memory|stack overflow`)

// bury waits for a sandbox that is ending, and says why it did.
func (s *sandbox) bury(breach Breach) ([]Answer, error) {
	s.ended.Store(true)
	_ = s.process.Process.Kill() // in case it is its reply that is broken
	err := s.process.Wait()
	if breach == "" && outOfMemory.Match(s.stderr.Bytes()) && bytes.Contains(s.stderr.Bytes(), []byte("gopher-lua")) {
		breach = TooGreedy
	}
	if breach == "" {
		firstLine, _, _ := strings.Cut(s.stderr.String(), "\n")
		return nil, fmt.Errorf("the Lua sandbox ended: %w", errors.Join(err, errors.New(firstLine)))
	}
	return []Answer{breached(breach)}, nil
}
