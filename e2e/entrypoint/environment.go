package entrypoint

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/argoproj/argo-cd/v3/pkg/apiclient"
	argoflags "github.com/argoproj/argo-cd/v3/util/config"

	"argohealth/e2e/internal/base/timeout"
)

// isolateEnvironment undoes the user's settings that would misdirect the suite's own clients.
func isolateEnvironment() error {
	return errors.Join(
		// Argo's client would take these to the user's own server.
		os.Unsetenv(apiclient.EnvArgoCDServer), os.Unsetenv(apiclient.EnvArgoCDAuthToken), os.Unsetenv("ARGOCD_OPTS"),
		argoflags.LoadFlags(),
		// Docker would look for a node image of that platform, in place of the one for its own processor.
		os.Unsetenv("DOCKER_DEFAULT_PLATFORM"),
		exemptLoopback(),
		// client-go drops a connection, and every watch on it, if a ping goes unanswered for this long.
		os.Setenv("HTTP2_PING_TIMEOUT_SECONDS", fmt.Sprintf("%.0f", timeout.Scaled(15*time.Second).Seconds())),
	)
}

// exemptLoopback keeps the tunnel to argocd-server away from ALL_PROXY. Argo's client obeys that variable for every
// address, where Go's HTTP clients never send loopback traffic to a proxy.
func exemptLoopback() error {
	if os.Getenv("ALL_PROXY")+os.Getenv("all_proxy") == "" {
		return nil
	}
	const loopback = "127.0.0.1"
	// The client reads the first of these that is set, and knows no wildcard.
	for _, name := range []string{"NO_PROXY", "no_proxy"} {
		switch exempt := os.Getenv(name); exempt {
		case "":
		case "*":
			return errors.Join(os.Unsetenv("ALL_PROXY"), os.Unsetenv("all_proxy"))
		default:
			return os.Setenv(name, exempt+","+loopback)
		}
	}
	return os.Setenv("NO_PROXY", loopback)
}
