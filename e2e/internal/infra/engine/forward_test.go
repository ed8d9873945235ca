package engine

import (
	"net"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
)

// exhausted is a listener in a process that has no file descriptor left, until it is closed.
type exhausted struct {
	net.Listener
	closedAt time.Time
	attempts int
}

func (l *exhausted) Accept() (net.Conn, error) {
	if l.attempts++; time.Now().After(l.closedAt) || l.attempts > 1000 {
		return nil, net.ErrClosed
	}
	return nil, syscall.EMFILE
}

func TestALastingAcceptErrorIsRetriedWithoutSpinning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		listener := &exhausted{closedAt: time.Now().Add(time.Second)}
		accept(listener, nil)
		NewWithT(t).Expect(listener.attempts).To(BeNumerically("~", 12, 5))
	})
}
