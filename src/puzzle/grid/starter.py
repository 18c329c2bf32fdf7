"""A program for the step on a grid. Fill in `solve`; the rest reads and prints."""

import json
import sys


def solve(direction: int, cells: str) -> str:
    """The nine cells after the step, such as "##@#.#..#".

    `direction` is a key of the number pad: 8 is north, and 5 stays. `cells` are the three rows
    joined, such as "##.#@#..#": `#` is a wall, `.` is floor and `@` is the player.
    """
    # YOUR CODE HERE, or a call to a golf answer that you paste above.
    raise NotImplementedError("fill in `solve`")


if __name__ == "__main__":
    for line in sys.stdin:
        case = json.loads(line)
        answer = solve(case["directions"][0], "".join(case["map"]))
        print(json.dumps(answer), flush=True)
