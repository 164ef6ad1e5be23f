// Package crossword reads crossword puzzles, checks their entries against a dictionary,
// and draws them. [ReadFile] returns a [Grid], which has an [Entry] for each answer, and
// [Grid.Check] finds those that a [Dictionary] lacks.
//
// A puzzle file is a plain grid of letters with # for a block, a .puz, .ipuz, .jpz, .xd or
// Crossfire file, Across Lite text, or the JSON of XWord Info; its content says which. An
// entry is a run of two or more white squares, across or down, that no bar divides, or
// else a path that the file lists. Case is ignored.
//
// Rows and columns count from 0, except in messages, where they count from 1.
package crossword
