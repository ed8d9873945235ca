// Package argoapi talks to argocd-server with Argo CD's own Go client.
package argoapi

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/argoproj/argo-cd/v3/pkg/apiclient"
	"github.com/argoproj/argo-cd/v3/pkg/apiclient/application"
	"github.com/argoproj/argo-cd/v3/pkg/apiclient/session"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"github.com/golang-jwt/jwt/v5"
	"google.golang.org/protobuf/types/known/emptypb"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/model/podstate"
)

const (
	serverPort = 8080
	longestRun = 6 * time.Hour
	// refreshAttempts is for a slow machine, where the API server gives up on the patch by which Argo asks for one.
	refreshAttempts = 10
)

// Client is a logged-in connection to argocd-server.
type Client struct {
	// Options holds the address and the token, for another client.
	Options apiclient.ClientOptions
	// Version is what the server says that it is.
	Version string

	applications application.ApplicationServiceClient
}

// PortForward opens a loopback address that leads to a Pod's port until ctx ends.
type PortForward func(ctx context.Context, pod *corev1.Pod, port int32) (address string, err error)

// Connect logs in as admin. The connection lasts until ctx ends. clusterDir is private and goes with the
// cluster: it keeps the token for the next run, since Argo delays each login by up to a second.
func Connect(
	ctx context.Context, forward PortForward, kube kubernetes.Interface, namespace, clusterDir string,
) (*Client, error) {
	server, err := readyServer(ctx, kube, namespace)
	if err != nil {
		return nil, err
	}
	address, err := forward(ctx, server, serverPort)
	if err != nil {
		return nil, err
	}
	// The server's certificate is its own, and the API server has already vouched for the tunnel.
	// ConfigPath names no file; it keeps the client away from the user's own.
	options := apiclient.ClientOptions{
		ServerAddr: address, Insecure: true, ConfigPath: filepath.Join(clusterDir, "argocd-config"),
	}
	tokenFile := filepath.Join(clusterDir, "argocd-token")
	if token, err := os.ReadFile(tokenFile); err == nil {
		options.AuthToken = string(token)
		if client, err := open(ctx, options); err == nil {
			return client, nil
		}
	}
	secret, err := kube.CoreV1().Secrets(namespace).Get(ctx, "argocd-initial-admin-secret", metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	if options.AuthToken, err = login(ctx, options, string(secret.Data["password"])); err != nil {
		return nil, fmt.Errorf("logging in to argocd-server: %w", err)
	}
	client, err := open(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("connecting to argocd-server: %w", err)
	}
	return client, os.WriteFile(tokenFile, []byte(options.AuthToken), 0o600)
}

func readyServer(ctx context.Context, kube kubernetes.Interface, namespace string) (*corev1.Pod, error) {
	pods, err := kube.CoreV1().Pods(namespace).
		List(ctx, metav1.ListOptions{LabelSelector: "app.kubernetes.io/name=argocd-server"})
	if err != nil {
		return nil, err
	}
	for i := range pods.Items {
		if pod := &pods.Items[i]; pod.DeletionTimestamp == nil && podstate.Holds(podstate.Ready, pod) {
			return pod, nil
		}
	}
	return nil, errors.New("no argocd-server Pod is Ready")
}

func login(ctx context.Context, options apiclient.ClientOptions, password string) (string, error) {
	options.AuthToken = ""
	anonymous, err := apiclient.NewClient(&options)
	if err != nil {
		return "", err
	}
	connection, sessions, err := anonymous.NewSessionClient()
	if err != nil {
		return "", err
	}
	defer connection.Close()
	created, err := sessions.Create(ctx, &session.SessionCreateRequest{Username: "admin", Password: password})
	return created.GetToken(), err
}

// open refuses a token that has expired, or that could expire during a run.
func open(ctx context.Context, options apiclient.ClientOptions) (*Client, error) {
	var claims jwt.RegisteredClaims
	if _, _, err := jwt.NewParser().ParseUnverified(options.AuthToken, &claims); err != nil {
		return nil, err
	}
	if claims.ExpiresAt != nil && time.Until(claims.ExpiresAt.Time) < longestRun {
		return nil, errors.New("the token is about to expire")
	}
	argo, err := apiclient.NewClient(&options)
	if err != nil {
		return nil, err
	}
	versionConnection, versions, err := argo.NewVersionClient()
	if err != nil {
		return nil, err
	}
	defer versionConnection.Close()
	version, err := versions.Version(ctx, &emptypb.Empty{})
	if err != nil {
		return nil, err
	}
	connection, applications, err := argo.NewApplicationClient()
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = connection.Close() })
	return &Client{Options: options, Version: version.GetVersion(), applications: applications}, nil
}

// Refresh returns the Application once the controller has reconciled it anew.
func (c *Client) Refresh(ctx context.Context, app string) (*v1alpha1.Application, error) {
	query := &application.ApplicationQuery{Name: &app, Refresh: new(string(v1alpha1.RefreshTypeNormal))}
	for attempt := 1; ; attempt++ {
		refreshed, err := c.applications.Get(ctx, query)
		if err == nil {
			return refreshed, nil
		}
		if attempt == refreshAttempts || !timeout.APIServerGaveUp(err.Error()) {
			return nil, fmt.Errorf("refreshing the Application %s: %w", app, err)
		}
	}
}

// Tree reads an Application's resource tree.
func (c *Client) Tree(ctx context.Context, app string) (*v1alpha1.ApplicationTree, error) {
	tree, err := c.applications.ResourceTree(ctx, &application.ResourcesQuery{ApplicationName: &app})
	if err != nil {
		return nil, fmt.Errorf("reading the tree of %s: %w", app, err)
	}
	return tree, nil
}

// WatchTree streams each change of an Application's tree, without a first snapshot.
func (c *Client) WatchTree(
	ctx context.Context, app string,
) (application.ApplicationService_WatchResourceTreeClient, error) {
	return c.applications.WatchResourceTree(ctx, &application.ResourcesQuery{ApplicationName: &app})
}
