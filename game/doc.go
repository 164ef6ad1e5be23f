// Package game holds the rules of Bulls and Cows, Mastermind and Wordle, each
// stated once.
//
// The host picks a secret from a [List]. A [Player] names probes, and the host
// answers each with a [Reply], until a probe wins. What a reply says depends on
// the [FeedbackKind]. Under [BullsAndCows], a bull is a position where probe and
// secret have the same symbol, and the cows are the other symbols that they have
// in common. Under [Wordle], each letter of the probe gets a mark.
//
// [Rules] say which kind of feedback is played, which probes are legal, and which
// one wins. Code that must treat games differently asks for their [Traits].
//
// Everything here is plain code, without the vector kernels that players use. The
// referee scores with this package alone, so that a fault in a kernel cannot make
// a player's wrong games look right.
package game
