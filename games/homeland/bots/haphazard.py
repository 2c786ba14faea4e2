"""The random player: plausible, legal orders of every kind, with no plan behind them."""

from collections.abc import Iterator
from contextlib import suppress

from adjudicator.engine import Ask, Chance, Game, Illegal, Order, Seat

from ..construction import Builder
from ..land import Ship, Thing
from ..orders import Amount, Board, Build, Demolish, Disembark, Give, Move, Queue, Stay, Unqueue
from ..pieces import Job, Unit
from ..placing import Place
from ..standing import Away, Pause, Rally, Repeat
from ..state import World
from ..tables import GOODS, Built

_PICKY_FIRST: tuple[Built, ...] = ("well", "mine", "camp", "port", "farm", "factory", "road")
_THINGS: tuple[Built, ...] = (*_PICKY_FIRST, "factory", "factory", "farm")
_SHIPS: tuple[Ship, ...] = ("small", "large")


class Haphazard:
    """A maker of random orders for one nation's turn."""

    def __init__(self, view: World, seat: Seat, chance: Chance) -> None:
        self.view, self.seat, self.chance = view, seat, chance
        self.land, self.nation = view.land, view.nations[seat]
        self.tiles = [tile for tile, owner in view.owners.items() if owner == seat]

    def once_in(self, times: int) -> bool:
        return not self.chance.below(times)

    def site(self, thing: Thing) -> str:
        free = (tile for tile in self.chance.shuffled(self.tiles) if tile not in self.view.works)
        return next((tile for tile in free if not self.land.unfit(thing, tile)), "")

    def layout(self) -> list[Order]:
        """Empty, and so the default, if chance has used up a kind of site."""
        pieces = self.view.rules.start.pieces
        wanted: list[tuple[Thing, int]] = [(thing, pieces[thing]) for thing in _PICKY_FIRST]
        free, orders = self.chance.shuffled(self.tiles), list[Order]()
        for thing, count in [*wanted[:-1], ("capital", 1), wanted[-1]]:
            tiles = tuple(tile for tile in free if not self.land.unfit(thing, tile))[:count]
            if len(tiles) < count:
                return []
            free = [tile for tile in free if tile not in tiles]
            orders += [Place(thing=thing, tiles=tiles)] if tiles else []
        return orders

    def building(self) -> Iterator[Order]:
        """Each order is tried on the view, so that the next one sees what is left."""
        view, chance, nation = self.view, self.chance, self.nation
        builder = Builder(Game(view, chance), self.seat)
        jobs = [
            Job(thing=chance.pick(_SHIPS), at=port)
            for port in view.sites(self.seat, "port")
            if self.once_in(5)
        ]
        for thing in (chance.pick(_THINGS) for _ in range(2)):
            if nation.can_pay(view.rules.prices[thing]) and (tile := self.site(thing)):
                jobs.append(Job(thing=thing, at=tile))
        for job in jobs:
            with suppress(Illegal):
                builder.build(job)
                yield Build(thing=job.thing, tiles=(job.at,))
        if self.once_in(20):
            with suppress(Illegal):
                builder.demolish(tile := chance.pick(self.tiles))
                yield Demolish(tiles=(tile,))
        if nation.queue:
            if self.once_in(3):
                yield Unqueue()
        elif self.once_in(6) and (tile := self.site(thing := chance.pick(_THINGS))):
            yield Queue(thing=thing, tiles=(tile,))
        if self.once_in(8) and getattr(nation, good := chance.pick(GOODS)):
            receiver = chance.pick([seat for seat in view.active if seat != self.seat])
            yield Give(receiver=receiver, amounts=(Amount(count=1, good=good),))

    def standing(self) -> Iterator[Order]:
        view, chance = self.view, self.chance
        factories, ports = view.sites(self.seat, "factory"), view.sites(self.seat, "port")
        if factories and self.once_in(12):
            yield Rally(factory=chance.pick(["", *factories]), goal=chance.pick(self.tiles))
        if factories and self.once_in(12):
            yield Pause(paused=self.once_in(3), factory=chance.pick(factories))
        if ports and self.once_in(60):
            yield Repeat(kind=chance.pick(_SHIPS), port=chance.pick(ports))
        if self.once_in(40):
            yield Away(turn=min(1000, view.number + 2))

    def goal(self, tile: str, radius: int) -> str:
        afloat, home = tile in self.land.ocean, self.view.home(self.seat)
        near = [each for each in self.land.grid.within(tile, radius) if (each in self.land.ocean) == afloat]
        return self.chance.pick([each for each in near if each in home or not self.view.peace] or [tile])

    def moves(self, tile: str, units: list[Unit]) -> Iterator[Order]:
        view, chance, first = self.view, self.chance, units[0]
        name = f"ship {first.number}" if first.number and len(units) == 1 else tile
        beside = () if view.peace else self.land.grid.neighbours(tile)
        shores = [each for each in beside if each not in self.land.ocean]
        ships = [s for s in self.nation.ships if s.at in beside and view.room(self.seat, s) and not s.route]
        if first.number and shores and self.nation.passengers(first) and not first.route and self.once_in(3):
            yield Disembark(ship=f"ship {first.number}", shore=chance.pick(shores))
        elif ships and not first.number and self.once_in(2):
            yield Board(force=tile, count=1, ship=f"ship {ships[0].number}")
        elif first.route:
            if self.once_in(10):
                yield Stay(force=name)
        elif self.once_in(3) and (goal := self.goal(tile, chance.pick((2, 4, 8)))) != tile:
            count = None if self.once_in(2) else 1 + chance.below(len(units))
            yield Move(force=name, count=count, route=(goal,))


def haphazard(view: World, seat: Seat, ask: Ask, chance: Chance) -> list[Order]:
    player = Haphazard(view, seat, chance)
    if not view.number:
        return player.layout()
    moves = [order for stack in player.nation.stacks().items() for order in player.moves(*stack)]
    return [*player.building(), *moves, *player.standing()]
