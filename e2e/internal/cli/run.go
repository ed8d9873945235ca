package cli

import (
	"github.com/spf13/cobra"

	"argohealth/e2e/internal/infra/images"
	"argohealth/e2e/internal/live/suite"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/workload"
)

func newRun() *cobra.Command {
	options := suite.Options{Version: Version}
	var workloads workloadFlags
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Run the live suite on a kind cluster with a real Argo CD",
		Long: `Boot kind, install Argo CD with the check under test, deploy the workload, drive real
workers through their life, and compare Argo's resource tree with each scenario.

Without --chart or --manifests, the workload is a stand-in that imitates the vendor's published behaviour.
No cluster or kubeconfig of yours is read or changed.`,
		Example: `  argohealth run --profile core
  argohealth run --health-lua team-check.lua --argo-version v3.6.7
  argohealth run --argocd-cm values.yaml --scenarios queue.yaml
  argohealth run --keep --focus 'hook'
  argohealth run --profile core --chart ./chart --load-image example.com/bridge:dev
  argohealth run --profile core --chart oci://registry-1.docker.io/britive/bridge-chart \
    --values values.yaml --secret secret.yaml`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := refuseEmpty(cmd, "health-lua", "argocd-cm", "argo-version", "scenarios", "images", "chart",
				"chart-version",
				"values", "secret", "manifests", "load-image", "workload"); err != nil {
				return err
			}
			options.Workloads, options.WorkerLabels = workloads.references, workloads.labels
			options.Stdout, options.Stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
			return suite.Run(cmd.Context(), options, suite.Standalone)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.ArgoVersion, "argo-version", suite.DefaultArgoVersion, "Argo CD release to install")
	flags.StringVar(&options.ArgoNamespace, "argo-namespace", suite.DefaultArgoNamespace,
		"namespace to install Argo CD in")
	flags.StringVar(&options.HealthLua, "health-lua", "",
		"`file` with the Pod check to judge (default: the shipped check)")
	addConfigurationFlag(cmd, &options.ArgocdCM)
	flags.StringVar(&options.Profile, "profile", scenario.Full, "core or full")
	flags.StringVar(&options.Focus, "focus", "", "run only the scenarios whose names match this `regexp`")
	flags.StringVar(&options.Scenarios, "scenarios", "",
		"a scenario `file`, or a folder of them, to run instead of the shipped ones")
	flags.StringVar(&options.Images, "images", "", "published or source (default: by the container engine found)")
	flags.StringVar(&options.RegistryMirror, "registry-mirror", "", "`registry` to pull the published images from")
	flags.StringVar(&options.NodeMemory, "node-memory", "",
		"limit the node to this `amount` of memory, such as 2Gi (default: all that the engine has)")
	workloads.addTo(cmd)
	install := &options.Install
	flags.StringVar(&install.Chart, "chart", "",
		"the first workload's `chart`: a folder, a .tgz file or an oci:// address (default: the stand-in)")
	flags.StringVar(&install.ChartVersion, "chart-version", "",
		"`version` of that chart (default for an address: "+testbed.StandInVersion+")")
	flags.StringVar(&install.Values, "values", "", "`file` with Helm values for that chart")
	flags.StringSliceVar(&install.Manifests, "manifests", nil,
		"`file` or folder of plain manifests, in place of a chart")
	flags.StringVar(&install.Secret, "secret", "", "`file` with Secrets to create before the chart or the manifests")
	flags.StringSliceVar(&options.LoadImages, "load-image", nil,
		"an `image` for the node: its name in your Docker or Podman, or a file from docker save; repeat for more")
	addStrictFlag(cmd, &options.Strict)
	flags.BoolVar(&options.Keep, "keep", false, "keep the cluster, and reuse a kept one that matches")
	flags.StringVar(&options.Out, "out", suite.DefaultOut, "`folder` for the reports")
	flags.StringVar(&options.Record, "record", "", "`folder` to write the Pods to that the offline suite replays")
	complete(cmd, "profile", scenario.Core, scenario.Full)
	complete(cmd, "images", images.Published, images.Source)
	completeLazily(cmd, "argo-version", listedVersions)
	completeLazily(cmd, "focus", func() ([]string, error) {
		return scenarioNames(scenario.Full, workload.Defaults())
	})
	for _, folder := range []string{"out", "record"} {
		cobra.CheckErr(cmd.MarkFlagDirname(folder))
	}
	return cmd
}
