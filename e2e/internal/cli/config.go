package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/configfile"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/operate/merge"
)

type configFlags struct {
	options                      argocm.Options
	format, healthLua, mergeInto string
	write                        bool
	workloads                    workloadFlags
}

func newConfig() *cobra.Command {
	var flags configFlags
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Print the Argo CD configuration, or merge it into your own",
		Long: `Print the settings of argocd-cm that install the Pod check.

The plain output replaces any Pod check that Argo CD already has. --merge keeps it:
workers get our rules, and every other Pod still gets the existing check's answer.`,
		Example: `  kubectl -n argocd get configmap argocd-cm -o yaml |
    argohealth config --merge - | kubectl replace -f -
  argohealth config --merge values.yaml --write
  argohealth config --format values --with ingress
  argohealth config --workload bridge --workload kuberay`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.run(cmd) },
	}
	f := cmd.Flags()
	f.StringVar(&flags.format, "format", "patch", "patch for kubectl, or values for the Argo CD Helm chart")
	f.StringVar(&flags.mergeInto, "merge", "",
		"print this configuration `file`, in any shape that lint reads, with the settings merged in; - is stdin")
	f.BoolVar(&flags.write, "write", false, "replace the file of --merge instead of printing it")
	f.StringVar(&flags.healthLua, "health-lua", "", "install the Pod check in this `file` instead of the shipped one")
	f.StringSliceVar(&flags.options.With, "with", nil,
		"add the opt-in check with this `name`: "+strings.Join(argocm.OptInNames(), ", "))
	flags.workloads.addTo(cmd)
	cmd.MarkFlagsMutuallyExclusive("format", "merge")
	complete(cmd, "format", "patch", "values")
	complete(cmd, "with", argocm.OptInNames()...)
	return cmd
}

func (f configFlags) run(cmd *cobra.Command) (err error) {
	// Without the flags, the workloads are those that the check has already.
	if f.workloads.given(cmd) {
		if f.options.Workloads, err = f.workloads.choose(cmd); err != nil {
			return err
		}
	}
	if f.write && (f.mergeInto == "" || f.mergeInto == "-") {
		return exit.BadInputf("--write needs a file to replace: add --merge FILE")
	}
	// An empty path, as from an unset variable, must not fall back to the default.
	if cmd.Flags().Changed("health-lua") {
		script, err := input.ReadScript(f.healthLua)
		if err != nil {
			return err
		}
		f.options.HealthLua = script
	}
	if cmd.Flags().Changed("merge") {
		return f.merge(cmd)
	}
	render, known := map[string]func(argocm.Options) ([]byte, error){
		"patch": argocm.Patch, "values": merge.Values,
	}[f.format]
	if !known {
		return exit.BadInputf("--format is %q; choose patch or values", f.format)
	}
	content, err := render(f.options)
	if err != nil {
		return err
	}
	_, err = cmd.OutOrStdout().Write(content)
	return err
}

func (f configFlags) merge(cmd *cobra.Command) error {
	result, err := f.merged(cmd)
	if err != nil {
		return err
	}
	stdout, stderr := cmd.OutOrStdout(), cmd.ErrOrStderr()
	for _, notice := range result.Notices {
		fmt.Fprintln(stderr, "notice:", sanitize.Line(notice))
	}
	printErrors(stderr, result.Errors)
	for _, file := range result.Files {
		switch name := sanitize.Line(file.Path); {
		case !f.write && len(result.Files) > 1:
			_, err = fmt.Fprintf(stdout, "==> %s <==\n%s\n", name, file.Content)
		case !f.write:
			_, err = stdout.Write(file.Content)
		case file.Changed():
			fmt.Fprintf(stderr, "Wrote %s. Once it is applied, refresh the Applications: "+
				"Argo keeps their old health until then.\n", name)
		case len(result.Files) == 1:
			fmt.Fprintf(stderr, "%s is up to date.\n", name)
		}
	}
	return err
}

func (f configFlags) merged(cmd *cobra.Command) (merge.Result, error) {
	name := configfile.FileOf(f.mergeInto)
	if f.write {
		return merge.Write(cmd.Context(), name, f.options)
	}
	read := input.ReadBytes
	if name == "-" {
		name, read = "stdin", func(name string) ([]byte, error) { return input.ReadAll(name, cmd.InOrStdin()) }
	}
	content, err := read(name)
	if err != nil {
		return merge.Result{}, err
	}
	return merge.File(cmd.Context(), name, content, f.options)
}
