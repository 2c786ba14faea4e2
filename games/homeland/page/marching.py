"""What a stack or a ship can be told: to move, to attack, to board and to land."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial

from adjudicator.engine import Illegal, Order, Orders, Seat
from adjudicator.engine.page import Arrow, Fact, Option, Panel

from .. import odds
from ..movement import first_leg
from ..orders import Board, Disembark, ForceOrder, Move, Stay
from ..pieces import Unit
from ..routes import find_route
from ..state import World
from . import details


@dataclass
class Marches:
    """The choices of `force`, which is a tile or a ship. `after` is what the draft would leave."""

    view: World
    seat: Seat
    draft: Orders
    after: World
    force: str
    count: int | None = None
    """So many of a stack, or else all that its other orders leave."""

    @cached_property
    def units(self) -> list[Unit]:
        return self.view.nations[self.seat].named(self.force)

    @property
    def _start(self) -> str:
        return self.units[0].at

    @cached_property
    def _given(self) -> list[ForceOrder]:
        return [order for order in self.draft if isinstance(order, ForceOrder) and order.force == self.force]

    @cached_property
    def _detached(self) -> list[Move | Board]:
        return [order for order in self._given if isinstance(order, Move | Board) and order.count]

    @property
    def _left(self) -> int:
        return len(self.units) - sum(order.count or 0 for order in self._detached)

    def _option(self, label: str, order: Order) -> Option:
        """An order for the rest of the stack keeps the orders of its split-off parts, if any rest is left."""
        kept = self._given if self.count else self._detached if self._left > 0 else []
        return Option(label, [order], drop=[each for each in self._given if each not in kept], as_well=True)

    def _move(self, tile: str, count: int | None = None) -> Move:
        return Move(force=self.force, count=count or self.count, route=(tile,))

    def _foes(self, tile: str) -> list[Unit]:
        return [
            unit
            for who, nation in self.view.nations.items()
            if who != self.seat
            for unit in nation.named(tile)
        ]

    def _open_tiles(self) -> list[str]:
        view, land = self.view, self.view.land
        tiles = (tile for tile in land.order if (tile in land.ocean) == (self._start in land.ocean))
        return [
            tile for tile in tiles if tile != self._start and (not view.peace or tile in view.home(self.seat))
        ]

    def _in_reach(self) -> Iterator[tuple[str, ...]]:
        """Each route that ends in this turn, over the roads that the draft builds too."""
        rules, state, roads = self.view.rules, self.after, self.after.roads(self.seat)
        slowest = min(self.units, key=lambda unit: rules.units[unit.kind].steps)
        most = max(rules.units[slowest.kind].steps, rules.war.road_steps)
        for tile in self._open_tiles():
            if state.land.grid.distance(self._start, tile) <= most:
                with suppress(Illegal):
                    route = find_route(state, self.seat, self._start, [tile])
                    if first_leg(state, self.seat, slowest, route, roads) == list(route):
                        yield (self._start, *route)

    def _moves(self) -> Iterator[Option]:
        for route in self._in_reach():
            tile, steps = route[-1], str(len(route) - 1)
            if self._foes(tile):
                yield self._attack(
                    self._option("", self._move(tile)),
                    route,
                    self._move(tile, self.count or max(0, self._left)),
                )
            else:
                work, is_foreign = self.view.works.get(tile), self.view.owners.get(tile) != self.seat
                note = f"Takes the {work.kind}." if work and is_foreign else ""
                yield replace(
                    self._option(tile, self._move(tile)),
                    group="Move",
                    place=tile,
                    route=route,
                    note=note,
                    cost=steps,
                )

    def _attack(self, option: Option, route: Sequence[str], reckoned: Move | Disembark) -> Option:
        tile, foes = route[-1], details.in_words(self._foes(route[-1]))

        def battle() -> Panel:
            return Panel(
                f"Attack {foes} at {tile}",
                "All move at once, so these odds hold only if the enemy stays there alone.",
                reckon=partial(_odds, self.view, self.seat, reckoned),
                options=[replace(option, label="Order the attack", kind="attack")],
                arrows=[Arrow(route, "attack")],
            )

        return Option(
            f"{foes} at {tile}", then=battle, group="Attack", place=tile, route=route, kind="attack"
        )

    def _farther(self) -> Panel:
        options = [replace(self._option(tile, self._move(tile)), place=tile) for tile in self._open_tiles()]
        return Panel(
            "A longer way", "They go on, turn after turn, until they arrive or fight.", options=options
        )

    def _boardings(self) -> Iterator[Option]:
        """The ships move first."""
        state = self.after
        for ship in state.nations[self.seat].ships:
            if ship.at in state.land.waters(self._start):
                order = Board(force=self.force, count=self.count, ship=f"ship {ship.number}")
                full = "" if state.room(self.seat, ship) or order in self._given else "It is full."
                yield replace(
                    self._option(f"Ship {ship.number}", order),
                    group="Board",
                    place=ship.at,
                    kind="convoy",
                    barred=full,
                )

    def _landings(self) -> Iterator[Option]:
        land = self.view.land
        (ship,) = self.after.nations[self.seat].named(self.force)
        for tile in land.grid.neighbours(ship.at) if self.view.nations[self.seat].passengers(ship) else ():
            if tile not in land.ocean:
                order, route = Disembark(ship=self.force, shore=tile), (ship.at, tile)
                option = Option(tile, [order], kind="convoy")
                option = self._attack(option, route, order) if self._foes(tile) else option
                yield replace(option, group="Land", place=tile, route=route)

    def _part(self, count: int) -> Panel:
        return Panel(f"{count} infantry from {self.force}", options=replace(self, count=count).options())

    def _ship(self, ship: Unit) -> Panel:
        return replace(self, force=f"ship {ship.number}").panel()

    def options(self) -> list[Option]:
        ships = [unit for unit in self.units if unit.number]
        options = sorted(self._moves(), key=lambda option: (option.group != "Move", not option.note))
        if not (ships or self.view.peace):
            options += self._boardings()
        if len(ships) == 1 and not self.view.peace:
            options += self._landings()
        if ships[1:]:
            options += [
                Option(f"Ship {s.number}", then=partial(self._ship, s), group="One ship", cost=s.kind)
                for s in ships
            ]
        elif not self.count:
            counts = range(1, min(self._left + 1, len(self.units)))
            options += [Option(f"{n} of them", then=partial(self._part, n), group="Split") for n in counts]
        options.append(Option("A longer way", then=self._farther))
        if self.count:
            return options
        if any(unit.route for unit in self.units):
            options.append(Option("Halt", [Stay(force=self.force)], drop=self._given, kind="hold"))
        if given := [
            *self._given,
            *(order for order in self.draft.all(Disembark) if order.ship == self.force),
        ]:
            options.append(Option("Take back their orders", drop=given))
        return options

    def panel(self) -> Panel:
        unit, text = self.units[0], "The numbers on the map count the steps."
        title = f"{unit.kind.title()} {self.force}" if self.force != unit.at else details.in_words(self.units)
        if self._detached and self._left > 0:
            text = f"Those that you have not split off: {self._left}."
        elif self.view.peace:
            text = f"Nobody leaves home before turn {self.view.rules.war.peace_turns + 1}."
        facts = details.of_units(self.view, self.seat, self.units)
        return Panel(f"{title} at {unit.at}", text, facts=facts, options=self.options())


def _odds(view: World, seat: Seat, order: Move | Disembark) -> list[Fact]:
    if not (found := odds.reckon(view, seat, order)):
        return []
    enemy, won, repulsed, units, needs, lost = found
    return [
        Fact("You win", f"{won:.0f}%", tone="good" if won >= 50 else "bad"),
        Fact("You go back", f"{repulsed:.0f}%"),
        Fact("You lose them all", f"{abs(100 - won - repulsed):.0f}%"),
        Fact(
            "Your likely loss", f"{lost[seat]:.1f} of {units[seat]}", note=f"you hit on {needs[seat]} or more"
        ),
        Fact(
            "Their likely loss",
            f"{lost[enemy]:.1f} of {units[enemy]}",
            note=f"they hit on {needs[enemy]} or more",
        ),
    ]
