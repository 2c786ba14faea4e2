"""Fire and losses (CIL-27, CIL-28)."""

from collections.abc import Sequence
from dataclasses import dataclass

from adjudicator.engine import Game

from .audience import To
from .pieces import Unit
from .scenario import Rules
from .state import World

DIE = 10


def scores(game: Game[World], purpose: str, values: Sequence[int], to: To) -> list[int]:
    """The hits that each Attack value scores. One roll has a die for every unit that is still firing."""
    hits, firing = [0] * len(values), [(n, value) for n, value in enumerate(values) if value > 0]
    while firing:
        roll = game.roll(purpose, dice=len(firing), sides=DIE, to=to, rule="CIL-27")
        roll.summed, roll.outcome = False, f"from {' '.join(str(value) for _, value in firing)}"
        firing = [
            (n, value - face) for (n, value), face in zip(firing, roll.faces, strict=True) if value > face
        ]
        for n, _ in firing:
            hits[n] += 1
    return hits


@dataclass
class Volley:
    """Hits that are about to fall on some units, oldest first."""

    hits: int
    targets: Sequence[Unit]
    bonus: int = 0


def _defence(rules: Rules, unit: Unit, bonus: int = 0) -> int:
    return min(rules.battle.most_defence, rules.units[unit.kind].defence + bonus)


def _deal(rules: Rules, volley: Volley, faces: Sequence[int]) -> list[int]:
    """One hit for each face, round the living units. Gives the Defence that each met."""
    living, met, turn = [unit for unit in volley.targets if unit.hits], [], 0
    for face in faces:
        if not living:
            break
        unit = living[turn := turn % len(living)]
        met.append(_defence(rules, unit, volley.bonus))
        if face > met[-1]:
            unit.hits -= 1
        if unit.hits:
            turn += 1
        else:
            del living[turn]
    return met


def land(game: Game[World], purpose: str, volleys: Sequence[Volley], to: To) -> None:
    """One roll has a die for every hit, which the target's Defence may cancel."""
    if not (count := sum(volley.hits for volley in volleys)):
        return
    roll = game.roll(purpose, dice=count, sides=DIE, to=to, rule="CIL-28")
    faces, met = iter(roll.faces), []
    for volley in volleys:
        dealt = _deal(game.state.rules, volley, [next(faces) for _ in range(volley.hits)])
        met += [*map(str, dealt), *"-" * (volley.hits - len(dealt))]
    roll.summed, roll.outcome = False, f"against {' '.join(met)}"


def wound(rules: Rules, units: Sequence[Unit], hits: int) -> None:
    """Hits that go round the units and cannot be cancelled (CIL-32)."""
    _deal(rules, Volley(hits, units), [rules.battle.most_defence + 1] * hits)


def scatter(
    game: Game[World], purpose: str, units: Sequence[Unit], hits: int, to: To, *, aimed: bool
) -> None:
    """Each hit falls on a random unit of a group (CIL-34). Defence counts only against aimed fire."""
    for _ in range(hits):
        if living := [unit for unit in units if unit.hits]:
            unit = game.pick(f"{purpose}: the unit hit", living, to=to, rule="CIL-34")
            if aimed:
                land(game, f"{purpose}: defence", [Volley(1, [unit])], to)
            else:
                unit.hits -= 1


class Losses:
    """What some units have lost since this was made."""

    def __init__(self, rules: Rules, units: Sequence[Unit]) -> None:
        self._rules, self._units = rules, [unit for unit in units if unit.hits]
        self.before = sum(unit.hits for unit in units)

    @property
    def hits(self) -> int:
        return self.before - sum(unit.hits for unit in self._units)

    @property
    def dead(self) -> str:
        return self._rules.tally(unit.kind for unit in self._units if not unit.hits)
