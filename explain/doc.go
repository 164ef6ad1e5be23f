// Package explain shows why a strategy needs the probes that it does. It works
// from finished games, so it serves any entrant and any kind of feedback.
//
// [NewTree] joins the games into a decision tree, and [Tree.Habits] finds the
// probes in it that are plainly wasted. [Reference.Explain] compares the tree with
// a good player, the reference, and finds how many probes each choice has cost.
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
package explain
