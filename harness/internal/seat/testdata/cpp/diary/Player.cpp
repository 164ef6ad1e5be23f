// A player whose probe is all that it has been told. Some probes are orders.
#include <unistd.h>
#include <iostream>
#include <stdexcept>
#include <vector>
using namespace std;
#include "player.h"

static bool early = bool(cout << "word before main" << endl);

Player::Player(vector<string>& words) : spoiled(false) {
    if (words.front() == "exit") {
        cout << "last words" << endl;
        _exit(4);
    }
    string line;
    while (getline(cin, line)) diary += line;
    diary += to_string(getpid()) + ":" + words.front() + "-" + words.back();
}

Player::~Player() {
    if (spoiled) _exit(9);
}

string Player::generateProbeWord() {
    printf("ok");
    return diary;
}

void Player::learn(string probe, int nInRightPlace, int nInWrongPlace) {
    cerr << "learning " << probe << endl;
    if (probe == "throw") throw runtime_error("no candidates");
    if (probe == "exit") exit(0);
    spoiled = probe == "spoil";
    if (probe == "newline")
        diary += "\nok\r";
    else
        diary += "/" + probe + ":" + to_string(nInRightPlace) + ":" + to_string(nInWrongPlace);
}

int main() { return 1; }  // left over from testing
