// Package game holds the rules of Bulls and Cows with words.
//
// The host picks a secret from a [List] and does not tell its length. A
// [Player] names probes, and the host answers each with [Feedback]: a bull
// is a position where probe and secret have the same symbol, and the cows
// are the other symbols that they have in common, counted with multiplicity.
// [Rules] say which probes are legal and which one wins.
//
// Everything here is plain scalar code. The referee scores with [Score]
// alone, so that a player's faster arithmetic cannot certify itself.
package game
