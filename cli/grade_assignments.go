package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tourney/tourney/grade/exam"
	"github.com/tourney/tourney/grade/rubric"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/tournament"
	"github.com/tourney/tourney/solvers"
)

func (a *app) gradeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "grade",
		Short: "Turn a download of students' C++ into points and feedback",
		// Without a RunE, cobra takes a mistyped command for a wish for help.
		RunE: func(*cobra.Command, []string) error {
			return errors.New("grade needs the assignment first: player or crossword (see tourney grade --help)")
		},
	}
	cmd.AddCommand(a.gradePlayerCommand(), a.gradeCrosswordCommand())
	return cmd
}

const gradeHelp = `

SUBMISSIONS is a folder or a zip, as Gradescope, Submitty or Canvas gives it, or
with a folder or a zip for each student. It is never changed, and programs run in
a sandbox where the system has one, unless you give --sandbox=false. Grading again
into the same --out plays only what is new, so another rubric takes no time. The
exit status is 0 when everyone is graded, whatever the grades.`

func (a *app) gradePlayerCommand() *cobra.Command {
	var (
		f      gradeFlags
		words  wordFlags
		player exam.Player
	)
	cmd := &cobra.Command{
		Use:   "player SUBMISSIONS",
		Short: "Grade the Bulls and Cows assignment's Player and Game classes",
		Long: `Grade player plays each student's Player by the assignment's own rules, --win
prefix and --verbatim. It checks the Game class and the rules on the source, and
looks for undefined behaviour. The limit of 100,000 buckets is not checked.` + gradeHelp,
		Example: `  tourney grade player submissions.zip --words wordlist.txt --out graded
  tourney grade player --words wordlist.txt --print-rubric > rubric.toml
  tourney grade player submission --one --sample 1000 --format gradescope`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if player.Setups < 2 || player.Setups > 100 {
				return fmt.Errorf("--setups must be from 2 to 100, not %d", player.Setups)
			}
			config := tournament.Config{Source: words.source(), Rules: exam.PlayerRules(), Games: f.out != ""}
			config.Replay = append(a.command("play"), words.args()...)
			if config.Kernel, err = solvers.Kernel("auto"); err != nil {
				return err
			}
			if config.Words, err = words.load(a, config.Rules); err != nil {
				return err
			}
			player.Config = config
			return a.grade(cmd.Context(), &f, course{&player, record.KindTournament, words.path, func(ctx context.Context, b *exam.Book) (string, error) {
				if err := player.Measure(ctx, b); err != nil {
					return "", err
				}
				return rubric.ForPlayer(b.Means.Entropy, b.Means.Greedy, config.Rules.MaxProbes), nil
			}}, args)
		},
	}
	cmd.Flags().SortFlags = false
	words.register(cmd)
	f.register(cmd, "secrets")
	cmd.Flags().IntVar(&player.Setups, "setups", 5, "grade a player that uses chance on the mean of `N` set-ups")
	return cmd
}

func (a *app) gradeCrosswordCommand() *cobra.Command {
	var (
		f     gradeFlags
		bench benchFlags
	)
	cmd := &cobra.Command{
		Use:   "crossword SUBMISSIONS",
		Short: "Grade the crossword homework's checker",
		Long: `Grade crossword has each student's program check and draw 25 puzzles made from
the dictionary, and small ones made for each clause of the homework. It tries bad
arguments and files, and looks for undefined behaviour.` + gradeHelp,
		Example: `  tourney grade crossword submissions.zip --dict words.txt --out graded
  tourney grade crossword --print-rubric > rubric.toml
  tourney grade crossword submission --one --format submitty`,
		RunE: func(cmd *cobra.Command, args []string) error {
			// The puzzles and the replay commands are those of "crossword bench".
			bench.shared.cmd, bench.shared.opts = cmd, f.opts
			loaded, err := a.loadBench(&bench, nil)
			if err != nil {
				return err
			}
			return a.grade(cmd.Context(), &f, course{&exam.Crossword{Bench: loaded}, record.KindCrossword, bench.dict, func(context.Context, *exam.Book) (string, error) {
				return rubric.ForCrossword(), nil
			}}, args)
		},
	}
	cmd.Flags().SortFlags = false
	bench.addDictionaryFlags(cmd)
	f.register(cmd, "puzzles")
	return cmd
}
