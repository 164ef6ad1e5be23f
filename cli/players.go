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
				options, err := p.Options()
				if err != nil {
					return err
				}
				for _, o := range options {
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
			return nil, fmt.Errorf("the player %q passed to cli.Main needs a constructor, and a name without : or =",
				p.Name)
		case slices.ContainsFunc(players, func(s solvers.Strategy) bool { return s.Name == p.Name }):
			return nil, fmt.Errorf("the player %q passed to cli.Main has the name of another", p.Name)
		}
		players = append(players, solvers.Strategy{Name: p.Name, Summary: p.Summary, New: p.New})
	}
	return players, nil
}

// findStrategy returns the player that NAME[:key=value,...] names, and the text of its options.
func (a *app) findStrategy(spec string) (player solvers.Strategy, options string, err error) {
	players, err := a.players()
	if err != nil {
		return player, "", err
	}
	name, options, _ := strings.Cut(spec, ":")
	i := slices.IndexFunc(players, func(s solvers.Strategy) bool { return s.Name == name })
	if i < 0 {
		return player, "", unknownPlayer(name, players)
	}
	return players[i], options, nil
}

// findPlayer returns the constructor that NAME[:key=value,...] stands for,
// and whether the player is built in.
func (a *app) findPlayer(spec string, rules game.Rules) (construct game.Constructor, builtIn bool, err error) {
	player, options, err := a.findStrategy(spec)
	if err != nil {
		return nil, false, err
	}
	construct, err = player.Constructor(options, rules)
	return construct, player.New == nil, err
}

// checkOpeners refuses a --player whose option first=WORD the rules forbid. That is
// a slip of the user's, so it must end the command before it can count as a crash.
func checkOpeners(a *app, nominations []nomination, words *game.List, rules game.Rules) error {
	for _, e := range nominations {
		if e.flag != "player" {
			continue
		}
		_, spec := splitLabel(e.value)
		player, options, err := a.findStrategy(spec)
		if err == nil {
			err = player.CheckOpener(options, words, rules)
		}
		if err != nil {
			return err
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
