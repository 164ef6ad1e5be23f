package cxx

import (
	"fmt"
	"os/exec"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAnInspectedBuild(t *testing.T) {
	t.Parallel()
	compiler, err := FindCompiler()
	if err != nil {
		t.Skip(err)
	}
	compiler.Inspect = true
	folder := writeFolder(t, map[string]string{
		"Thing.hpp": `#include <deque> // not used, and nor is std::list or cin
#include <map>
#include <queue>
struct Base { int inherited; Base() {} };
class Thing : public Base {
 public:
  int at(int, int) const;
  Thing() = default;
  Thing(const Thing&) = delete;
  static int count;
 private:
  typedef std::vector<std::map<int, int>*> Tables;
  Tables tables;
  std::queue<int> waiting;
};`,
		"Thing.cpp": `#include "Thing.h"
#include <iostream>
#include <set>
#define SAY std::cout
int helper();
int Thing::at(int i, int) const {
  if (i < 0) SAY << "std::cin";
  if (i > 9) return std::set<int>{i}.size();
  return !tables[i] + helper();
}
int main() { std::multiset<int> mine; std::cin.get(); }`,
		"helper.cpp": "int helper() { return 0; }",
		"unused.cpp": "int unused() { return 0; }",
	})
	program, err := compiler.BuildClass(t.Context(), folder, "Thing", map[string]string{
		"driver.cpp": "#include \"Thing.hpp\"\nint main() { return Thing().at(1, 0); }",
	})
	if err != nil {
		t.Fatalf("%#v", err)
	}
	defer program.Remove()

	got := slices.Clone(program.Sources.Files)
	for _, f := range slices.Concat(program.Sources.Repairs, program.Sources.Findings) {
		got = append(got, fmt.Sprintf("%s %s %s:%d", f.Kind, f.What, f.File, f.Line))
	}
	slices.Sort(got)
	want := []string{
		"Thing.cpp", "Thing.hpp",
		"container map Thing.hpp:12",
		"container queue Thing.hpp:14",
		"container set Thing.cpp:8",
		"container vector Thing.hpp:12",
		`file-name #include "Thing.h" was taken to mean Thing.hpp :0`,
		"helper.cpp",
		"public-member Thing::Thing(0) Thing.hpp:8",
		"public-member Thing::at(2) Thing.hpp:7",
		"public-member Thing::count Thing.hpp:10",
		"public-member Thing::inherited Thing.hpp:4",
		"stream cout Thing.cpp:7",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	if program.Sources.Sanitizers == "" {
		t.Skip("the compiler has no sanitizers")
	}
	stderr, _ := exec.Command(program.Path).CombinedOutput()
	if f := program.Diagnose(string(stderr)); f == nil || f.Kind != "undefined-behaviour" || f.File != "Thing.cpp" ||
		f.Line != 9 {
		t.Errorf("got %+v from\n%s", f, stderr)
	}
}
