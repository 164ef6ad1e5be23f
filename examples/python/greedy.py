"""Probes the first candidate: tourney run --exec 'py=python3 greedy.py'"""

import sys


def score(probe: str, secret: str) -> tuple[int, int]:
    bulls = sum(p == s for p, s in zip(probe, secret))
    common = sum(min(probe.count(c), secret.count(c)) for c in set(probe))
    return bulls, common - bulls


def main() -> None:
    saved: list[list[str]] = []
    for line in sys.stdin:
        answer = "ok"
        match line.split():
            case ["tourney", "1", *rules]:
                prefix_wins = "win=prefix" in rules
                answer = "hello" if "--no-undo" in sys.argv else "hello undo"
            case ["words", count]:
                words = [sys.stdin.readline().strip() for _ in range(int(count))]
                answer = "ready"
            case ["game"]:
                candidates, saved = words, []
            case ["game", length]:
                candidates, saved = [w for w in words if len(w) == int(length)], []
            case ["probe"]:
                answer = "word " + candidates[0]
            case ["learn", probe, bulls, cows]:
                feedback = int(bulls), int(cows)
                unbeaten = (w for w in candidates if not (probe.startswith(w) if prefix_wins else probe == w))
                candidates = [w for w in unbeaten if score(probe, w) == feedback]
            case ["save"]:
                saved.append(candidates)
            case ["restore"]:
                candidates = saved.pop()
            case ["quit"]:
                return
        print(answer, flush=True)  # the harness waits for each line


main()
