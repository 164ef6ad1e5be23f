// This header has the habits of real submissions: it includes nothing,
// counts on "using namespace std" before it, and forgets a const.
class Player {
public:
    Player(vector<string>& words);
    ~Player();
    string generateProbeWord();
    void learn(string probe, int nInRightPlace, int nInWrongPlace);
private:
    Player(const Player&);
    string diary;
    bool spoiled;
};
