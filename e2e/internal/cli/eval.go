package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"github.com/spf13/cobra"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/sanitize"
)

func newEval() *cobra.Command {
	var flags checkFlags
	var output string
	var clock time.Time
	cmd := &cobra.Command{
		Use:   "eval FILE...",
		Short: "Say what health Argo CD would report for objects, and what decided it",
		Long: `Say what health Argo CD would report for each object, and what decided it: the deletion
shortcut, an override, a script bundled with Argo, or a built-in check.

Files are YAML or JSON as kubectl writes them, and - is standard input. The exit code is 1 only
if a check fails to give a health; a Degraded object is an answer like any other.`,
		Example: `  kubectl -n bridge get pods -o json | argohealth eval -
  argohealth eval --argocd-cm argocd-cm.yaml -o json objects.yaml`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			write, known := map[string]func(io.Writer, []evaluate.Judged) error{
				"text": func(w io.Writer, all []evaluate.Judged) error {
					return writeEvalTable(w, all, flags.source != nil)
				},
				"json": writeEvalJSON,
			}[output]
			if !known {
				return exit.BadInputf("--output is text or json, not %q", output)
			}
			evaluator, _, err := flags.evaluator(cmd)
			if err != nil {
				return err
			}
			evaluator = evaluator.At(clock)
			var objects []evaluate.Judged
			for _, file := range files {
				judged, err := evalFile(cmd, evaluator, file)
				if err != nil {
					return err
				}
				objects = append(objects, judged...)
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			if err := cmp.Or(write(out, objects), out.Flush()); err != nil {
				return err
			}
			if flags.healthLua != "" && !slices.ContainsFunc(objects,
				func(o evaluate.Judged) bool { return o.Key != "" }) {
				fmt.Fprintf(cmd.ErrOrStderr(), "notice: %s applied to no object: --health-lua is a check for Pods. "+
					"Give the check of another kind with --argocd-cm.\n", sanitize.Line(flags.healthLua))
			}
			for _, object := range objects {
				if object.Problem != "" {
					return exit.NotConformantf("%s %q: %s",
						sanitize.Line(object.Kind), object.Name, sanitize.Line(object.Problem))
				}
			}
			return nil
		},
	}
	flags.addTo(cmd)
	cmd.Flags().StringVarP(&output, "output", "o", "text", "text or json")
	cmd.Flags().TimeVar(&clock, "at", time.Time{}, []string{time.RFC3339},
		"the `time` that scripts take for the present, as in 2027-01-02T15:04:05Z")
	complete(cmd, "output", "text", "json")
	return cmd
}

func evalFile(cmd *cobra.Command, evaluator *evaluate.Evaluator, path string) ([]evaluate.Judged, error) {
	if path == "-" {
		return evaluator.Stream(cmd.Context(), "standard input", cmd.InOrStdin())
	}
	file, err := input.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return evaluator.Stream(cmd.Context(), path, file)
}

func writeEvalTable(w io.Writer, objects []evaluate.Judged, withKeys bool) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	headings := []string{"KIND", "NAMESPACE", "NAME", "STATUS", "DECIDED BY", "MESSAGE"}
	if withKeys {
		headings = append(headings, "KEY")
	}
	fmt.Fprintln(table, strings.Join(headings, "\t"))
	for _, o := range objects {
		cells := []string{o.Kind, o.Namespace, o.Name, string(o.Status), string(o.DecidedBy), o.Message, o.Key}
		cells = cells[:len(headings)]
		for i, cell := range cells {
			cells[i] = cmp.Or(sanitize.Line(strings.TrimSpace(cell)), "-")
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}

type evalRow struct {
	Kind      string                  `json:"kind"`
	Namespace string                  `json:"namespace"`
	Name      string                  `json:"name"`
	Status    health.HealthStatusCode `json:"status"`
	Message   string                  `json:"message"`
	DecidedBy evaluate.Decider        `json:"decidedBy"`
	Key       string                  `json:"key,omitempty"`
}

func writeEvalJSON(w io.Writer, objects []evaluate.Judged) error {
	rows := make([]evalRow, len(objects))
	for i, o := range objects {
		rows[i] = evalRow{o.Kind, o.Namespace, o.Name, o.Status, o.Message, o.DecidedBy, o.Key}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(rows)
}
