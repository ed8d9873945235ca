package node

import (
	"net/http"
	"sync"
	"time"

	utilnet "k8s.io/apimachinery/pkg/util/net"

	"argohealth/e2e/internal/base/timeout"
)

// handshakeTimeout is client-go's, which has no setting for it.
const handshakeTimeout = 10 * time.Second

// stretching guards the transports, which client-go shares among clients.
var stretching sync.Mutex

// stretchHandshake is a WrapTransport. It writes to a transport only once, before the first client can use it.
func stretchHandshake(outer http.RoundTripper) http.RoundTripper {
	inner := outer
	for {
		wrapper, wraps := inner.(utilnet.RoundTripperWrapper)
		if !wraps {
			break
		}
		inner = wrapper.WrappedRoundTripper()
	}
	stretching.Lock()
	defer stretching.Unlock()
	limit := timeout.Scaled(handshakeTimeout)
	if transport, isHTTP := inner.(*http.Transport); isHTTP && transport.TLSHandshakeTimeout < limit {
		transport.TLSHandshakeTimeout = limit
	}
	return outer
}
