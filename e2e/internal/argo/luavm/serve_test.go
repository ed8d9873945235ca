package luavm

import (
	"bytes"
	"encoding/gob"
	"runtime"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

func TestTheWatchdogEndsARunThatHoldsTooMuchMemory(t *testing.T) {
	g := NewWithT(t)
	var sent bytes.Buffer
	w := &watchdog{replies: gob.NewEncoder(&sent), ended: make(chan error, 1), timer: time.NewTimer(time.Hour)}
	// Nothing writes to it, so it costs no time on any machine.
	held := make([]byte, MemoryLimit+1)
	w.begin()
	w.look()
	runtime.KeepAlive(held)

	g.Expect(w.ended).To(Receive(Succeed()))
	var answered reply
	g.Expect(gob.NewDecoder(&sent).Decode(&answered)).To(Succeed())
	g.Expect(answered.Fatal).To(Equal(TooGreedy))
}
