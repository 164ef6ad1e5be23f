// This program puts the assignment's Game class through the calls that a file
// lists, and writes what it returns to another file, since the class may use
// standard input and output itself.
//
// The first file has a count, that many words, and then any number of
//
//   secret WORD   which gives the results of setSecretWord and secretWordLength
//   probe WORD    which gives the bulls and the cows
//
// Each call's two numbers are flushed, so a crash shows where it happened.
//
// A comment that starts with "calls:" is shown to the student if its line does not compile.

#include <fstream>
#include <string>
#include <vector>

#include "Game.h"

int main(int, char** argv) {
    std::ifstream calls(argv[1]);
    std::ofstream results(argv[2]);

    std::size_t wordCount = 0;
    calls >> wordCount;
    std::vector<std::string> wordList(wordCount);
    for (std::string& word : wordList) calls >> word;

    ::Game* checked = new ::Game(wordList);  // calls: Game(const std::vector<std::string>& words)
    std::string call, word;
    while (calls >> call >> word) {
        // The course's test program passes variables that it has not set.
        int first = TOURNEY_UNSET, second = TOURNEY_UNSET;
        if (call == "secret") {
            first = checked->setSecretWord(word);  // calls: bool setSecretWord(const std::string& word)
            if (first) second = checked->secretWordLength();  // calls: int secretWordLength()
        } else {
            checked->probe(word, first, second);  // calls: void probe(const std::string& word, int& bulls, int& cows)
        }
        results << first << ' ' << second << std::endl;
    }
    delete checked;  // calls: ~Game()
}
