package tournament

// This file writes a run's transcript: a log with a line for each game, which is added as the game
// ends. The run's own outcomes decide what belongs in it. A game goes to the journal first, so a
// resumed run never plays a game of the transcript again, and can add one that a crash has kept out.

import (
	"fmt"
	"strings"

	"github.com/tourney/tourney/harness/internal/runner"
	"github.com/tourney/tourney/harness/record"
)

// transcribe adds the games of some secrets, which have just ended in the same way, to the transcript.
// Only the first round is written, since the others repeat its games for their times.
func (m *match) transcribe(secrets []int, o runner.Outcome, lost runner.LostGame) {
	if m.transcript == nil || m.heat.Round > 0 {
		return
	}
	err := m.heat.Save()
	for _, secret := range secrets {
		if err == nil {
			err = m.transcript.Add(m.logLine(m.entrant.name, secret, o, lost))
		}
	}
	if err != nil {
		m.heat.Abort(err)
	}
}

// recordLoss tells the heat and the transcript of a loss. The failure f is its cause.
func (m *match) recordLoss(f *runner.Failure, l runner.Loss) {
	if m.keepGames {
		l.Game.Probes = l.Probes
		if isFoul(f) && len(f.Probes) > 0 {
			// An illegal probe can be any bytes. What is kept of it is still too long if the whole was.
			l.Game.Illegal = new(fmt.Sprintf("%.4096s", strings.ToValidUTF8(f.Probes[0], "\ufffd")))
		}
	}
	m.heat.Lose(l)
	m.transcribe(l.Items, runner.Outcome{Score: record.Lost}, l.Game)
}

// matchTranscript makes the transcript hold just the games that the run counts so far. If it has
// others, it is set aside for the given reason.
func (r *referee) matchTranscript(run *runner.Run, why string) error {
	if r.transcript == nil {
		return nil
	}
	return r.transcript.Match(func(yield func([]byte) bool) {
		for i, e := range r.entrants {
			outcomes, _ := run.Outcomes(i)
			lost := run.LostGames(i)
			for secret, o := range outcomes {
				if o.Score != record.NotPlayed && !yield(r.logLine(e.name, secret, o, lost[secret])) {
					return
				}
			}
		}
	}, why)
}

// logLine returns the line of a game. A won game is in its outcome, and any other is in lost.
func (r *referee) logLine(player string, secret int, o runner.Outcome, lost runner.LostGame) []byte {
	g := record.LoggedGame{Player: player, Secret: r.secrets[secret]}
	probes := lost.Probes
	if o.Score > 0 {
		probes = strings.Split(o.Text, r.separator())
	}
	for _, probe := range probes {
		if o.Score == record.Lost && r.Rules.Wins(probe, g.Secret) {
			break // the player failed while it was being copied, and the run has not counted this probe
		}
		g.Probes = append(g.Probes, probe)
		g.Feedback = append(g.Feedback, r.kind.Format(r.kind.Score(probe, g.Secret)))
	}
	if o.Score == record.Lost && lost.Illegal != nil {
		g.Probes, g.Feedback = append(g.Probes, *lost.Illegal), append(g.Feedback, "")
	}
	return g.JSONLine()
}
