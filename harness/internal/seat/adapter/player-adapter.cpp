// This program makes the assignment's Player class speak the line protocol.
//
// A Player is good for one game and cannot be copied, so the adapter copies the
// process instead. One process constructs the player and never plays:
// "game" forks it, and "save" forks the fork. The youngest process serves the
// requests while its ancestors wait, and it exits to "restore" its parent.
//
// The adapter adds these answers to the protocol:
//
//   note stdin, note stdout   before an answer: the player has used that file
//   hex BYTES                 for "word": the probe holds a line end
//   lost exit N, lost signal N
//                             for any answer: the game's process has died, but
//                             the constructor's is ready for another "game"
//   refused CAUSE             for any answer: it cannot fork, and waits to be ended

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <string>
#include <vector>

namespace tourney_bridge {
void construct(std::vector<std::string>& words);
std::string probe();
void learn(std::string probe, int bulls, int cows);
void destroy();
}  // namespace tourney_bridge

namespace {

// Why the youngest process ended. An exit status could not say, because the
// player may call exit with any.
enum class Ending { Died, Restore, NewGame, Quit };

// What all the processes share.
struct Shared {
    Ending ending;
    bool haveStatus;
    int status;  // of the youngest process
    std::atomic<bool> stdoutUsed, relaying;
    bool stdoutNoted, stdinNoted;
};

Shared* shared;
int requestFile, answerFile;
int stdoutPipe;  // the reading end of the player's standard output

// Ends for want of something that the machine owes it. The harness then looks
// for that shortage, as after any program's complaint.
[[noreturn]] void failToStart() {
    std::perror("the adapter cannot start");
    _exit(1);
}

void writeAll(int file, const char* data, size_t size) {
    while (size > 0) {
        ssize_t n = write(file, data, size);
        if (n < 0 && errno == EINTR) continue;
        if (n < 0) _exit(1);
        data += n;
        size -= n;
    }
}

void writeAll(int file, const std::string& text) { writeAll(file, text.data(), text.size()); }

int bytesWaiting(int file) {
    int n = 0;
    ioctl(file, FIONREAD, &n);
    return n;
}

// Forks a child that dies with its parent, and returns what fork does.
pid_t forkChild() {
    pid_t pid = fork();
#ifdef __linux__
    if (pid == 0) prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    return pid;
}

// Ends as a child did.
[[noreturn]] void passOn(int status) {
    if (WIFSIGNALED(status)) {
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    _exit(WEXITSTATUS(status));
}

// Copies the player's standard output to standard error. The relay is the
// player's parent so that it is the last to end, and loses nothing in a crash.
[[noreturn]] void relayStdout(pid_t player) {
    char buffer[1 << 14];
    pollfd readable = {stdoutPipe, POLLIN, 0};
    int status = 0;
    for (bool ended = false; !ended;) {
        // A program that the player has started may keep the pipe open for good.
        bool hungUp = poll(&readable, 1, 100) > 0 && bytesWaiting(stdoutPipe) == 0;
        ended = waitpid(player, &status, hungUp ? 0 : WNOHANG) == player;
        while (bytesWaiting(stdoutPipe) > 0) {
            // The flags are up before the pipe is empty, so one or the other tells.
            shared->stdoutUsed = shared->relaying = true;
            ssize_t n = read(stdoutPipe, buffer, sizeof buffer);
            if (n > 0) writeAll(STDERR_FILENO, buffer, n);
            shared->relaying = false;
        }
    }
    passOn(status);
}

// Moves the protocol off standard input and output. It runs before the
// submission's static constructors, which may already print.
__attribute__((constructor(101))) void takeOverFiles() {
    void* page = mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    int in[2], out[2];
    if (page == MAP_FAILED || pipe(in) < 0 || pipe(out) < 0) failToStart();
    shared = static_cast<Shared*>(page);

    // A player that crashes in a thousand positions must not fill the disk.
    rlimit noCore = {0, 0};
    setrlimit(RLIMIT_CORE, &noCore);

    stdoutPipe = out[0];
    if (pid_t player = forkChild()) {
        if (player < 0) failToStart();
        close(in[1]);
        close(out[1]);
        relayStdout(player);
    }
    requestFile = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    answerFile = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (requestFile < 0 || answerFile < 0) failToStart();

    // Standard input is one empty line. Once that is gone, it has been read.
    writeAll(in[1], "\n", 1);
    dup2(in[0], STDIN_FILENO);
    dup2(out[1], STDOUT_FILENO);
    close(in[0]);
    close(in[1]);
    close(out[1]);
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
}

// Returns the next line, or "quit" at the end of input. The harness sends one
// request at a time, so the buffer is empty whenever the process forks.
std::string readLine() {
    static char buffer[1 << 12];
    static ssize_t next, end;
    std::string line;
    for (;;) {
        while (next < end) {
            char c = buffer[next++];
            if (c == '\n') return line;
            line += c;
        }
        next = 0;
        end = read(requestFile, buffer, sizeof buffer);
        if (end == 0 || (end < 0 && errno != EINTR)) return "quit";
    }
}

// Reads "KEYWORD N", and returns the N lines after it.
std::vector<std::string> readList() {
    std::string request = readLine();
    std::vector<std::string> words(std::atoi(&request[request.find(' ') + 1]));
    for (std::string& word : words) word = readLine();
    return words;
}

void answer(const std::string& line) {
    // Each fork would print what is left in a buffer again.
    std::cout.flush();
    std::fflush(stdout);
    std::string notes;
    if (!shared->stdoutNoted && (bytesWaiting(stdoutPipe) > 0 || shared->stdoutUsed)) {
        shared->stdoutNoted = true;
        notes += "note stdout\n";
    }
    if (!shared->stdinNoted && bytesWaiting(STDIN_FILENO) == 0) {
        shared->stdinNoted = true;
        notes += "note stdin\n";
    }
    writeAll(answerFile, notes + line + "\n");
}

void answerProbe(const std::string& probe) {
    if (probe.find_first_of("\r\n") == std::string::npos || probe.size() > 1 << 14) {
        std::string line = "word " + probe;
        for (char& c : line) {
            if (c == '\r' || c == '\n') c = ' ';  // it is illegal for its length anyway
        }
        return answer(line);
    }
    std::string line = "hex ";
    for (unsigned char c : probe) {
        line += "0123456789abcdef"[c >> 4];
        line += "0123456789abcdef"[c & 15];
    }
    answer(line);
}

// Takes "learn WORD BULLS COWS". Under --verbatim, WORD may hold spaces.
void learn(const std::string& request) {
    size_t word = request.find(' ') + 1, cows = request.rfind(' ') + 1, bulls = request.rfind(' ', cows - 2) + 1;
    tourney_bridge::learn(request.substr(word, bulls - 1 - word), std::atoi(&request[bulls]), std::atoi(&request[cows]));
}

// Ends as the course's test program would, so that a faulty destructor or a sanitizer's
// leak check has its say.
[[noreturn]] void quit() {
    shared->ending = Ending::Quit;
    tourney_bridge::destroy();
    std::exit(0);
}

[[noreturn]] void leave(Ending ending) {
    shared->ending = ending;
    _exit(0);
}

// Reports a fork that has failed. All processes stay, so that the harness finds
// the machine as short of them as the adapter did.
[[noreturn]] void refuse() {
    const char* cause = std::strerror(errno);
    answer(std::string("refused cannot fork: ") + cause);
    for (;;) pause();
}

// Forks. It returns true at once in the child, and false in the parent when the
// child has ended.
bool inNewProcess() {
    shared->ending = Ending::Died;
    shared->haveStatus = false;
    pid_t pid = forkChild();
    if (pid < 0) refuse();
    if (pid == 0) return true;
    int status = 0;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    if (!shared->haveStatus) shared->status = status;
    shared->haveStatus = true;
    return false;
}

bool startsGame(const std::string& request) { return request.compare(0, 4, "game") == 0; }

[[noreturn]] void playGame() {
    answer("ok");
    for (;;) {
        std::string request = readLine();
        if (request == "probe") {
            answerProbe(tourney_bridge::probe());
            continue;
        }
        if (request == "quit") quit();
        if (request == "restore") leave(Ending::Restore);
        if (startsGame(request)) leave(Ending::NewGame);
        if (request != "save") {
            learn(request);
        } else if (!inNewProcess()) {
            if (shared->ending != Ending::Restore) _exit(0);
            shared->ending = Ending::Died;
            shared->haveStatus = false;
        }
        answer("ok");
    }
}

void reportLostGame() {
    // The player's last output belongs before the mark, which the harness
    // defines, and waits for on standard error.
    while (bytesWaiting(stdoutPipe) > 0 || shared->relaying) usleep(100);
    writeAll(STDERR_FILENO, TOURNEY_CRASH_MARK "\n");
    int status = shared->status;
    answer(WIFSIGNALED(status) ? "lost signal " + std::to_string(WTERMSIG(status))
                               : "lost exit " + std::to_string(WEXITSTATUS(status)));
}

}  // namespace

int main() {
    // A Player has no way to learn the rules, or which words it may probe. The
    // harness greets it only where the feedback is bulls and cows.
    if (readLine().compare(0, 10, "tourney 2 ") == 0) {
        answer("hello 2 undo");
        readList();
        answer("ok");
    } else {
        answer("hello undo");
    }

    // The list lives as long as the player, which may keep a reference to it.
    std::vector<std::string> words = readList();
    tourney_bridge::construct(words);
    answer("ready");

    while (startsGame(readLine())) {
        do {
            if (inNewProcess()) playGame();
        } while (shared->ending == Ending::NewGame);
        if (shared->ending == Ending::Quit) passOn(shared->status);
        reportLostGame();
    }
    quit();
}
