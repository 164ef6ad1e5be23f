// This is the only file of the adapter that sees Player.h, so that the
// submission's names and macros meet none of the system's.
//
// A comment that starts with "calls:" is shown to the student if its line does not compile.

#include <string>
#include <vector>

#include "Player.h"

namespace tourney_bridge {

static ::Player* player;

// The list is not const, since some constructors leave that out.
void construct(std::vector<std::string>& words) {
    player = new ::Player(words);  // calls: Player(const std::vector<std::string>& words)
}

std::string probe() { return player->generateProbeWord(); }  // calls: std::string generateProbeWord()

void learn(std::string probe, int bulls, int cows) {
    player->learn(probe, bulls, cows);  // calls: void learn(std::string probe, int bulls, int cows)
}

void destroy() { delete player; }  // calls: ~Player()

}  // namespace tourney_bridge
