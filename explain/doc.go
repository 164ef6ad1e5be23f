// Package explain shows why a strategy needs the probes that it does. It works
// from finished games, so it serves any entrant and any kind of feedback.
//
// [NewTree] joins the games into a decision tree, and [Tree.Habits] finds the
// probes in it that are plainly wasted. [Reference.Explain] compares the tree with
// a good player, the reference, and finds how many probes each choice has cost.
// A [Judge] does the same for single games that were played anywhere, won or not.
//
// # The account
//
// A node is a position together with the entrant's probe there, and games(n) is
// the number of games that pass through node n.
//
// Let V(n) be the probes that the games of node n still take if the reference
// takes over just before n's probe. If it takes over just after, they take one
// probe each, and then V of each child. So that probe lost
//
//	lost(n) = games(n) + V(n's children) − V(n).
//
// In the sum over all nodes, the V of every node but the first is added once
// and subtracted once. What remains is the sum of games(n), which is the
// entrant's total, less V of the first node, which is the reference's total.
// The same holds for each game by itself, and so for a sample of the secrets,
// and for an entrant that answers equal feedback with different probes.
//
// # The review
//
// The account counts the games that were played. A review has too few of them, so
// it counts all candidates in their place. Let mean(S) be the reference's mean number
// of probes from position S, over its candidates, and after(S, p) that mean if p is
// probed first. A probe p at S, which leaves S′ (none after a win), has
//
//	lost = after(S, p) − mean(S)
//	luck = after(S, p) − 1 − mean(S′).
//
// So a won game's length is the reference's mean, plus what it lost, less its luck.
// The secret is equally likely to be any candidate, so the expected luck of a move is
// zero, whatever the player does. Leaving it out keeps a player's mean, and takes away
// most of its variance.
package explain
