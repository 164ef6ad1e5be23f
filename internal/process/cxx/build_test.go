package cxx

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func writeFolder(t *testing.T, files map[string]string) *Folder {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "a student's [folder]")
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755),
			os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	f, err := Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// utf16 returns ASCII text as UTF-16 with a byte-order mark.
func utf16(text string) string {
	return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
}

func TestBuild(t *testing.T) {
	compiler, err := FindCompiler()
	if err != nil {
		t.Skip(err)
	}
	for _, tt := range []struct {
		name   string
		files  map[string]string
		status int    // of the program
		reason string // if it does not build
		std    bool   // it is about the library's headers
	}{
		{name: "helpers where needed", status: 7, files: map[string]string{
			"hw1.cpp":       "#include \"GRID.H\"\r\nint main() { return cells(); }\r\n",
			"Grid.h":        "int cells();",
			"Grid.cpp":      "int cells() { return 7; }",
			"Grid copy.cpp": "int cells() { return 1; }",
			"-scratch.cpp":  "#error this is no part of the program",
			"tests.cpp":     "int main() { return 2; }",
			"._hw1.cpp":     "\x00\x05\x16\x07",
		}},
		{name: "missing headers and using", status: 3, std: true, files: map[string]string{
			"main.cpp": `int main() { return string("abc").size(); }`,
		}},
		{name: "names that std has too", status: 4, std: true, files: map[string]string{
			"main.cpp": "int count = 4;\nint main() { return count; }",
		}},
		{name: "from Visual Studio", status: 5, files: map[string]string{
			"hw.cpp":     utf16("#include \"stdafx.h\"\r\n#include \"lib/five.h\"\r\nint main() { return five; }"),
			"a.cpp":      "",
			"lib/five.h": utf16("const int five = 5;"),
		}},
		{name: "C++20", status: 6, files: map[string]string{
			"main.cpp": "consteval int six() { return 6; }\nint main() { return six(); }",
		}},
		{name: "an undefined function", reason: "missing()", files: map[string]string{
			"main.cpp": "int missing();\nint main() { return missing(); }",
		}},
		{name: "a broken helper", reason: "helper.cpp:2:", files: map[string]string{
			"main.cpp":   "int helper();\nint main() { return helper(); }",
			"helper.cpp": "int helper() {\n return 1 +; }",
		}},
		{name: "no sources", reason: "no C++ sources", files: map[string]string{"README": ""}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			compiler := compiler
			if !tt.std {
				// The repairs that supply those headers then fail at once, and not after a second each.
				compiler.command = append(slices.Clone(compiler.command), "-nostdinc++")
			}
			folder := writeFolder(t, tt.files)
			program, err := compiler.Build(t.Context(), folder)
			if left, _ := os.ReadDir(folder.dir); len(left) != len(tt.files) {
				t.Errorf("the build wrote into the folder: %v", left)
			}
			if tt.reason != "" {
				if failure, ok := errors.AsType[*Error](err); !ok || !strings.Contains(failure.Reason, tt.reason) {
					t.Errorf("got %#v, want a reason with %q", err, tt.reason)
				}
				return
			}
			if err != nil {
				t.Fatalf("%#v", err)
			}
			cmd := exec.Command(program.Path)
			if err := cmd.Run(); cmd.ProcessState.ExitCode() != tt.status {
				t.Errorf("the program ended with %v, want status %d", err, tt.status)
			}
			program.Remove()
			if _, err := os.Stat(filepath.Dir(program.Path)); err == nil {
				t.Error("the program's folder is left")
			}
		})
	}
}

func TestCompilerFromTheEnvironment(t *testing.T) {
	t.Setenv("CXX", "go tool")
	t.Setenv("CXXFLAGS", "-O1 -Wall '-DNAME=a b'")
	if c, err := FindCompiler(); err != nil || strings.Join(c.command[1:], "|") != "tool|-O2|-O1|-Wall|-DNAME=a b" {
		t.Errorf("got %q, %v", c.command, err)
	}
	t.Setenv("CXX", "no-such-compiler")
	if _, err := FindCompiler(); err == nil || !strings.Contains(err.Error(), "no-such-compiler") {
		t.Errorf("got %v", err)
	}
}

func TestSHA256FollowsTheSources(t *testing.T) {
	base := writeFolder(t, map[string]string{"a.cpp": "1", "lib/b.h": "2"}).SHA256
	for _, tt := range []struct {
		files map[string]string
		same  bool
	}{
		{map[string]string{"a.cpp": "1", "lib/b.h": "2", "report.txt": "", ".git/c.h": ""}, true},
		{map[string]string{"a.cpp": "1", "lib/b.h": "3"}, false},
		{map[string]string{"b.cpp": "1", "lib/b.h": "2"}, false},
	} {
		if same := writeFolder(t, tt.files).SHA256 == base; same != tt.same {
			t.Errorf("%v: same digest is %v", tt.files, same)
		}
	}
}
