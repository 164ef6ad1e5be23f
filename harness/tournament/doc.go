// Package tournament referees guessing games: it plays entrants against every
// secret of a list, and returns the record of the run.
//
// Games that have had the same replies so far are in the same position. So the referee walks an
// entrant's decision tree: it asks for a probe, splits the secrets into classes by their replies,
// and goes on with a copy of the player for each class. Each position is timed once, and a game's
// time is the sum along its path. A player that cannot be copied takes the same walk with one
// secret at a time, and so does a single game.
//
// [Run] takes a [Config] and some [Entrant] values, and returns a [Result]. [Play] plays one game.
//
// Inside, a referee (run.go) holds what the whole run shares, a match (match.go) is one entrant's
// round, and a walker (walk.go) takes one player through a part of its tree.
package tournament
