"""A starter program for the hydra. It searches head by head, so it can't do huge ones.

holmgang run --kind hydra --solver "python3 examples/solvers/hydra.py"
"""

import json
import sys
from collections import deque


def ceiling(heads: int, regrow: int, cuts: list[int]) -> int:
    """Some shortest plan never has more heads than this; docs/hydra-search.md says why."""
    rise = sum(regrow - cut for cut in cuts if cut < regrow)
    fall = sum(cut - regrow for cut in cuts if cut > regrow)
    return max(heads, 3 * regrow) + 2 * rise + fall


def slay(start: int, regrow: int, cuts: list[int], bisector: bool) -> list[str] | None:
    most = ceiling(start, regrow, cuts)
    plans: dict[int, list[str]] = {start: []}
    queue = deque([start])
    while queue:
        heads = queue.popleft()
        moves = {f"-{cut}" if cut else "wait": heads - cut for cut in cuts if cut <= heads}
        if bisector and heads % 2 == 0:
            moves["/2"] = heads // 2
        for sword, left in moves.items():
            if left == 0:
                return [*plans[heads], sword]
            if left + regrow <= most and left + regrow not in plans:
                plans[left + regrow] = [*plans[heads], sword]
                queue.append(left + regrow)
    return None


if __name__ == "__main__":
    for line in sys.stdin:
        case = json.loads(line)
        plan = slay(case["heads"], case["regrow"], case["cuts"], case["bisector"])
        print(" ".join(plan) if plan else "impossible", flush=True)
