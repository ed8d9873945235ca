package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/argoinstall"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/operate/upgrade"
)

type diffFlags struct {
	from, to, output string
	clock            time.Time
	configuration    checkFlags
}

func newDiff() *cobra.Command {
	var flags diffFlags
	cmd := &cobra.Command{
		Use:   "diff --from VERSION --to VERSION [FILE...]",
		Short: "Say what an upgrade of Argo CD changes in the health of resources",
		Long: `Say what an upgrade of Argo CD changes in the health of resources.

With files, it lists each object whose status or message changes, and why. Files are YAML or JSON
as kubectl writes them, and - is standard input. The exit code is 1 if a status changes, and
otherwise 3 if the answer for any object is not known.

Without files, it lists the checks that are new or changed, and the overrides that hide one.

Without --argocd-cm, Argo CD has no overrides. A release's scripts are downloaded once.`,
		Example: `  argohealth diff --from v3.5.2 --to v3.6.7 --argocd-cm argocd-cm.yaml
  kubectl get jobs,hpa,certificates -A -o json | argohealth diff --from v3.5.2 --to v3.6.7 -`,
		RunE: func(cmd *cobra.Command, files []string) error {
			write, known := map[string]func(upgrade.Report, io.Writer) error{
				"text": upgrade.Report.WriteText, "json": writeDiffJSON,
			}[flags.output]
			if !known {
				return exit.BadInputf("--output is text or json, not %q", flags.output)
			}
			report, err := flags.report(cmd, files)
			if err != nil {
				return err
			}
			return cmp.Or(write(report, cmd.OutOrStdout()), report.Verdict())
		},
	}
	cmd.Flags().StringVar(&flags.from, "from", "", "the `version` of Argo CD that runs now, as in v3.5.2")
	cmd.Flags().StringVar(&flags.to, "to", "", "the `version` to move to")
	for _, name := range []string{"from", "to"} {
		cobra.CheckErr(cmd.MarkFlagRequired(name))
		completeLazily(cmd, name, listedVersions)
	}
	flags.configuration.addTo(cmd)
	cmd.Flag("health-lua").Usage = "a Pod check in this `file`, run with open libraries"
	cmd.Flag("workload").Usage = "use the shipped Pod check, for this workload's `name` or file; repeat for more"
	cmd.Flags().StringVarP(&flags.output, "output", "o", "text", "text or json")
	complete(cmd, "output", "text", "json")
	cmd.Flags().TimeVar(&flags.clock, "at", time.Time{}, []string{time.RFC3339},
		"the `time` that checks take for the present, as in 2027-01-02T15:04:05Z")
	return cmd
}

func (f *diffFlags) report(cmd *cobra.Command, files []string) (upgrade.Report, error) {
	f.from, f.to = argoversion.Tag(f.from), argoversion.Tag(f.to)
	if err := cmp.Or(refuseVersion("from", f.from), refuseVersion("to", f.to)); err != nil {
		return upgrade.Report{}, err
	}
	if f.from == f.to {
		return upgrade.Report{}, exit.BadInputf("--from and --to are both %s", f.from)
	}
	overrides, configuration, err := f.overrides(cmd)
	if err != nil {
		return upgrade.Report{}, err
	}
	from, err := fetchRelease(cmd, f.from)
	if err != nil {
		return upgrade.Report{}, err
	}
	to, err := fetchRelease(cmd, f.to)
	if err != nil {
		return upgrade.Report{}, err
	}
	move, err := upgrade.New(from, to, overrides, cmp.Or(f.clock, time.Now()))
	if err != nil {
		return upgrade.Report{}, err
	}
	if len(files) == 0 {
		return move.ReportOverview(configuration), nil
	}
	var objects []upgrade.Object
	for _, file := range files {
		compared, err := diffFile(cmd, move, file)
		if err != nil {
			return upgrade.Report{}, err
		}
		objects = append(objects, compared...)
	}
	return move.ReportObjects(configuration, objects), nil
}

func refuseVersion(flag, version string) error {
	if err := argoversion.Check(version); err != nil {
		return fmt.Errorf("--%s: %w", flag, err)
	}
	return nil
}

// overrides returns the configuration, or nil, and its name. Unlike eval it does not assume the shipped check, which
// would hide what changes for the Pods of a team that does not run it.
func (f *diffFlags) overrides(cmd *cobra.Command) (*evaluate.Evaluator, string, error) {
	if !slices.ContainsFunc([]string{"argocd-cm", "health-lua", "workload", "worker-label"}, cmd.Flags().Changed) {
		return nil, "no overrides", nil
	}
	return f.configuration.evaluator(cmd)
}

func fetchRelease(cmd *cobra.Command, version string) (upgrade.Release, error) {
	if version == argoversion.Linked {
		return upgrade.Release{Version: version, Scripts: evaluate.BundledFiles}, nil
	}
	root, err := cache.Root()
	if err != nil {
		return upgrade.Release{}, err
	}
	store, err := cache.Open(root, progress.New(cmd.ErrOrStderr()))
	if err != nil {
		return upgrade.Release{}, err
	}
	scripts, err := argoinstall.HealthScripts(cmd.Context(), store, version)
	return upgrade.Release{Version: version, Scripts: scripts}, err
}

func diffFile(cmd *cobra.Command, move *upgrade.Upgrade, path string) ([]upgrade.Object, error) {
	if path == "-" {
		return move.Stream(cmd.Context(), "standard input", cmd.InOrStdin())
	}
	file, err := input.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return move.Stream(cmd.Context(), path, file)
}

func writeDiffJSON(report upgrade.Report, w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(report)
}
