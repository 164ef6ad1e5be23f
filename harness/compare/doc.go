// Package compare decides whether a new run is a regression from an old one. The answer is a
// [Result], with an [Entrant] for each name in either run.
//
// [Runs] compares two stored runs by their verdicts and probe counts, which are exact. It shows
// their times but by default does not judge them, because times that were taken at different
// moments drift with the machine's load.
//
// [AB] judges times too. It runs an old and a new command in turns, so that drift affects both
// alike, and tests the pairs of times. It goes on for a fixed number of rounds, or until the
// answer is clear.
package compare
