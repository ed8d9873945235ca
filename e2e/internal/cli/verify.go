package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/argoproj/argo-cd/v3/pkg/apiclient"
	argoflags "github.com/argoproj/argo-cd/v3/util/config"
	"github.com/spf13/cobra"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/operate/verify"
)

type verifyFlags struct {
	options                                        verify.Options
	argo                                           apiclient.ClientOptions
	kubeconfig, kubeContext, workerContext, output string
	workloads                                      workloadFlags
	minReady                                       []string
	timeout                                        time.Duration
}

func newVerify() *cobra.Command {
	var flags verifyFlags
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Diagnose a running installation, without changing it",
		Long: `Diagnose a running installation: Argo CD's settings, the workers, and, given an Argo CD server,
what its resource tree shows. Each finding is a root cause, with its fix. It only gets and lists.

Exit codes: 0 nothing is wrong, 1 findings, 3 no cluster, no permission or no Argo CD.`,
		Example: `  argohealth verify --bridge-namespace bridge
  argohealth verify --context hub --worker-context prod -n gitops --min-ready 4 -o json
  ARGOCD_AUTH_TOKEN=... argohealth verify --bridge-namespace bridge --server argocd.example.com`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.run(cmd) },
	}
	f := cmd.Flags()
	f.StringVar(&flags.kubeconfig, "kubeconfig", "", "the kubeconfig `file` (default: as kubectl finds it)")
	f.StringVar(&flags.kubeContext, "context", "", "the context of Argo CD's cluster (default: the current one)")
	f.StringVar(&flags.workerContext, "worker-context", "", "the context of the workers' cluster, if it is another")
	f.StringVarP(&flags.options.ArgoNamespace, "namespace", "n", "argocd", "Argo CD's namespace")
	f.StringVar(&flags.options.WorkerNamespace, "bridge-namespace", "",
		"the workers' namespace (default: search every namespace)")
	flags.workloads.addTo(cmd)
	f.StringSliceVar(&flags.options.Roles, "role", nil,
		"a `role` that must have a ready worker (default: the workload's, if it has a standing pool)")
	f.StringSliceVar(&flags.minReady, "min-ready", nil,
		"the least ready workers, as `[ROLE=]COUNT` (default: half of a pool, after two minutes)")
	f.StringVarP(&flags.output, "output", "o", "text", "text or json")
	f.DurationVar(&flags.timeout, "timeout", timeout.Scaled(time.Minute), "give up after this long")
	// The environment is read later: as a default, --help would print the token.
	f.StringVar(&flags.argo.ServerAddr, "server", "", "the Argo CD server, as `HOST[:PORT]` (or set ARGOCD_SERVER)")
	f.StringVar(&flags.argo.AuthToken, "auth-token", "", "a token for that server (or set ARGOCD_AUTH_TOKEN)")
	f.StringVar(&flags.argo.CertFile, "server-crt", argoflags.GetFlag("server-crt", ""),
		"trust the server certificate in this `file`")
	f.BoolVar(&flags.argo.PlainText, "plaintext", argoflags.GetBoolFlag("plaintext"), "reach the server without TLS")
	f.BoolVar(&flags.argo.Insecure, "insecure", argoflags.GetBoolFlag("insecure"),
		"do not check the server's certificate")
	f.BoolVar(&flags.argo.GRPCWeb, "grpc-web", argoflags.GetBoolFlag("grpc-web"),
		"use gRPC-web, for a proxy without HTTP/2")
	f.StringVar(&flags.argo.GRPCWebRootPath, "grpc-web-root-path", argoflags.GetFlag("grpc-web-root-path", ""),
		"use gRPC-web below this `path`")
	complete(cmd, "output", "text", "json")
	return cmd
}

func (f verifyFlags) run(cmd *cobra.Command) (err error) {
	if f.output != "text" && f.output != "json" {
		return exit.BadInputf("--output is %q; choose text or json", f.output)
	}
	if err := refuseEmpty(cmd, "kubeconfig", "context", "namespace", "bridge-namespace", "server",
		"worker-context", "min-ready"); err != nil {
		return err
	}
	if f.options.Argo, err = f.argoServer(); err != nil {
		return err
	}
	if f.options.Workloads, err = f.workloads.choose(cmd); err != nil {
		return err
	}
	if f.options.MinReady, err = parseMinReady(f.minReady); err != nil {
		return err
	}
	if f.options.Kube, err = f.cluster(f.kubeContext); err != nil {
		return err
	}
	if f.workerContext != "" {
		if f.options.WorkerKube, err = f.cluster(f.workerContext); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(cmd.Context(), f.timeout)
	defer cancel()
	diagnosis, err := verify.Run(ctx, f.options)
	if err != nil {
		return err
	}
	if f.output == "json" {
		encoder := json.NewEncoder(cmd.OutOrStdout())
		encoder.SetIndent("", "  ")
		err = encoder.Encode(diagnosis)
	} else {
		err = diagnosis.WriteText(cmd.OutOrStdout())
	}
	return cmp.Or(err, diagnosis.Verdict())
}

func parseMinReady(terms []string) (map[string]int, error) {
	least := map[string]int{}
	for _, term := range terms {
		role, number, hasRole := strings.Cut(term, "=")
		if !hasRole {
			role, number = "", term
		}
		count, err := strconv.Atoi(number)
		if err != nil || count < 1 {
			return nil, exit.BadInputf("--min-ready is %q; give COUNT or ROLE=COUNT, with a count of 1 or more", term)
		}
		least[role] = count
	}
	return least, nil
}

// argoServer takes flags, then ARGOCD_OPTS, then the two variables. It leaves out the
// argocd CLI's own config file, which Argo's client rewrites when it renews a token.
func (f verifyFlags) argoServer() (*apiclient.ClientOptions, error) {
	argo := f.argo
	argo.ServerAddr = cmp.Or(argo.ServerAddr, argoflags.GetFlag("server", os.Getenv(apiclient.EnvArgoCDServer)))
	argo.AuthToken = cmp.Or(argo.AuthToken, argoflags.GetFlag("auth-token", os.Getenv(apiclient.EnvArgoCDAuthToken)))
	switch {
	case argo.ServerAddr == "" && f.argo.AuthToken != "":
		return nil, exit.BadInputf("--auth-token needs --server or %s", apiclient.EnvArgoCDServer)
	case argo.ServerAddr == "":
		return nil, nil
	case strings.ContainsAny(argo.ServerAddr, "/@"):
		return nil, exit.BadInputf(
			"the Argo CD server must be HOST[:PORT], not a URL; see --plaintext and --grpc-web-root-path")
	}
	return &argo, nil
}

func (f verifyFlags) cluster(kubeContext string) (*rest.Config, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = f.kubeconfig
	rules.MigrationRules = nil // they copy files
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules,
		&clientcmd.ConfigOverrides{CurrentContext: kubeContext}).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("no cluster: found no kubeconfig with a current context; see --kubeconfig and --context")
	}
	if err != nil {
		return nil, fmt.Errorf("no cluster: %w", err)
	}
	return config, nil
}
