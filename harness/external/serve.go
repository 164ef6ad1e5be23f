// Package external turns a Go player into a program that speaks the line protocol, by a call of
// [Serve]. A tournament can enter it as a command. Unlike a player inside the harness, such a
// program can be killed when it hangs, has its memory measured, and is built on its own.
package external

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/goplayer"
)

// Serve speaks the player's side of the line protocol on in and out, which are
// usually os.Stdin and os.Stdout, until the harness says "quit" or in ends.
//
// A player that is a [game.Forker] is constructed once and offers undo, so that
// the referee times each position once. Any other is constructed for each game,
// and from the second game on that counts as a call, not as set-up. To learn
// which it is before the words arrive, Serve first constructs a player for a
// list of two words, and throws it away.
//
// Serve speaks both versions of the protocol. For Wordle, the player must be a
// [game.ReplyLearner].
//
// The protocol tells the lists, the seed, and all rules but MaxProbes and TellLength. Under
// TellLength, a [game.LengthLearner] is still told each length. The rest of the player's
// [game.Config] has the defaults, and its notes are dropped.
func Serve(ctx context.Context, in io.Reader, out io.Writer, newPlayer game.Constructor) error {
	s := &server{in: bufio.NewScanner(in), newPlayer: newPlayer}
	for s.scan() {
		fields := strings.Fields(s.in.Text())
		if len(fields) == 1 && fields[0] == "quit" {
			return nil
		}
		line := s.line
		answer, err := s.answer(ctx, fields)
		if err != nil {
			return fmt.Errorf("line %d, %.60q: %w", line, strings.Join(fields, " "), err)
		}
		if _, err := io.WriteString(out, answer+"\n"); err != nil {
			return err
		}
	}
	return s.in.Err()
}

// A server is the player's side of one conversation with the harness.
type server struct {
	in        *bufio.Scanner
	line      int
	newPlayer game.Constructor

	version int // of the protocol; 0 before the greeting
	undo    bool
	config  game.Config
	probes  *game.List // the words that may be probed, from version 2 on

	fresh   game.Player // a player that has not played; nil once that is used up, if it cannot be copied
	current game.Player // nil before the first game
	saved   []game.Player
}

func (s *server) scan() bool {
	s.line++
	return s.in.Scan()
}

var errUnexpected = errors.New(
	`this is no request of the line protocol here; the program is meant for "tourney run --exec"`)

// answer carries out a request, if it is one that may come now.
func (s *server) answer(ctx context.Context, fields []string) (string, error) {
	if len(fields) == 0 {
		return "", errUnexpected
	}
	playing := s.current != nil
	switch request, args := fields[0], fields[1:]; {
	case request == "tourney" && len(args) > 0 && s.version == 0:
		return s.greet(ctx, args[0], args[1:])
	case request == "probes" && len(args) == 1 && s.version > 1 && s.probes == nil:
		var err error
		s.probes, err = s.readList(args[0])
		return "ok", err
	case request == "words" && len(args) == 1 && (s.version == 1 || s.probes != nil) && s.config.Words == nil:
		return "ready", s.construct(ctx, args[0])
	case request == "game" && len(args) <= 1 && s.config.Words != nil:
		return "ok", s.startGame(ctx, args)
	case request == "probe" && len(args) == 0 && playing:
		probe, err := s.current.GenerateProbeWord(ctx)
		if err == nil && strings.ContainsAny(probe, "\r\n") {
			err = fmt.Errorf("the probe %.60q holds a line end", probe)
		}
		return "word " + probe, err
	case request == "learn" && len(args) >= 2 && playing:
		return "ok", s.learn(ctx, args)
	case request == "save" && len(args) == 0 && playing && s.undo:
		player, err := goplayer.Fork(s.current)
		s.saved = append(s.saved, player)
		return "ok", err
	case request == "restore" && len(args) == 0 && len(s.saved) > 0:
		last := len(s.saved) - 1
		s.current, s.saved[last] = s.saved[last], nil
		s.saved = s.saved[:last]
		return "ok", nil
	}
	return "", errUnexpected
}

// learn takes the fields after "learn": the probe, and the reply.
func (s *server) learn(ctx context.Context, args []string) error {
	rules, probe, text := s.config.Rules, args[0], strings.Join(args[1:], " ")
	if rules.Verbatim {
		// The probe may hold spaces anywhere. So the last two fields are the bulls and the cows, and all before
		// them is the probe.
		text = strings.Join(args[len(args)-2:], " ")
		probe = strings.TrimSuffix(strings.TrimPrefix(s.in.Text(), "learn "), " "+text)
	}
	reply, err := rules.Kind().Parse(text)
	if err != nil {
		return err
	}
	return goplayer.Learn(ctx, s.current, rules, probe, reply)
}

func (s *server) startGame(ctx context.Context, args []string) (err error) {
	s.saved = nil
	switch {
	case s.undo:
		s.current, err = goplayer.Fork(s.fresh)
	case s.fresh != nil:
		s.current, s.fresh = s.fresh, nil
	default:
		s.current, err = s.freshPlayer(ctx)
	}
	if err != nil || len(args) == 0 {
		return err
	}
	length, err := parseCount(args[0])
	if err != nil {
		return err
	}
	return goplayer.LearnLength(ctx, s.current, length)
}

func parseCount(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		return 0, fmt.Errorf("%q is no count", text)
	}
	return n, nil
}
