#include "Player.h"

#include <algorithm>

namespace {

// Reports whether probe gets these bulls and cows from secret. A symbol is a
// byte here, so the player suits ASCII lists.
bool fits(const std::string& probe, const std::string& secret, int bulls, int cows) {
  int samePlace = 0;
  for (std::size_t i = 0; i < std::min(probe.size(), secret.size()); i++) {
    samePlace += probe[i] == secret[i];
  }
  if (samePlace != bulls) return false;

  unsigned char unmatched[256] = {};
  for (unsigned char c : secret) unmatched[c]++;
  int common = 0;
  for (unsigned char c : probe) {
    if (unmatched[c] > 0) {
      unmatched[c]--;
      common++;
    }
  }
  return common == bulls + cows;
}

}  // namespace

Player::Player(const std::vector<std::string>& words) : words_(words) {
  for (const std::string& word : words_) candidates_.push_back(&word);
}

std::string Player::generateProbeWord() { return *candidates_.front(); }

void Player::learn(std::string probe, int nInRightPlace, int nInWrongPlace) {
  // The probe did not win, so it is not the secret, even if it fits.
  auto ruledOut = [&](const std::string* word) {
    return *word == probe || !fits(probe, *word, nInRightPlace, nInWrongPlace);
  };
  candidates_.erase(std::remove_if(candidates_.begin(), candidates_.end(), ruledOut), candidates_.end());
}
