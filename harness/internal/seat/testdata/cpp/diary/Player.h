// This header has the habits of real submissions: it includes nothing, and
// counts on "using namespace std" before it.
class Player {
public:
    Player(const vector<string>& words);
    ~Player();
    string generateProbeWord();
    void learn(string probe, int nInRightPlace, int nInWrongPlace);
private:
    Player(const Player&);
    string diary;
    bool spoiled;
};
