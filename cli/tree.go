package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tourney/tourney/explain/page"
)

func newTreeCommand(a *app) *cobra.Command {
	var (
		flags  treeFlags
		depth  int
		format = page.Text
	)
	cmd := &cobra.Command{
		Use:   "tree",
		Short: "Show a strategy's decision tree, as text or as a page to click through",
		Long: `Tree plays one entrant against every secret, and shows its decision tree: for
each feedback, the candidates that are left, the mean and the longest of their
games, and the next probe. The HTML is one file that works offline.

The player is entropy unless you name another. The exit status is 1 if the
entrant fails.`,
		Example: `  tourney tree --format html > tree.html
  tourney tree --codes 4x6 --player minimax --depth 1
  tourney tree --codes 3x3 --player optimal --format dot | dot -Tsvg > tree.svg`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if depth < 0 {
				return fmt.Errorf("--depth must be a number of probes, or 0 for all, not %d", depth)
			}
			config, entrant, err := flags.load(a, cmd)
			if err != nil {
				return err
			}
			subject, status, err := playForTree(cmd.Context(), a, config, flags.opts, entrant)
			if err != nil {
				return err
			}
			return errorOr(page.WriteTree(a.stdout, subject, depth, format), status)
		},
	}
	flags.register(a, cmd)
	cmd.Flags().IntVar(&depth, "depth", 0, "show the classes of only the first `N` probes; 0 for all")
	addChoiceFlag(cmd, &format, "format", "print the tree in this `FORMAT`",
		[]page.Format{page.Text, page.JSON, page.DOT, page.HTML})
	return cmd
}
