// Package goplayer calls the optional methods of a [game.Player], with the
// checks that the referee, the protocol server and the assistant all need.
package goplayer

import (
	"context"
	"fmt"
	"reflect"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/internal/text/option"
)

// Fork copies a [game.Forker], and returns an error if the copy has another type than p. That
// happens when a wrapper embeds a Forker: it inherits a Fork that copies only the inner player, so
// the wrapper would silently drop out of the game.
func Fork(p game.Player) (game.Player, error) {
	forker, ok := p.(game.Forker)
	if !ok {
		return nil, fmt.Errorf("a %T has no Fork", p)
	}
	fork := forker.Fork()
	if reflect.TypeOf(fork) != reflect.TypeOf(p) {
		return nil, fmt.Errorf("the Fork of a %T returned a %T; a type that embeds a Forker needs a Fork of its own", p,
			fork)
	}
	return fork, nil
}

// CheckRules returns an error that says what p lacks to play under rules, or nil.
func CheckRules(p game.Player, rules game.Rules) error {
	if _, ok := p.(game.ReplyLearner); ok || rules.Counts() {
		return nil
	}
	return option.Errorf("a %T knows only bulls and cows; for %v, add the method "+
		"LearnReply(context.Context, string, game.Reply) error, as game.ReplyLearner describes",
		p, option.Set("feedback", rules.Kind().Name()))
}

// Learn tells p the reply to a probe, by the method that the rules call for.
func Learn(ctx context.Context, p game.Player, rules game.Rules, probe string, r game.Reply) error {
	if rules.Counts() {
		return p.Learn(ctx, probe, r.Feedback())
	}
	if learner, ok := p.(game.ReplyLearner); ok {
		return learner.LearnReply(ctx, probe, r)
	}
	return CheckRules(p, rules)
}

// LearnLength tells p the secret's length, if it is a [game.LengthLearner]. A
// length of 0 is not told.
func LearnLength(ctx context.Context, p game.Player, length int) error {
	if learner, ok := p.(game.LengthLearner); ok && length > 0 {
		return learner.LearnLength(ctx, length)
	}
	return nil
}

// A Narrower is a player that can use knowledge which no legal probe has brought.
type Narrower interface {
	// Narrow spends a turn, and keeps only the candidates that fit.
	Narrow(fits func(word string) bool)
}
