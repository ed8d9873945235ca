package cli

import (
	"errors"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/ownership"
)

func newClean() *cobra.Command {
	var all, dryRun bool
	cmd := &cobra.Command{
		Use:   "clean",
		Short: "Remove kept clusters, and show and free the cache",
		Long: `Remove kept clusters, the leftovers of killed runs, and the cached images that nothing needs any more.
Then say how much the cache still holds.

Whatever a run in progress uses stays, and so does everything that argohealth did not create.`,
		Example: `  argohealth clean
  argohealth clean --dry-run
  argohealth clean --all`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			root, err := cache.Root()
			if err != nil {
				return err
			}
			out := cmd.OutOrStdout()
			if dryRun {
				return showCache(out, root)
			}
			removed, err := ownership.RemoveUnused(cmd.Context(), root)
			for _, name := range removed {
				fmt.Fprintln(out, "removed", name)
			}
			if len(removed) == 0 && err == nil {
				fmt.Fprintln(out, "no cluster to remove")
			}
			return errors.Join(err, cache.RemoveAbandoned(root), freeCache(out, root, all))
		},
	}
	cmd.Flags().BoolVar(&all, "all", false,
		"also remove the images that the next run will have to pull or build again, and the logs of failed boots")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false,
		"remove nothing, and list each entry of the cache with its size and whether it is needed")
	return cmd
}

func showCache(out io.Writer, root string) error {
	entries, err := cache.Entries(root, ownership.Oldest(root))
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ENTRY\tSIZE\tLAST USED\tNEEDED")
	var total, unneeded cache.Size
	for _, entry := range entries {
		size, needed := entry.Size(), "yes"
		if total += size; !entry.Needed {
			unneeded, needed = unneeded+size, "no"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", entry.Key, size, entry.LastUsed.Format(time.DateOnly), needed)
	}
	fmt.Fprintf(table, "%s holds %s, of which %s is not needed; kept clusters: %d\n",
		root, total, unneeded, ownership.Kept(root))
	return table.Flush()
}

func freeCache(out io.Writer, root string, all bool) error {
	entries, err := cache.Entries(root, ownership.Oldest(root))
	if err != nil {
		return err
	}
	freed, stay, err := cache.Free(entries, all)
	if all {
		err = errors.Join(err, cache.RemoveLogs(root))
	}
	var left cache.Size
	for _, entry := range stay {
		left += entry.Size()
	}
	fmt.Fprintf(out, "freed %s; %s holds %s", freed, root, left)
	switch {
	case left == 0 || err != nil:
	case all:
		fmt.Fprint(out, ", which a run in progress may be using")
	default:
		fmt.Fprint(out, ", which `argohealth clean --all` frees")
	}
	fmt.Fprintln(out)
	return err
}
