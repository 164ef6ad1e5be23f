// Tourney plays Bulls and Cows strategies against every secret of a word
// list, and benchmarks crossword validators. Run "tourney help" for its commands.
package main

import "github.com/tourney/tourney/cli"

func main() { cli.Main() }
