package cli

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/solvers"
)

func newPlayersCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "players",
		Short: "List the players and their options",
		Long: `Players lists what --player can enter, and each option with its default.
A player is named NAME[:key=value,...], with an optional label in front.`,
		Example: `  tourney players
  tourney run --player entropy --player quick=entropy:pool=consistent`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			players, err := a.players()
			if err != nil {
				return err
			}
			width := 0
			for _, p := range players {
				width = max(width, len(p.Name))
			}
			var b bytes.Buffer
			for _, p := range players {
				writeHanging(&b, fmt.Sprintf("%-*s  ", width, p.Name), p.Summary)
				for _, o := range p.Options {
					writeHanging(&b, fmt.Sprintf("  %-*s  ", width, o.Name+"="+o.Default), o.Help)
				}
			}
			_, err = b.WriteTo(a.stdout)
			return err
		},
	}
}

// writeHanging writes text after a heading, wrapped to 80 columns.
func writeHanging(b *bytes.Buffer, heading, text string) {
	line := heading
	for i, word := range strings.Fields(text) {
		if i > 0 && len(line)+len(word) > 80 {
			b.WriteString(strings.TrimRight(line, " ") + "\n")
			line = strings.Repeat(" ", len(heading))
		}
		line += word + " "
	}
	b.WriteString(strings.TrimRight(line, " ") + "\n")
}

// players describes the built-in players, and then those passed to [Main].
func (a *app) players() ([]solvers.Strategy, error) {
	players := solvers.Strategies()
	for _, p := range a.extra {
		switch {
		case p.Name == "" || strings.ContainsAny(p.Name, ":=") || p.New == nil:
			return nil, fmt.Errorf("the player %q passed to cli.Main needs a constructor, and a name without : or =", p.Name)
		case slices.ContainsFunc(players, func(s solvers.Strategy) bool { return s.Name == p.Name }):
			return nil, fmt.Errorf("the player %q passed to cli.Main has the name of another", p.Name)
		}
		strategy, err := solvers.StrategyOf(p.Name, p.Summary, p.New)
		if err != nil {
			return nil, err
		}
		players = append(players, strategy)
	}
	return players, nil
}

// findPlayer returns the constructor that NAME[:key=value,...] stands for,
// and whether the player is built in.
func (a *app) findPlayer(spec string, rules game.Rules) (construct game.Constructor, builtIn bool, err error) {
	players, err := a.players()
	if err != nil {
		return nil, false, err
	}
	name, options, _ := strings.Cut(spec, ":")
	i := slices.IndexFunc(players, func(s solvers.Strategy) bool { return s.Name == name })
	if i < 0 {
		return nil, false, unknownPlayer(name, players)
	}
	construct, err = players[i].Constructor(options, rules)
	return construct, i < len(players)-len(a.extra), err
}

// checkOpeners refuses a first=WORD that the rules forbid. The player would too,
// but a slip in a flag is no verdict on it. It takes the nominations that
// findPlayer has accepted.
func checkOpeners(a *app, nominations []nomination, words *game.List, rules game.Rules) error {
	players, err := a.players()
	if err != nil {
		return err
	}
	// A user's own option may have the same name, and another meaning.
	ranking := players[slices.IndexFunc(players, func(s solvers.Strategy) bool { return s.Name == "entropy" })]
	first := ranking.Options[slices.IndexFunc(ranking.Options, func(o solvers.Option) bool { return o.Name == "first" })]
	for _, e := range nominations {
		_, spec := splitLabel(e.value)
		name, options, _ := strings.Cut(spec, ":")
		takesOpener := func(s solvers.Strategy) bool { return s.Name == name && slices.Contains(s.Options, first) }
		if e.flag != "player" || !slices.ContainsFunc(players, takesOpener) {
			continue
		}
		for option := range strings.SplitSeq(options, ",") {
			if word, ok := strings.CutPrefix(option, "first="); ok && word != "" {
				if _, err := rules.CheckProbe(words, word); err != nil {
					return fmt.Errorf("%s: %s: %w", name, option, err)
				}
			}
		}
	}
	return nil
}

func unknownPlayer(name string, players []solvers.Strategy) error {
	if strings.Contains(name, ",") {
		return fmt.Errorf("unknown player %q; give each player a --player of its own", name)
	}
	var names []string
	for _, p := range players {
		names = append(names, p.Name)
	}
	if meant := nearest(name, names); meant != "" {
		return fmt.Errorf("unknown player %q; did you mean %q? (see tourney players)", name, meant)
	}
	return fmt.Errorf("unknown player %q (see tourney players)", name)
}

// completePlayers is the shell completion of --player.
func (a *app) completePlayers(*cobra.Command, []string, string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	players, err := a.players()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	for _, p := range players {
		names = append(names, cobra.CompletionWithDesc(p.Name, p.Summary))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
