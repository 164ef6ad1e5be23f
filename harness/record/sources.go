package record

import "github.com/tourney/tourney/internal/process/cppfacts"

// Sources say what went into the program of a folder of C++, what its build had to
// repair, and what its code declares and uses.
type Sources = cppfacts.Sources

// A Finding is one fact about C++ sources, with the first place that shows it.
type Finding = cppfacts.Finding
