"""A seat's corps and fleets that stand together: their details, and which of them an order is for."""

from collections.abc import Callable, Sequence
from functools import partial

from adjudicator.engine import listing
from adjudicator.engine.page import Option, Panel

from ..europe.marches import station
from ..europe.routes import allowance
from ..europe.world import World
from ..pieces.geography import place_of
from . import details
from .menus import Menus


def _corps_in_words(world: World, key: str) -> str:
    unit = world.eu.corps[key]
    leaders = listing([world.leader_name(each) for each in world.leaders_of([key])])
    under = f" under {leaders}" if leaders else ""
    troops, points = unit.spelt or "no troops", allowance(world, unit)
    return f"{world.title(key)} has {troops}{under}, and {points} movement points."


def _fleet_in_words(world: World, key: str) -> str:
    admirals = [world.leader_name(name) for name, each in world.eu.admirals.items() if each.post == key]
    aboard = listing([*admirals, *(f"{world.title(corps)} corps" for corps in world.cargo(key))])
    carries = f", and carries {aboard}" if aboard else ""
    return f"{world.title(key)} has {world.eu.fleets[key].ships} ships{carries}."


class Stacks(Menus):
    """An order goes to all of a stack that have none yet. Each of them can also be picked alone."""

    def is_ordered(self, subject: str) -> bool:
        return any(order.subject() == subject for order in self.draft)

    def corps_at(self, at: str) -> list[str]:
        """Those in an area, or aboard at a fleet's station."""
        return [key for key in self.world.corps_of(self.seat) if station(self.world, key) == at]

    def stacks(self) -> list[Option]:
        """A button for each, so that none has to be looked for on the map."""
        stations = dict.fromkeys(station(self.world, key) for key in self.world.corps_of(self.seat))
        return [self._button(at, self.corps_at(at), "corps", self.corps_panel) for at in stations]

    def fleets_at(self, at: str) -> list[str]:
        return [key for key, fleet in self.world.fleets_of(self.seat).items() if fleet.at == at]

    def squadrons(self) -> list[Option]:
        stations = dict.fromkeys(fleet.at for fleet in self.world.fleets_of(self.seat).values())
        return [self._button(at, self.fleets_at(at), "fleet", self.fleet_panel) for at in stations]

    def _button(
        self, at: str, keys: Sequence[str], noun: str, panel: Callable[[Sequence[str]], Panel]
    ) -> Option:
        is_done = all(self.is_ordered(f"{noun} {self.called(key)}") for key in keys)
        return Option(self._title(keys, at, noun), then=partial(panel, keys), cost="✓" if is_done else "")

    def _title(self, keys: Sequence[str], at: str, noun: str) -> str:
        names = listing([self.world.title(key) for key in keys])
        return f"{'Fleet ' if noun == 'fleet' else ''}{names} at {self.world.name(at)}"

    def _picked(self, keys: Sequence[str], noun: str) -> list[str]:
        return [key for key in keys if not self.is_ordered(f"{noun} {self.called(key)}")] or list(keys)

    def _alone(self, keys: Sequence[str], panel: Callable[[Sequence[str]], Panel]) -> list[Option]:
        return [
            Option(f"Only {self.world.title(key)}", then=partial(panel, [key])) for key in keys if keys[1:]
        ]

    def corps_panel(self, keys: Sequence[str]) -> Panel:
        picked, at = self._picked(keys, "corps"), station(self.world, keys[0])
        options = self.for_corps(picked)
        options = [*self._alone(keys, self.corps_panel), *options] if options else []
        return Panel(
            self._title(picked, at, "corps"),
            " ".join(_corps_in_words(self.world, key) for key in keys),
            facts=details.ground(self.world, self.seat, at),
            options=options,
            about=place_of(at),
        )

    def fleet_panel(self, keys: Sequence[str]) -> Panel:
        picked, at = self._picked(keys, "fleet"), self.world.eu.fleets[keys[0]].at
        options = self.for_fleets(picked)
        options = [*self._alone(keys, self.fleet_panel), *options] if options else []
        if not options and (aboard := [corps for key in keys for corps in self.world.cargo(key)]):
            options = self.for_corps(aboard)
        text = " ".join(_fleet_in_words(self.world, key) for key in keys)
        return Panel(self._title(picked, at, "fleet"), text, options=options, about=place_of(at))
