package luavm

import (
	"cmp"
	"encoding/gob"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"io"
	"runtime/metrics"
	"sync"
	"syscall"
	"time"
)

const watchdogInterval = 10 * time.Millisecond

// Serve is the sandbox's side: it answers calls until there are no more. It returns at once when a script passes a
// limit, and the process must then end, since that script still runs.
func Serve(in io.Reader, out io.Writer) error {
	// Go cannot interrupt the filling of one huge string, not even for the watchdog, so the kernel must refuse it.
	// That fails only where the limit is lower already.
	_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: 3 * MemoryLimit, Max: 3 * MemoryLimit})
	w := &watchdog{replies: gob.NewEncoder(out), ended: make(chan error, 2)}
	w.timer = time.AfterFunc(time.Hour, w.look)
	go func() { w.ended <- w.serve(gob.NewDecoder(in)) }()
	return <-w.ended
}

// watchdog holds each run of a script to the limits.
type watchdog struct {
	ended chan error
	timer *time.Timer

	mu      sync.Mutex
	replies *gob.Encoder
	running bool
	// began is the CPU time that the process had used when the run began.
	began time.Duration
}

func (w *watchdog) serve(calls *gob.Decoder) error {
	for text := ""; ; {
		var c call
		if err := calls.Decode(&c); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		text = cmp.Or(c.Text, text)
		c.Text = text
		var objects []map[string]any
		var answered reply
		err := jsonv2.Unmarshal(c.Objects, &objects, jsontext.AllowDuplicateNames(true))
		for i := 0; i < len(objects) && err == nil; i++ {
			var answer Answer
			c.Clock = c.Clocks[i]
			answer, err = evaluate(c.Request, objects[i], w.begin)
			answered.Answers = append(answered.Answers, answer)
		}
		if err != nil {
			answered.Err = err.Error()
		}
		w.mu.Lock()
		w.running = false
		err = w.replies.Encode(answered)
		w.mu.Unlock()
		if err != nil {
			return err
		}
	}
}

func (w *watchdog) begin() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.running {
		w.timer.Reset(watchdogInterval)
	}
	w.running, w.began = true, cpuTime()
}

// look keeps the lock after a breach, so that no answer can follow it.
func (w *watchdog) look() {
	w.mu.Lock()
	used := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(used)
	var answered reply
	switch {
	case !w.running:
	case used[0].Value.Uint64()+used[1].Value.Uint64() > MemoryLimit:
		answered.Fatal = TooGreedy
	case cpuTime()-w.began > TimeLimit:
		answered.Fatal = TooSlow
	default:
		w.timer.Reset(watchdogInterval)
	}
	if answered.Fatal == "" {
		w.mu.Unlock()
		return
	}
	w.ended <- w.replies.Encode(answered)
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for another argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
