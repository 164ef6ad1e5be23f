package cli

import (
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/harness/record"
	"github.com/tourney/tourney/internal/process/cmdline"
	"github.com/tourney/tourney/internal/process/cxx"
)

// orderlyPlayer probes the words in the order of the list.
const orderlyPlayer = `#include <string>
#include <vector>
class Player {
public:
    Player(const std::vector<std::string>& words) : words(words) {}
    std::string generateProbeWord() { return words[next++]; }
    void learn(std::string, int, int);
private:
    std::vector<std::string> words;
    std::size_t next = 0;
};
`

func TestAPagesCommandFailsAlikeOnTheStudentsOwnFolder(t *testing.T) {
	needCompiler(t)
	const learn = "#include <cstdlib>\nvoid Player::learn(std::string, int, int) "
	for _, tt := range []struct {
		name, assignment, failure string
		files                     map[string]string
	}{
		{"headers apart", "player", "exited with status 7", map[string]string{
			"hw/include/Player.h": orderlyPlayer,
			"hw/src/Player.cpp":   "#include \"../include/Player.h\"\n" + learn + "{ std::exit(7); }",
		}},
		{"renamed, with a wrong signature", "player", `Game must have the public member "int secretWordLength()"`,
			map[string]string{
				"Player-1.h": orderlyPlayer + "inline void Player::learn(std::string, int, int) {}",
				"Game (2).h": "struct Game { template <class T> Game(T) {}\n" +
					"template <class T> bool setSecretWord(T) { return true; }\nint secretWordLength(int); };",
			}},
		{"a newer header beside one that builds", "player", "exited with status 7", map[string]string{
			"Player.h":   orderlyPlayer + "inline void Player::learn(std::string, int, int) {}",
			"Player-1.h": orderlyPlayer + strings.Replace(learn, "void", "inline void", 1) + "{ std::exit(7); }",
		}},
		{"a checker in parts", "crossword", "grid.cpp:1:2: error: #error unfinished", map[string]string{
			"src/main.cpp":   "#include \"grid.h\"\nint main() { return cells(); }",
			"include/grid.h": "int cells();",
			"lib/grid.cpp":   "#error unfinished",
		}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			own, out := writeTree(t, tt.files), t.TempDir()
			listing := func() (names []string) {
				fs.WalkDir(os.DirFS(own), ".", func(name string, _ fs.DirEntry, err error) error {
					names = append(names, name)
					return err
				})
				return names
			}
			before, words := listing(), writeFile(t, "words.txt", "cat\ndog\nowl\n")
			args := []string{"grade", tt.assignment, own, "--one", "--out", out}
			if tt.assignment == "player" {
				args = append(args, "--words", words, "--call-budget", "1m")
			}
			graded := tourney(t, args...)
			pages, _ := filepath.Glob(filepath.Join(out, "feedback", "*.html"))
			if graded.status != 0 || len(pages) != 1 {
				t.Fatalf("got %+v and the pages %q", graded, pages)
			}
			data, _ := os.ReadFile(pages[0])
			commands := regexp.MustCompile(`tourney [^<\n]*--cpp YOUR_FOLDER[^<\n]*`).FindAllString(string(data), -1)
			if page := html.UnescapeString(string(data)); commands == nil || !strings.Contains(page, tt.failure) {
				t.Fatalf("the page lacks a command or %q:\n%s", tt.failure, page)
			}
			for _, command := range commands {
				args, err := cmdline.Split(html.UnescapeString(command))
				if err != nil {
					t.Fatal(err)
				}
				for i := range args {
					args[i] = strings.NewReplacer("YOUR_FOLDER", own, "WORD_LIST", words).Replace(args[i])
				}
				got := tourney(t, args[1:]...)
				shown := strings.Join(strings.Fields(got.stdout+got.stderr), " ")
				if got.status != 1 || !strings.Contains(shown, tt.failure) || strings.Contains(shown, "tourney-cpp-") ||
					strings.Contains(shown, "the folder has no") {
					t.Errorf("%s: got %+v, want %q", command, got, tt.failure)
				}
				if strings.Contains(tt.failure, "secretWordLength") &&
					!strings.Contains(shown, "| if (first) second = checked->secretWordLength();") {
					t.Errorf("%s: the compiler does not quote the call that fails:\n%s", command, got.stderr)
				}
			}
			if after := listing(); !slices.Equal(before, after) {
				t.Errorf("the student's folder now holds %q", after)
			}
		})
	}
}

func TestAFolderThatBuildsAsItLiesKeepsItsSourcesAndDigest(t *testing.T) {
	needCompiler(t)
	own := writeTree(t, map[string]string{
		"hw/Player.h":  orderlyPlayer + "#include \"learn.txt\"",
		"hw/learn.txt": "inline void Player::learn(std::string, int, int) {}",
		"lab/list.h":   "",
	})
	out := filepath.Join(t.TempDir(), "run.json")
	got := tourney(t, "run", "--cpp", own, "--words", writeFile(t, "words.txt", "cat\ndog\n"), "--out", out,
		"--call-budget", "1m")
	if got.status != 0 {
		t.Fatalf("got %+v", got)
	}
	folder, err := cxx.Read(filepath.Join(own, "hw"))
	stored, _ := os.ReadFile(out)
	if err != nil || !strings.Contains(string(stored), folder.SHA256) ||
		strings.Contains(string(stored), string(record.BuildFailed)) {
		t.Errorf("got %v and the run %s", err, stored)
	}
}
