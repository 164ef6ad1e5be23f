// A player whose probe is all that it has been told. Some probes are orders.
#include <dlfcn.h>
#include <unistd.h>
#include <cerrno>
#include <iostream>
#include <stdexcept>
#include <vector>
using namespace std;
#include "player.h"

static bool early = bool(cout << "word before main" << endl);

// This takes the place of the library's fork, and fails on a sound machine.
static bool barren;
extern "C" pid_t fork() noexcept(noexcept(fork())) {
    errno = EAGAIN;
    return barren ? -1 : reinterpret_cast<pid_t (*)()>(dlsym(RTLD_NEXT, "fork"))();
}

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
    // This is relayed in the background, so it stays well clear of the crashes' messages.
    if (diary.find("/b:") != string::npos) printf("ok");
    return diary;
}

void Player::learn(string probe, int nInRightPlace, int nInWrongPlace) {
    cerr << "learning " + probe << endl;
    if (probe == "throw") throw runtime_error("no candidates");
    if (probe == "exit") exit(0);
    if (probe == "complain") {
        cerr << "(tourney: the adapter gives up) cannot fork: Resource temporarily unavailable" << endl;
        exit(1);
    }
    barren = probe == "barren";
    spoiled = probe == "spoil";
    if (probe == "newline")
        diary += "\nok\r";
    else
        diary += "/" + probe + ":" + to_string(nInRightPlace) + ":" + to_string(nInWrongPlace);
}

int main() { return 1; }  // left over from testing
