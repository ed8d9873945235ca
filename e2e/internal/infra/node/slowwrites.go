package node

import (
	"bytes"
	"io"
	"net/http"

	"argohealth/e2e/internal/base/timeout"
)

// slowWrites adds Retry-After to the answer of an API server that gave up, which makes client-go send the request
// again, up to ten times. If the first was stored after all, a repeated patch changes nothing, and any other write is
// refused for its name, UID or version.
type slowWrites struct{ next http.RoundTripper }

// repeatSlowWrites is a WrapTransport.
func repeatSlowWrites(next http.RoundTripper) http.RoundTripper { return slowWrites{next} }

func (s slowWrites) WrappedRoundTripper() http.RoundTripper { return s.next }

func (s slowWrites) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := s.next.RoundTrip(request)
	if err != nil || response.StatusCode < http.StatusInternalServerError {
		return response, err
	}
	defer response.Body.Close()
	// The message is plain text in JSON and in protobuf.
	status, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, err
	}
	if timeout.APIServerGaveUp(string(status)) {
		response.Header.Set("Retry-After", "0")
	}
	response.Body = io.NopCloser(bytes.NewReader(status))
	return response, nil
}
