// Package puzzles referees crossword validators: it has each of them check a
// corpus of puzzles, judges and times the answers, and returns the record of
// the run. It also generates such a corpus.
//
// An entrant is a built-in validator, which runs in this process, or a program with the command
// line of "tourney crossword check". That command line comes from a course's homework, and a
// program is judged only on what the homework fixes: plain ASCII grids, the non-words in any
// order, the drawings of valid puzzles, and a message on standard error for bad arguments. Each
// clause of the homework is also tested by small puzzles of its own. A program's exit status does
// not count, but death by a signal does.
//
// [Run] plays a [Bench], which holds [Entrant] and [Puzzle] values. [Load] and [Generate] supply
// the puzzles.
package puzzles
