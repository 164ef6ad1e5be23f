"""Uses `tourney review` as the reward of a training loop: python3 reward.py"""

import json
import subprocess

# Without a penalty, a model would learn that the way to lose nothing is to give up at once.
# It must be more than a finished game can lose, which is less than Wordle's six probes.
UNFINISHED = 10.0

judge = subprocess.Popen(
    ["tourney", "review", "--feedback", "wordle", "--max-probes", "6", "--log", "-", "--format", "jsonl"],
    stdin=subprocess.PIPE,
    stdout=subprocess.PIPE,
    encoding="utf-8",
)


def reward(secret: str, probes: list[str]) -> float:
    """Returns the probes that a game's choices have saved against the reference's, whatever its luck."""
    assert judge.stdin and judge.stdout
    print(json.dumps({"secret": secret, "probes": probes}), file=judge.stdin, flush=True)
    game = json.loads(judge.stdout.readline())
    lost: float = sum(move["lost"] for move in game["moves"])
    return -lost if game["won"] else -lost - UNFINISHED


for attempt in ["crane", "moist", "pious"], ["crane"]:
    print(f"{reward('pious', attempt):.3f} for", *attempt)
judge.communicate()
