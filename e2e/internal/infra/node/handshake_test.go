package node

import (
	"context"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"

	"argohealth/e2e/internal/base/timeout"
)

func TestASlowAPIServerGetsLongerForItsHandshake(t *testing.T) {
	t.Setenv(timeout.Variable, "6")
	synctest.Test(t, func(t *testing.T) {
		g := NewWithT(t)
		near, silent := net.Pipe()
		defer silent.Close()
		client, err := rest.HTTPClientFor(&rest.Config{
			WrapTransport: patient,
			Dial:          func(context.Context, string, string) (net.Conn, error) { return near, nil },
		})
		g.Expect(err).NotTo(HaveOccurred())
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "https://127.0.0.1/version", nil)
		g.Expect(err).NotTo(HaveOccurred())
		began := time.Now()
		_, err = client.Do(request) //nolint:bodyclose // there is no answer
		g.Expect(err).To(MatchError(ContainSubstring("TLS handshake timeout")))
		g.Expect(time.Since(began)).To(Equal(time.Minute))
	})
}
