"""A starter program for the shield wall.

holmgang run --kind wall --solver "python3 examples/solvers/wall.py"
"""

import json
import sys
from dataclasses import dataclass

HEALTH = dict(J=15, B=6, C=10, M=8, S=8, E=20, K=10, W=8, F=5, P=15)
DAMAGE = dict(J=2, B=3, C=2, M=1, S=0, E=1, K=2, W=2, F=1, P=0)


@dataclass
class Fighter:
    letter: str
    health: int


Wall = list[Fighter]


def alive(wall: Wall, place: int) -> bool:
    return 0 <= place < len(wall) and wall[place].health > 0


def beside(wall: Wall, place: int, letters: str) -> bool:
    return any(alive(wall, p) and wall[p].letter in letters for p in (place - 1, place + 1))


def damage(wall: Wall, place: int) -> int:
    letter = wall[place].letter
    if not alive(wall, place) or DAMAGE[letter] == 0:
        return 0
    boosted = beside(wall, place, "S") or (letter == "W" and beside(wall, place, "KE"))
    return DAMAGE[letter] + boosted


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
    for place in range(len(attackers)):
        target = aim(wall, place + shift)
        if target is not None:
            taken[target] += damage(attackers, place)
    return [max(0, hurt - beside(wall, place, "P")) for place, hurt in enumerate(taken)]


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


def muster(letters: str) -> Wall:
    return [Fighter(letter, HEALTH[letter]) for letter in letters]


if __name__ == "__main__":
    for line in sys.stdin:
        case = json.loads(line)
        result = fight(muster(case["vikings"]), muster(case["saxons"]), case["close_ranks"])
        print(json.dumps(result), flush=True)
