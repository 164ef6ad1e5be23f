package seat

// This file seats a folder of C++. It compiles the folder's Player class together with an adapter:
// a main function of ours that speaks the line protocol, and plays each game in a forked process.

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/process"
	"github.com/tourney/tourney/internal/process/cxx"
)

var (
	//go:embed adapter/player-adapter.cpp
	playerAdapter string
	//go:embed adapter/player-bridge.cpp
	playerBridge string
)

// crashMark is what the adapter writes to standard error when a game's process
// has died, so that we know when we have read all that the process wrote.
const crashMark = "(tourney: the game's process has ended)"

// CPP returns the Source of a folder that holds the assignment's Player class,
// and the SHA-256 of its sources. It fails if there is no such folder or no
// compiler. All that is wrong inside the folder is a [*Fault] of Prepare.
// The copies, which may be nil, are those of [cxx.Folder.Arrangements].
func CPP(dir string, copies map[string][]byte, options ProcessOptions) (source Source, sha256 string, err error) {
	if runtime.GOOS == "windows" {
		return nil, "", errors.New("a C++ player needs fork(), which Windows lacks; run tourney in WSL")
	}
	folder, err := cxx.Read(dir)
	if err != nil {
		return nil, "", err
	}
	folders, err := folder.Arrangements(copies)
	if err != nil {
		return nil, "", err
	}
	compiler, err := cxx.FindCompiler()
	if err != nil {
		return nil, "", err
	}
	compiler.Sandbox, options.Sandbox = options.Sandbox, options.Sandbox.Reading(dir)
	compiler.Inspect, compiler.Shared, compiler.Programs = options.Inspect, options.Shared, options.Programs
	s := &cppSource{dir: dir, folders: folders, compiler: compiler, options: options}
	s.trace = newTracer(options.Trace)
	return s, folder.SHA256, nil
}

// A cppSource is an execSource whose program it builds itself.
type cppSource struct {
	execSource
	dir      string
	folders  []*cxx.Folder // the arrangements of its sources
	compiler cxx.Compiler
	options  ProcessOptions
	program  *cxx.Program

	// spare holds the seats whose last game has crashed, and is guarded by mu. Only the forked
	// process of that game has died. The adapter still has the player as its constructor left it,
	// so the seat can be used again.
	spare []*cppSeat
}

func (s *cppSource) Prepare(ctx context.Context) error {
	if len(s.foldersWith("Game")) > 0 {
		check, err := s.checkGame(ctx)
		if err != nil {
			return err
		}
		s.findings.GameClass = check
	}
	if len(s.foldersWith("Player")) == 0 {
		reason := "the folder has no Player.h"
		if below, _ := fs.Glob(os.DirFS(s.dir), "*/Player.h"); below != nil {
			reason += fmt.Sprintf(", only %q", below[0])
		}
		return &Fault{Verdict: record.BuildFailed, Reason: reason}
	}
	program, err := s.build(ctx, "Player", map[string]string{
		"player-adapter.cpp": define("TOURNEY_CRASH_MARK", crashMark, playerAdapter),
		"player-bridge.cpp":  playerBridge,
	})
	if err != nil {
		return err
	}
	s.program, s.command = program, s.options.command(program.Path)
	s.command.Snapshots = true
	// A fork copies the page table, so a large heap forks far faster in huge pages.
	s.command.Env = []string{"GLIBC_TUNABLES=" + cmp.Or(os.Getenv("GLIBC_TUNABLES"), "glibc.malloc.hugetlb=1")}
	return nil
}

// define puts a macro for a number or a plain string in front of a source.
func define(name string, value any, source string) string {
	return fmt.Sprintf("#define %s %#v\n%s", name, value, source)
}

// foldersWith returns the arrangements of the sources that have a header for a class.
func (s *cppSource) foldersWith(class string) []*cxx.Folder {
	return slices.DeleteFunc(slices.Clone(s.folders), func(f *cxx.Folder) bool { return f.Header(class) == "" })
}

