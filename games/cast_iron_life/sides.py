"""One side of a battle: its four areas, and how units move between them (CIL-25, CIL-29)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle

from .effectiveness import attack_value, of_force
from .events import Array
from .pieces import Force, Unit
from .plans import Term, plan_of, postings
from .state import World
from .tables import AREAS, Area

_DEAL: tuple[Area, ...] = ("main", "left", "right", "main", "reserve")
FLANKS: tuple[Area, ...] = ("left", "right")
FRONT: tuple[Area, ...] = ("main", *FLANKS)


@dataclass(eq=False)
class Fighter:
    """A unit keeps the leader and the supply level of the force that it came with."""

    unit: Unit
    force: Force


def by_age(fighters: Iterable[Fighter]) -> list[Fighter]:
    return sorted(fighters, key=lambda fighter: fighter.unit.number)


def units_of(fighters: Iterable[Fighter]) -> list[Unit]:
    return [fighter.unit for fighter in fighters]


class Side:
    """The forces that fight together, with their plan and where each unit stands."""

    def __init__(self, state: World, force: Force, terms: Sequence[Term] = ()) -> None:
        self.state, self.rules, self.force = state, state.rules, force
        self.plan = plan_of(state, force.seat, force.name, terms)
        self.areas: dict[Area, list[Fighter]] = {a: [] for a in AREAS if force.role == "army" or a == "main"}
        self.overrun: set[Area] = set()
        self.forces = [force]
        """Those that have units on the field."""
        self.coming: list[tuple[tuple[int, int], Force]] = []
        self.brought = sum(unit.hits for unit in force.units)
        self._ration: int | None = None
        self._deploy(terms)
        self.began = {area: len(fighters) for area, fighters in self.areas.items()}

    def _deploy(self, terms: Sequence[Term]) -> None:
        left = [Fighter(unit, self.force) for unit in self.force.units]
        if self.force.role != "army":
            self.areas["main"] = left
            return
        for area, lots in postings(self.state, self.force, terms).items():
            for lot in lots:
                posted = [each for each in left if each.unit.kind == lot.item][: lot.count]
                self.areas[area] += posted
                left = [each for each in left if each not in posted]
        for fighter, area in zip(left, cycle(_DEAL)):
            self.areas[area].append(fighter)
        if not self.areas["main"]:
            oldest = self.fighters[0]
            self.areas = {
                area: [each for each in here if each is not oldest] for area, here in self.areas.items()
            }
            self.areas["main"] = [oldest]

    def join(self, force: Force, area: Area) -> None:
        self.forces.append(force)
        self.brought += sum(unit.hits for unit in force.units)
        self.areas[area] += [Fighter(unit, force) for unit in force.units]

    @property
    def fighters(self) -> list[Fighter]:
        return by_age(fighter for here in self.areas.values() for fighter in here)

    @property
    def encircled(self) -> bool:
        return "reserve" in self.overrun

    def has_lost(self, percent: int) -> bool:
        left = sum(fighter.unit.hits for here in self.areas.values() for fighter in here)
        return 100 * (self.brought - left) >= percent * self.brought

    def encircle(self) -> None:
        """Until the battle ends it has no more supply than a cut-off army there would be given (CIL-30)."""
        self._ration = self.rules.supply.lines[self.state.footing(self.force, ())].free

    def value(self, fighter: Fighter) -> int:
        level = fighter.force.level if self._ration is None else min(fighter.force.level, self._ration)
        return attack_value(self.rules, fighter.unit, fighter.force.leader, level)

    def bury(self) -> None:
        self.areas = {area: [each for each in here if each.unit.hits] for area, here in self.areas.items()}

    def tire(self, fighters: Iterable[Fighter], rest: int) -> None:
        for unit in units_of(fighters):
            unit.rest = max(0, min(self.rules.condition.rest, unit.rest - rest))

    def draw(self, area: Area, fighter: Fighter | None = None) -> bool:
        """Move a unit of the Reserve, by default its oldest, to a front area."""
        if not (reserve := self.areas.get("reserve")):
            return False
        fighter = fighter or by_age(reserve)[0]
        reserve.remove(fighter)
        self.areas[area].append(fighter)
        self.tire([fighter], self.rules.battle.shift_rest)
        return True

    def shift(self, *, attacking: bool) -> None:
        for area in FRONT:
            if area not in self.overrun and len(self.areas.get(area, ())) < self.began.get(area, 0):
                self.draw(area)
        for fighter in list(self.areas.get("reserve", ())):
            if attacking and fighter.force is not self.force:
                self.draw("main", fighter)

    def array(self, stance: str) -> Array:
        areas = {area: self.rules.roll_call(units_of(here)) for area, here in self.areas.items()}
        force = self.force
        return Array(
            force=force.name,
            seat=force.seat,
            stance=stance,
            leader=force.leader,
            level=force.level,
            effectiveness=of_force(self.rules, force, force.level).percent,
            areas=dict(areas),
        )


def change_morale(state: World, units: Iterable[Unit], change: int) -> None:
    for unit in units:
        unit.morale = max(0, min(state.rules.condition.most_morale, unit.morale + change))
