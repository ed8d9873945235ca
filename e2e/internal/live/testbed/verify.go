package testbed

import (
	"context"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/timeline"
	"argohealth/e2e/internal/operate/verify"
)

// Verify diagnoses one workload in a namespace as `argohealth verify` does, under an account that may only get and
// list.
func (tb *Testbed) Verify(ctx context.Context, namespace, present string, withTree bool) (*timeline.Diagnosis, error) {
	token, err := tb.Kube.CoreV1().ServiceAccounts(systemNamespace).
		CreateToken(ctx, "reader", &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	if err != nil {
		return nil, err
	}
	options := verify.Options{
		Kube: rest.AnonymousClientConfig(tb.Cluster.RESTConfig()), ArgoNamespace: tb.ArgoNamespace,
		WorkerNamespace: namespace, Offline: tb.Offline,
	}
	for _, build := range tb.Builds {
		build.StandingPool = build.StandingPool && build.Name == present
		options.Workloads = append(options.Workloads, build.Workload)
	}
	options.Kube.BearerToken, options.Kube.WrapTransport = token.Status.Token, tb.Cluster.RESTConfig().WrapTransport
	if withTree {
		options.Argo = &tb.Argo.Options
	}
	diagnosis, err := verify.Run(ctx, options)
	if err != nil {
		return nil, err
	}
	return &timeline.Diagnosis{ExitCode: int(exit.CodeOf(diagnosis.Verdict())), Causes: diagnosis.Causes()}, nil
}
