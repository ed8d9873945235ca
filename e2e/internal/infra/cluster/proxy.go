package cluster

import (
	"context"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/infra/argoinstall"
)

var proxyVariables = []string{"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"}

// proxySecret passes the node's proxy on to Argo CD. kind has by then merged the user's variables with Docker's
// settings, and exempted the cluster's own addresses.
func (c *Cluster) proxySecret(ctx context.Context) (*unstructured.Unstructured, error) {
	environment, err := c.Run(ctx, "env --null")
	if err != nil {
		return nil, err
	}
	variables, unreachable := proxyOf(strings.Split(string(environment), "\x00"))
	if len(unreachable) > 0 {
		c.log.Printf("  the cluster cannot reach a proxy on this machine's loopback, so Argo CD does without %s",
			strings.Join(unreachable, ", "))
	}
	return argoinstall.ProxySecret(c.request.ArgoNamespace, variables)
}

// proxyOf picks the proxy variables that work in a Pod, and names those that do not.
func proxyOf(environment []string) (variables map[string]string, unreachable []string) {
	variables = map[string]string{}
	for _, setting := range environment {
		switch name, value, _ := strings.Cut(setting, "="); {
		case value == "" || !slices.Contains(proxyVariables, name):
		case !strings.EqualFold(name, "NO_PROXY") && isLoopback(value):
			unreachable = append(unreachable, name)
		default:
			variables[name] = value
		}
	}
	return variables, unreachable
}

func isLoopback(proxy string) bool {
	if !strings.Contains(proxy, "://") {
		proxy = "http://" + proxy
	}
	address, err := url.Parse(proxy)
	return err == nil && (address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback())
}

// usersProxy is what a kept cluster with a route out must have been booted with.
func usersProxy() (settings []string) {
	for _, name := range proxyVariables {
		settings = append(settings, os.Getenv(name))
	}
	return settings
}
