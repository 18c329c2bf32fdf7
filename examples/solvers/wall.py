"""An example program for the shield wall.

holmgang run --kind wall --solver "python3 examples/solvers/wall.py"
"""

import json
import sys
from dataclasses import dataclass
from typing import Any


@dataclass
class Fighter:
    letter: str
    health: int
    damage: int
    boosts: str | list[str] = ""  # "all", or the letters that get the gift
    protects: str | list[str] = ""


STANDARD: dict[str, dict[str, Any]] = {
    "J": {"health": 15, "damage": 2},
    "B": {"health": 6, "damage": 3},
    "C": {"health": 10, "damage": 2},
    "M": {"health": 8, "damage": 1},
    "S": {"health": 8, "damage": 0, "boosts": "all"},
    "E": {"health": 20, "damage": 1, "boosts": ["W"]},
    "K": {"health": 10, "damage": 2, "boosts": ["W"]},
    "W": {"health": 8, "damage": 2},
    "F": {"health": 5, "damage": 1},
    "P": {"health": 15, "damage": 0, "protects": "all"},
}

Wall = list[Fighter]


def alive(wall: Wall, place: int) -> bool:
    return 0 <= place < len(wall) and wall[place].health > 0


def is_given(wall: Wall, place: int, gift: str) -> bool:
    gifts = (getattr(wall[p], gift) for p in (place - 1, place + 1) if alive(wall, p))
    return any(to == "all" or wall[place].letter in to for to in gifts)


def damage(wall: Wall, place: int) -> int:
    if not alive(wall, place) or wall[place].damage == 0:
        return 0
    return wall[place].damage + is_given(wall, place, "boosts")


def aim(enemies: Wall, opposite: int) -> int | None:
    if alive(enemies, opposite):
        return opposite
    diagonal = [p for p in (opposite - 1, opposite + 1) if alive(enemies, p)]
    last = len(enemies) - 1
    return min(diagonal, key=lambda p: (enemies[p].health, min(p, last - p)), default=None)


def losses(wall: Wall, attackers: Wall) -> list[int]:
    """The health that each fighter of `wall` loses this round."""
    shift = int((len(wall) - len(attackers)) / 2)  # centre on centre
    taken = [0] * len(wall)
    # Those further out have nobody within reach.
    for place in range(max(0, -1 - shift), min(len(attackers), len(wall) + 1 - shift)):
        target = aim(wall, place + shift)
        if target is not None:
            taken[target] += damage(attackers, place)
    return [hurt and hurt - is_given(wall, place, "protects") for place, hurt in enumerate(taken)]


def fight(vikings: Wall, saxons: Wall, close_ranks: bool) -> dict[str, str | int]:
    rounds = 0
    while any(lost := losses(vikings, saxons) + losses(saxons, vikings)):
        rounds += 1
        for fighter, loss in zip(vikings + saxons, lost, strict=True):
            fighter.health -= loss
        if close_ranks:
            vikings, saxons = ([f for f in wall if f.health > 0] for wall in (vikings, saxons))
    vikings_stand, saxons_stand = (any(f.health > 0 for f in wall) for wall in (vikings, saxons))
    winner = ["draw", "vikings", "saxons", "stalemate"][vikings_stand + 2 * saxons_stand]
    return {"winner": winner, "rounds": rounds}


def muster(letters: str, table: dict[str, dict[str, Any]]) -> Wall:
    fields = ("health", "damage", "boosts", "protects")
    return [Fighter(it, **{k: v for k, v in table[it].items() if k in fields}) for it in letters]


if __name__ == "__main__":
    for line in sys.stdin:
        case = json.loads(line)
        table = case.get("fighters", STANDARD)  # sent only under --variants
        vikings, saxons = muster(case["vikings"], table), muster(case["saxons"], table)
        print(json.dumps(fight(vikings, saxons, case["close_ranks"])), flush=True)
