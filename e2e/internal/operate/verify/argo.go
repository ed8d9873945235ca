package verify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/argoproj/argo-cd/v3/pkg/apiclient"
	applicationapi "github.com/argoproj/argo-cd/v3/pkg/apiclient/application"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"k8s.io/apimachinery/pkg/types"

	"argohealth/e2e/internal/base/process"
)

// argoServer reads resource trees, and nothing else: Get, for one, can ask for a refresh.
type argoServer struct {
	io.Closer
	client  applicationapi.ApplicationServiceClient
	options apiclient.ClientOptions
}

func dialArgo(ctx context.Context, options apiclient.ClientOptions) (argoServer, error) {
	server, err := process.Await(ctx, func() (argoServer, error) {
		client, err := apiclient.NewClient(new(options))
		if err != nil {
			return argoServer{}, err
		}
		closer, applications, err := client.NewApplicationClient()
		return argoServer{closer, applications, client.ClientOptions()}, err
	})
	if err != nil {
		return argoServer{}, fmt.Errorf("cannot reach the Argo CD server: %w", redact(err, options))
	}
	return server, nil
}

// nodes returns the Applications' resources by UID.
func (s argoServer) nodes(
	ctx context.Context, applications []application,
) (map[types.UID]*v1alpha1.ResourceNode, error) {
	nodes := map[types.UID]*v1alpha1.ResourceNode{}
	for _, app := range applications {
		tree, err := s.client.ResourceTree(ctx,
			&applicationapi.ResourcesQuery{ApplicationName: &app.Name, AppNamespace: &app.Namespace})
		switch status.Code(err) {
		case codes.OK:
		case codes.Unauthenticated:
			return nil, fmt.Errorf("the Argo CD server does not accept the token: %w", redact(err, s.options))
		case codes.PermissionDenied:
			return nil, fmt.Errorf("no permission in Argo CD to get the Application %s: %w",
				app.Name, redact(err, s.options))
		default:
			return nil, fmt.Errorf("the Argo CD server gave no tree for %s: %w", app.Name, redact(err, s.options))
		}
		for i, node := range tree.Nodes {
			nodes[types.UID(node.UID)] = &tree.Nodes[i]
		}
	}
	return nodes, nil
}

// redact keeps the token and the address out of an error, which a server or a proxy may have echoed them into.
func redact(err error, options apiclient.ClientOptions) error {
	text := err.Error()
	for _, secret := range []string{strings.TrimSpace(options.AuthToken), options.ServerAddr} {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "[hidden]")
		}
	}
	return errors.New(text)
}
