// Package cppfacts holds what building and running a folder of C++ has shown about
// it: [Sources], with a [Finding] for each fact. Package cxx finds these facts, and
// run files store them under the JSON names given here.
package cppfacts

// Sources says how a folder of C++ was built, and what was seen in it.
type Sources struct {
	// Main is the source whose main function runs, if the folder has its own.
	Main string `json:"main,omitempty"`
	// Files are the folder's sources and headers that went into a program.
	Files []string `json:"files,omitempty"`
	// Repairs are what the build had to supply or change. Their kinds are
	// "includes", "standard", "file-name" and "encoding".
	Repairs []Finding `json:"repairs,omitempty"`

	// Sanitizers are the compiler flags that watched the program run. Only an
	// inspected build has any, and only if they work on the machine.
	Sanitizers string `json:"sanitizers,omitempty"`
	// Findings have these kinds, all but the last only in an inspected build:
	//
	//	public-member         each public member of Game and Player
	//	container             each standard container that the folder's own code uses
	//	stream                cin or cout
	//	undefined-behaviour   what a sanitizer has reported
	//	crash                 any other crash that a sanitizer has seen
	//	file                  a file that a player has left in its sandbox
	Findings []Finding `json:"findings,omitempty"`
}

// A Finding is one fact about C++ sources, with the first place that shows it.
type Finding struct {
	Kind string `json:"kind"`
	// What says it in words, or names it: "map", "cout", "Player::learn(3)" for a
	// function with three parameters, "Player::count" for any other member.
	What string `json:"what"`
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}