// build builds one of the assignment's classes with a driver for it. The class must have a header.
// If no arrangement of the sources builds, the fault is that of the last, which a grading sees too.
func (s *cppSource) build(ctx context.Context, class string, driver map[string]string) (*cxx.Program, error) {
	var fault error
	for _, folder := range s.foldersWith(class) {
		fitted := make(map[string]string)
		for name, text := range driver {
			fitted[name] = strings.Replace(text, `"`+class+`.h"`, `"`+folder.Header(class)+`"`, 1)
		}
		program, err := s.compiler.BuildClass(ctx, folder, class, fitted)
		failure, failed := errors.AsType[*cxx.Error](err)
		if !failed {
			if err == nil {
				s.learn(program.Sources)
			}
			return program, err
		}
		reason := explainBuild(failure.Reason, folder, class, driver)
		fault = &Fault{Verdict: record.BuildFailed, Reason: reason, Detail: failure.Detail}
	}
	return nil, fault
}

// learn adds to what is known of the sources.
func (s *cppSource) learn(more record.Sources) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.findings.Sources == nil {
		s.findings.Sources = new(record.Sources)
	}
	cxx.Join(s.findings.Sources, more)
}

// diagnose keeps what a sanitizer has said in a program's standard error.
func (s *cppSource) diagnose(program *cxx.Program, stderr string) {
	if f := program.Diagnose(stderr); f != nil {
		s.learn(record.Sources{Findings: []record.Finding{*f}})
	}
}

func (s *cppSource) Open(ctx context.Context, config game.Config) (Seat, error) {
	if seat := s.takeSpare(); seat != nil {
		return seat, nil
	}
	process, err := s.start()
	if err != nil {
		return nil, err
	}
	seat := &cppSeat{processSeat: process, source: s}
	seat.talk.intercept = seat.intercept
	if err := seat.greet(ctx, config); err != nil {
		s.diagnose(s.program, process.process.Stderr())
		return nil, err
	}
	return seat, nil
}

func (s *cppSource) takeSpare() *cppSeat {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.spare) == 0 {
		return nil
	}
	seat := s.spare[0]
	s.spare = s.spare[1:]
	return seat
}

func (s *cppSource) Close() Findings {
	for _, seat := range s.spare {
		seat.end(0)
	}
	if s.program != nil {
		s.program.Remove()
	}
	return s.execSource.Close()
}

// A cppSeat holds the adapter, which adapter/player-adapter.cpp describes.
type cppSeat struct {
	*processSeat
	source *cppSource
}

func (s *cppSeat) Traits() Traits {
	return Traits{Stack: true, Reusable: true, Process: true, Adapted: true}
}

// intercept handles the lines that the adapter adds to the protocol: "note" for a use of cin or
// cout, "hex" for a probe in hexadecimal, "refused" when the system has denied the adapter
// something, and "lost" when a game's process has died. It returns the line to go on with, or ""
// to read the next.
func (s *cppSeat) intercept(line string) (string, error) {
	switch keyword, rest, _ := strings.Cut(line, " "); {
	case line == "note stdout":
		s.source.note("writes to cout (standard output), which the assignment forbids")
		return "", nil
	case line == "note stdin":
		s.source.note("reads from cin (standard input), which the assignment forbids")
		return "", nil
	case keyword == "hex":
		probe, _ := hex.DecodeString(rest)
		return "word " + string(probe), nil
	case keyword == "refused":
		// The player runs in the adapter's process, and may itself have used up what is lacking.
		// So the machine is blamed only if we find the shortage too.
		if err := process.ConfirmShortage(rest); err != nil {
			return "", err
		}
		return "", crashed("%.200s, during %s", printable(rest), s.talk.stage())
	case keyword == "lost":
		how, text, _ := strings.Cut(rest, " ")
		number, _ := strconv.Atoi(text)
		exit := process.Exited(number)
		if how == "signal" {
			exit = process.EndedBy(number)
		}
		s.gameLost = true
		stderr := s.process.TakeStderr(crashMark)
		s.source.diagnose(s.source.program, stderr)
		return "", s.died(exit, stderr)
	}
	return line, nil
}

// destroyGrace is how long the player's destructor may take, together with a
// sanitizer's search for leaks.
const destroyGrace = 5 * time.Second

func (s *cppSeat) Close() {
	switch {
	case s.ended:
	case s.gameLost:
		s.gameLost = false
		s.source.mu.Lock()
		defer s.source.mu.Unlock()
		s.source.spare = append(s.source.spare, s)
	default:
		if exit := s.quit(destroyGrace); exit.Code != 0 && !exit.Killed && !exit.OverMemory && !exit.Signalled &&
			exit.Err() == nil {
			s.source.diagnose(s.source.program, s.process.Stderr())
			s.source.note(fmt.Sprintf("%v when the player was destroyed%s", exit, lastWords(s.process.Stderr())))
		}
	}
}
