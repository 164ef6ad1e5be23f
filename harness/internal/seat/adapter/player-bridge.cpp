// This is the only file of the adapter that sees Player.h, so that the
// submission's names and macros meet none of the system's.

#include <string>
#include <vector>

#include "Player.h"

namespace tourney_bridge {

static ::Player* player;

// The list is not const, since some constructors leave that out.
void construct(std::vector<std::string>& words) { player = new ::Player(words); }

std::string probe() { return player->generateProbeWord(); }

void learn(std::string probe, int bulls, int cows) { player->learn(probe, bulls, cows); }

void destroy() { delete player; }

}  // namespace tourney_bridge
