package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/ownership"
)

func newClean() *cobra.Command {
	return &cobra.Command{
		Use:   "clean",
		Short: "Remove kept clusters and the leftovers of killed runs",
		Long: `Remove kept clusters and the leftovers of killed runs.

The cluster of a run in progress stays, and so does everything that argohealth did not create. Cached images stay too.`,
		Example: `  argohealth run --keep --profile core
  argohealth clean`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			root, err := cache.Root()
			if err != nil {
				return err
			}
			removed, err := ownership.RemoveUnused(cmd.Context(), root)
			for _, name := range removed {
				fmt.Fprintln(cmd.OutOrStdout(), "removed", name)
			}
			if len(removed) == 0 && err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), "no cluster to remove")
			}
			return errors.Join(err, cache.RemoveAbandoned(root))
		},
	}
}
