package cxx

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tourney/tourney/internal/process"
)

func TestAToolsMessagesAreNoProof(t *testing.T) {
	if _, err := process.Find("sh"); err != nil {
		t.Skip(err)
	}
	const signal = "g++: fatal error: Terminated signal terminated program cc1plus"
	for script, wantBuilt := range map[string]bool{
		"echo 'a.s:5: Error: No space left on device'":           false,
		"echo 'undefined reference to Too many open files'":      false,
		"echo '" + signal + "'":                                  false,
		"[ -e mark ] && exit 0; : > mark; echo '" + signal + "'": true,
	} {
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			_, err := Compiler{}.runTool(t.Context(), dir, dir, []string{"sh", "-c", script + " >&2; exit 1"})
			if _, sourcesFault := errors.AsType[*Error](err); sourcesFault == wantBuilt || wantBuilt && err != nil {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestAShortageThatIsThereIsTheMachines(t *testing.T) {
	if _, err := process.Find("sh"); err != nil || runtime.GOOS == "windows" {
		t.Skip("it needs sh and TMPDIR")
	}
	dir := t.TempDir()
	t.Setenv("TMPDIR", filepath.Join(dir, "missing"))
	// Only the end of standard error is searched for any program.
	const script = "echo 'error writing to cc1.s: No space left on device' >&2; seq 9999 >&2; exit 1"
	if _, err := (Compiler{}).runTool(t.Context(), dir, dir, []string{"sh", "-c", script}); !errors.Is(err,
		process.ErrMachine) {
		t.Errorf("got %v", err)
	}
}

func TestHowCompilersTellOfASignal(t *testing.T) {
	for _, message := range []string{
		"g++: fatal error: Terminated signal terminated program cc1plus",
		"collect2: fatal error: ld terminated with signal 1 [Hangup]\ncompilation terminated.",
		"clang++: error: unable to execute command: Terminated: 15",
	} {
		if !partSignalled.MatchString(message) {
			t.Errorf("%q is not recognised", message)
		}
	}
}

func TestConfinedCompilerReadsOnlyItsFolder(t *testing.T) {
	compiler, err := FindCompiler()
	if err != nil {
		t.Skip(err)
	}
	if note, confinesFiles := process.Shortfall(); !confinesFiles {
		t.Skip(note)
	}
	neighbour := writeFolder(t, map[string]string{"main.cpp": "int main() {}"})
	theirs := filepath.Join(neighbour.dir, "main.cpp")
	borrower := writeFolder(t, map[string]string{"main.cpp": `#include "` + theirs + `"`})
	// A file in UTF-16 makes the build work on a copy of the folder.
	linker := writeFolder(t, map[string]string{"a.h": utf16("//"), "main.cpp": `#include "theirs.h"`})
	if err := os.Symlink(theirs, filepath.Join(linker.dir, "theirs.h")); err != nil {
		t.Fatal(err)
	}
	if linker, err = Read(linker.dir); err != nil {
		t.Fatal(err)
	}

	compiler.Sandbox = new(process.Sandbox)
	for _, f := range []*Folder{borrower, linker} {
		_, err := compiler.Build(t.Context(), f)
		if failure, ok := errors.AsType[*Error](err); !ok || !strings.Contains(failure.Reason, "fatal error") {
			t.Errorf("got %v", err)
		}
	}
	compiler.Sandbox = compiler.Sandbox.Reading(neighbour.dir)
	program, err := compiler.Build(t.Context(), borrower)
	if err != nil {
		t.Fatal(err)
	}
	program.Remove()
}
