// Package crossword reads crossword puzzles, checks their entries against a
// dictionary, and draws them.
//
// A puzzle file is a plain grid of letters with # for a block, or a .puz,
// .ipuz, .jpz or .xd file; its content says which. An entry is a run of two or
// more white squares, across or down, that no bar divides. Case is ignored.
//
// Rows and columns count from 0, except in messages, where they count from 1.
package crossword
