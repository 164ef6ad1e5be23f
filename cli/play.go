package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/harness/tournament"
	"github.com/tourney/tourney/internal/document"
)

func newPlayCommand(a *app) *cobra.Command {
	var (
		games   gameFlags
		opts    harness.Options
		trace   bool
		against string
	)
	cmd := &cobra.Command{
		Use:   "play SECRET",
		Short: "Show one game, move by move",
		Long: `Play shows one entrant's game against a secret of the list: each probe, its
feedback, and the candidates that are left. The player is entropy unless you
name another. The exit status is 1 if the entrant fails, or if the Game class
of a C++ folder fails its check.`,
		Example: `  tourney play apocalypse
  tourney play abstract --player greedy --win prefix
  tourney play abstract --player greedy --against entropy
  tourney play crane --feedback wordle --hard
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
			config, entrant, err := games.loadOne(a, cmd)
			if err != nil {
				return err
			}
			c := commentary{app: a, rules: config.Rules, colour: showsColour(a.stdout)}
			if cmd.Flags().Changed("against") {
				if err := c.follow(cmd.Context(), against, config, opts, args[0]); err != nil {
					return err
				}
			}
			spectator := tournament.Spectator{OnMove: c.move}
			if trace {
				if flag := games.nominations[0].flag; flag != "exec" && flag != "cpp" {
					a.notef("--trace shows the conversation with --exec or --cpp, and --%s has none", flag)
				}
				spectator.Trace = a.stderr
			}
			result, err := tournament.Play(cmd.Context(), config, opts, entrant, args[0], spectator)
			if err != nil {
				return err
			}
			return c.end(result)
		},
	}
	cmd.Flags().SortFlags = false
	games.register(a, cmd)
	addLimitFlags(cmd, &opts)
	addSandboxFlags(cmd, &opts)
	addAgainstFlag(a, cmd, &against, "show beside each move what the built-in player `SPEC` would probe there")
	cmd.Flags().BoolVar(&trace, "trace", false, "show the conversation with a program, and its standard error")
	return cmd
}

// A commentary prints a game while it is played, so that a player that hangs
// or crashes leaves its moves behind.
type commentary struct {
	*app
	rules  game.Rules
	colour bool
	moves  int
	err    error // of the first write that failed, or of the reference

	// Under --against, instead returns the reference's probe for each move in turn.
	instead       func(probe string) (string, error)
	referenceName string
}

const moveFormat = "%3v  %s  %s  %8v  %s\n"

// follow lets the player that --against names follow the game.
func (c *commentary) follow(ctx context.Context, against string, config tournament.Config, opts harness.Options,
	secret string) error {
	reference, err := newReference(ctx, c.app, against, playerConfig(c.app, config, opts))
	if err != nil {
		return err
	}
	onlooker, err := reference.Follow(ctx, config.Rules.Fold(secret))
	c.instead = func(probe string) (string, error) { return onlooker.Instead(ctx, probe) }
	c.referenceName = reference.Name
	return err
}

// probeColumns returns the entrant's column, and under --against the reference's.
// If there are marks, the entrant's probe is drawn as tiles.
func (c *commentary) probeColumns(entrant, marks, reference string) string {
	width, beside := 21, ""
	if c.instead != nil {
		width, beside = 15, fmt.Sprintf("  %-15s", document.Safe(reference))
	}
	if marks != "" {
		return tiles(entrant, marks, width) + beside
	}
	return fmt.Sprintf("%-*s", width, document.Safe(entrant)) + beside
}

// feedbackColumns returns the header of the feedback, and a move's, at one width.
func (c *commentary) feedbackColumns(m tournament.Move) (header, cells string) {
	if c.rules.Counts() {
		return "bulls  cows", fmt.Sprintf("%5d  %4d", m.Feedback.Bulls, m.Feedback.Cows)
	}
	header, cells = c.rules.Kind().Name(), document.Safe(c.rules.Kind().Format(m.Reply))
	if t := c.rules.Traits(); t.Marked {
		header = t.ReplyName
	}
	width := max(len(header), document.TextWidth(cells))
	return fmt.Sprintf("%-*s", width, header), fmt.Sprintf("%-*s", width, cells)
}

func (c *commentary) printf(format string, args ...any) {
	_, err := fmt.Fprintf(c.stdout, format, args...)
	c.err = cmp.Or(c.err, err)
}

func (c *commentary) move(m tournament.Move) {
	header, feedback := c.feedbackColumns(m)
	if c.moves++; c.moves == 1 {
		c.printf(moveFormat, "#", c.probeColumns("probe", "", c.referenceName), header, "time", "candidates left")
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
	var marks, better string
	if c.colour && c.rules.Traits().Marked {
		marks = c.rules.Kind().Format(m.Reply)
	}
	if c.instead != nil && c.err == nil {
		better, c.err = c.instead(m.Probe)
	}
	c.printf(moveFormat, c.moves, c.probeColumns(m.Probe, marks, better), feedback, took, left)
}

// end prints how the game ended, and returns the command's exit status.
func (c *commentary) end(result *record.Entrant) error {
	for _, note := range result.Notes {
		c.tell(result.Name + ": " + note)
	}
	check := result.Tournament.GameClass
	gameFails := check != nil && check.Verdict != record.OK
	if gameFails {
		c.notef("%s: the Game class: %s: %s", document.Safe(result.Name), check.Verdict, document.Safe(check.Reason))
		if check.Detail != "" {
			fmt.Fprintln(c.stderr, document.SafeLines(check.Detail))
		}
	}
	f := result.Failure
	if f == nil {
		c.printf("The Player probed %d times!\n", c.moves)
		if gameFails {
			return errorOr(c.err, answerIsNo)
		}
		return c.err
	}
	c.printf("%s: %s\n", f.Verdict, document.Safe(f.Reason))
	if f.Detail != "" {
		c.printf("%s\n", document.SafeLines(strings.TrimRight(f.Detail, "\n")))
	}
	return errorOr(c.err, answerIsNo)
}
