package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/finding"
	"argohealth/e2e/internal/offline/lint"
	"argohealth/e2e/internal/release/annotate"
)

func newLint() *cobra.Command {
	var output outputFlag
	var strict bool
	cmd := &cobra.Command{
		Use:   "lint PATH...",
		Short: "Find what is wrong with every health check in your files, with no fixtures",
		Long: `Find what is wrong with the health checks in files and folders: keys that never match, entries that
break Argo CD, and scripts that crash or mislead. Each finding about a script has its line, and an
object on which eval shows it.

A path is a ConfigMap or a patch, Helm values, an Application, a HelmRelease, an ArgoCD resource, a
Kustomization, a Lua file, or a folder with any of these. CRDs among the files make the findings exact.`,
		Example: `  argohealth lint .
  argohealth lint values.yaml crds/
  argohealth lint -o github --strict resource_customizations/`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			result, err := lint.Paths(cmd.Context(), paths)
			if err != nil {
				return err
			}
			failures := result.Findings.Failures(strict)
			unread := result.Findings.Of(finding.Unreadable, finding.Template, finding.Unread)
			// Without a script there is nothing that a pass would be about.
			if result.Scripts > 0 {
				unread = unread.Errors()
			}
			if err := annotate.Write(cmd.OutOrStdout(), string(output), annotate.Report{
				Findings: result.Findings, Passed: len(failures)+len(unread) == 0, Summary: result.Summary(),
				Unreached: result.Unreached, Strict: strict,
			}); err != nil {
				return err
			}
			switch {
			case len(unread) > 0:
				return exit.BadInputf("%s", unread[0])
			case len(failures) > 0:
				return exit.NotConformantf("found %s", result.Findings.Count())
			}
			return nil
		},
	}
	output.addTo(cmd)
	cmd.Flags().BoolVar(&strict, "strict", false, "fail on advice too")
	return cmd
}

// outputFlag is the format in which findings are printed.
type outputFlag string

func (f *outputFlag) addTo(cmd *cobra.Command) {
	*f = outputFlag(annotate.Formats[0])
	cmd.Flags().VarP(f, "output", "o", strings.Join(annotate.Formats, ", "))
	complete(cmd, "output", annotate.Formats...)
}

func (f *outputFlag) String() string { return string(*f) }
func (f *outputFlag) Type() string   { return "format" }

func (f *outputFlag) Set(value string) error {
	if !slices.Contains(annotate.Formats, value) {
		return fmt.Errorf("choose from %s", strings.Join(annotate.Formats, ", "))
	}
	*f = outputFlag(value)
	return nil
}
