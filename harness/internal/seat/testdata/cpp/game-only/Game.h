// A right Game class, all in its header.
#include <string>
#include <vector>

class Game {
public:
    Game(const std::vector<std::string>& words) : words(words) {}

    bool setSecretWord(const std::string& word) {
        for (const std::string& w : words) {
            if (w == word) {
                secret = word;
                return true;
            }
        }
        return false;
    }

    int secretWordLength() const { return secret.size(); }

    void probe(const std::string& probe, int& bulls, int& cows) {
        bulls = cows = 0;
        std::string unmatched = secret;
        for (size_t i = 0; i < probe.size(); i++) {
            bulls += i < secret.size() && probe[i] == secret[i];
            size_t at = unmatched.find(probe[i]);
            if (at != std::string::npos) {
                unmatched.erase(at, 1);
                cows++;
            }
        }
        cows -= bulls;
    }

private:
    std::vector<std::string> words;
    std::string secret;
};
