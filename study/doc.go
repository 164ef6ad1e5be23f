// Package study plays a grid of runs, and keeps them so that none is played twice.
//
// [ReadFile] reads the TOML file that declares the games and the entrants. Its keys are
// the options of a run, which the caller turns into a [Game] each. [Run] then plays every
// cell, which is one entrant on one game with one seed, and returns a [report.Grid].
//
// A cell is stored as an ordinary run file. Its name ends with a digest of all that decides
// its games, so a cell whose file is there need not be played.
package study
