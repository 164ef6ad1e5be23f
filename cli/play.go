package cli

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/tournament"
	"github.com/tourney/tourney/internal/table"
)

func (a *app) playCommand() *cobra.Command {
	var (
		games gameFlags
		opts  harness.Options
		trace bool
	)
	cmd := &cobra.Command{
		Use:   "play SECRET",
		Short: "Show one game, move by move",
		Long: `Play shows one entrant's game against a secret of the list: each probe, its
feedback, and the candidates that are left. The player is entropy unless you
name another. The exit status is 1 if the entrant fails.`,
		Example: `  tourney play apocalypse
  tourney play abstract --player greedy --win prefix
  tourney play cat --exec 'mine=python3 player.py' --trace`,
		ValidArgsFunction: cobra.NoFileCompletions,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("play takes one secret, as in \"tourney play apocalypse\", but got %d", len(args))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := opts.Validate(); err != nil {
				return err
			}
			if len(games.entries) == 0 {
				games.entries = []entry{{"player", "entropy"}}
			}
			config, entrants, err := games.load(a)
			if err != nil {
				return err
			}
			if len(entrants) > 1 {
				return fmt.Errorf("play takes one entrant, but got %d; \"tourney run\" compares several", len(entrants))
			}
			c := commentary{app: a}
			spectator := tournament.Spectator{OnMove: c.move}
			if trace {
				if flag := games.entries[0].flag; flag != "exec" && flag != "cpp" {
					a.notef("--trace shows the conversation with --exec or --cpp, and --%s has none", flag)
				}
				spectator.Trace = a.stderr
			}
			result, err := tournament.Play(cmd.Context(), config, opts, entrants[0], args[0], spectator)
			if err != nil {
				return err
			}
			return c.end(result)
		},
	}
	cmd.Flags().SortFlags = false
	games.register(a, cmd)
	addLimitFlags(cmd, &opts)
	cmd.Flags().BoolVar(&trace, "trace", false, "show the conversation with a program, and its standard error")
	return cmd
}

// A commentary prints a game while it is played, so that a player that hangs
// or crashes leaves its moves behind.
type commentary struct {
	*app
	moves int
	err   error // of the first write that failed
}

const moveFormat = "%3v  %-21s  %5v  %4v  %8v  %s\n"

func (c *commentary) printf(format string, args ...any) {
	_, err := fmt.Fprintf(c.stdout, format, args...)
	c.err = cmp.Or(c.err, err)
}

func (c *commentary) move(m tournament.Move) {
	if c.moves++; c.moves == 1 {
		c.printf(moveFormat, "#", "probe", "bulls", "cows", "time", "candidates left")
	}
	left := fmt.Sprint(len(m.Candidates))
	if words := strings.Join(m.Candidates[:min(len(m.Candidates), 20)], " "); len(words) <= 24 {
		left += ": " + words
	}
	if m.Won {
		left = "won"
	}
	took := fmt.Sprintf("%.2f ms", float64(m.Took)/float64(time.Millisecond))
	if m.Took >= 100*time.Millisecond {
		took = fmt.Sprintf("%.2f s", m.Took.Seconds())
	}
	c.printf(moveFormat, c.moves, table.Safe(m.Probe), m.Feedback.Bulls, m.Feedback.Cows, took, left)
}

// end prints how the game ended, and returns the command's exit status.
func (c *commentary) end(result *record.Entrant) error {
	for _, note := range result.Notes {
		c.notef("%s: %s", table.Safe(result.Name), table.Safe(note))
	}
	if check := result.Tournament.GameClass; check != nil && check.Verdict != record.OK {
		c.notef("%s: the Game class: %s: %s", table.Safe(result.Name), check.Verdict, table.Safe(check.Reason))
	}
	f := result.Failure
	if f == nil {
		c.printf("The Player probed %d times!\n", c.moves)
		return c.err
	}
	c.printf("%s: %s\n", f.Verdict, table.Safe(f.Reason))
	if f.Detail != "" {
		c.printf("%s\n", table.SafeLines(strings.TrimRight(f.Detail, "\n")))
	}
	return errorOr(c.err, answerIsNo)
}
