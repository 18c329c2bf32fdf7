"""The function that is measured, in the shape of the starter for the grid."""

import json
import sys

RING = [1, 2, 5, 8, 7, 6, 3, 0]


def solve(direction: int, cells: str) -> str:
    if direction == 5:
        return cells
    wanted = RING.index("789456123".index(str(direction)))
    for turn in (0, 1, -1, 2, -2, 3, -3, 4):
        cell = RING[(wanted + turn) % 8]
        if cells[cell] == ".":
            floor = cells.replace("@", ".")
            return floor[:cell] + "@" + floor[cell + 1 :]
    return cells


if __name__ == "__main__":
    for line in sys.stdin:
        case = json.loads(line)
        print(json.dumps(solve(case["directions"][0], "".join(case["map"]))), flush=True)
