"""An example program for the step on a grid.

holmgang run --kind grid --solver "python3 examples/solvers/grid.py"
"""

import json
import random
import sys

RING = [8, 9, 6, 3, 2, 1, 4, 7]

Cell = tuple[int, int]


def neighbour(cell: Cell, key: int) -> Cell:
    """The cell that a key of the number pad leads to."""
    return cell[0] + 1 - (key - 1) // 3, cell[1] + (key - 1) % 3 - 1


def step(floor: set[Cell], player: Cell, key: int, dice: random.Random) -> Cell:
    if key == 5:
        return player
    for distance in range(5):
        keys = [RING[(RING.index(key) + turn) % 8] for turn in (-distance, distance)]
        free = [neighbour(player, k) for k in keys if neighbour(player, k) in floor]
        if free:
            return dice.choice(free)
    return player


def walk(rows: list[str], keys: list[int], dice: random.Random) -> list[str]:
    cells = {(y, x): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    floor = {cell for cell, symbol in cells.items() if symbol != "#"}
    player = next(cell for cell, symbol in cells.items() if symbol == "@")
    cells[player] = "."
    for key in keys:
        player = step(floor, player, key, dice)
    cells[player] = "@"
    return ["".join(cells[y, x] for x in range(len(row))) for y, row in enumerate(rows)]


if __name__ == "__main__":
    for line in sys.stdin:
        case = json.loads(line)
        answer = walk(case["map"], case["directions"], random.Random(case["seed"]))
        print(json.dumps(answer), flush=True)
