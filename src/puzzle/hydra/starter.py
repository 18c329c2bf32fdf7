"""A program for the hydra. Fill in `solve`; the rest reads and prints."""

import json
import sys


def solve(heads: int, regrow: int, cuts: list[int], bisector: bool) -> list[str] | None:
    """A shortest plan that kills, such as ["-1", "/2", "-9"], or None if there is none.

    `cuts` has the heads that each sword cuts, such as [1, 9]. `/2` is the bisector.
    """
    # YOUR CODE HERE, or a call to a golf answer that you paste above.
    raise NotImplementedError("fill in `solve`")


if __name__ == "__main__":
    for line in sys.stdin:
        case = json.loads(line)
        answer = solve(case["heads"], case["regrow"], case["cuts"], case["bisector"])
        print(json.dumps(answer), flush=True)
