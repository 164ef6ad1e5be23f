// A player with the assignment's interface, which probes the first candidate:
//
//   tourney run --cpp examples/cpp --win exact

#ifndef PLAYER_H
#define PLAYER_H

#include <string>
#include <vector>

class Player {
 public:
  Player(const std::vector<std::string>& words);
  std::string generateProbeWord();
  void learn(std::string probe, int nInRightPlace, int nInWrongPlace);

  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

 private:
  const std::vector<std::string> words_;
  std::vector<const std::string*> candidates_;
};

#endif
