"""A program for the shield wall. Fill in `solve`; the rest reads and prints."""

import json
import sys


def solve(vikings: str, saxons: str) -> object:
    """Who wins: "vikings" or "saxons".

    Each wall has one letter for each fighter, from left to right, such as "MMJ" and "FEF".

    You may return more, and all of it is checked. For "J" against "F":

        {"winner": "vikings", "rounds": 3, "survivors": "J", "health": [12], "log": log}

    With a log, a failure names the first round and fighter that go wrong. Keep it short, as some
    battles have thousands of rounds. After each round, with the health in each wall:

        if len(log) < 30:
            log.append({"vikings": list(viking_health), "saxons": list(saxon_health)})
    """
    # YOUR CODE HERE, or a call to a golf answer that you paste above.
    raise NotImplementedError("fill in `solve`")


if __name__ == "__main__":
    for line in sys.stdin:
        case = json.loads(line)
        answer = solve(case["vikings"], case["saxons"])
        print(json.dumps(answer), flush=True)
