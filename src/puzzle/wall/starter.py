"""A program for the shield wall. Fill in `solve`; the rest reads and prints."""

import json
import sys


def solve(vikings: str, saxons: str) -> str:
    """Who wins: "vikings" or "saxons".

    Each wall has one letter for each fighter, from left to right, such as "MMJ" and "FEF".
    """
    # YOUR CODE HERE, or a call to a golf answer that you paste above.
    raise NotImplementedError("fill in `solve`")


if __name__ == "__main__":
    for line in sys.stdin:
        case = json.loads(line)
        answer = solve(case["vikings"], case["saxons"])
        print(json.dumps(answer), flush=True)
