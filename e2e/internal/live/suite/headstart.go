package suite

import "sync"

// headStart lets the scenarios that wait on a kubelet timer start their Pods before the rest crowd the node.
// Their timers then run while the others work, and not afterwards on an idle machine.
//
// It is a lock because, unlike a WaitGroup, that may be taken while another goroutine waits.
type headStart struct{ lock sync.RWMutex }

// take holds the others back until end is first called.
func (h *headStart) take() (end func()) {
	h.lock.RLock()
	return sync.OnceFunc(h.lock.RUnlock)
}

func (h *headStart) await() {
	h.lock.Lock()
	defer h.lock.Unlock()
}
