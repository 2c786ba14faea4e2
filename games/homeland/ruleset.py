"""Homeland as the judge sees it: seats, settings, the opening position and house rules."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from pydantic import Field

from adjudicator.engine import Figure, File, Game, Order, Ruleset, Seat, Settings, Setup, Step, listing

from . import layout, maps, odds
from .bots import BOTS
from .calls import Layout
from .glossary import GLOSSARY
from .land import COLOURS, land_of
from .orders import TURN_ORDERS
from .pieces import Nation
from .placing import PLACINGS
from .standing import STANDING_ORDERS
from .state import Options, World
from .synonyms import SYNONYMS
from .tables import Rules, standard

if TYPE_CHECKING:
    from adjudicator.engine.page import Page


class HomelandSettings(Options, Settings):
    """The options, and a house-rules file."""

    rules: File | None = Field(None, description="A house-rules file that changes any number, or the map.")


class Opening(Step[World]):
    """The game's first step."""

    def run(self, game: Game[World]) -> None:
        game.begin_turn("Set-up")
        game.next(Layout())


def _check_homes(rules: Rules, file: File, seats: Sequence[Seat]) -> None:
    land = land_of(rules.map)
    for seat in seats:
        home = rules.homes[seat]
        if off := [corner for corner in home.zone if corner not in land.grid]:
            raise file.fault(("homes", seat, "zone"), f"{off[0]} is not on the map.")
        if faults := layout.faults(rules, seat, home.layout):
            raise file.fault(("homes", seat, "layout"), f"{'; '.join(faults[:5])}.")
    for one, other in combinations(seats, 2):
        if land.between(*rules.homes[one].zone) & land.between(*rules.homes[other].zone):
            raise file.fault(("homes", other, "zone"), f"this overlaps {one}'s zone.")


class Homeland(Ruleset[World]):
    """The game's seats, orders, maps and computer players, for the judge."""

    name = "homeland"
    title = "Homeland"
    hides_dice = True
    seats = {seat: (seat.title(), str(n), f"seat {n}", f"player {n}") for n, seat in enumerate(COLOURS, 1)}
    fewest_seats = 2
    state = World
    settings = HomelandSettings
    public_files = ("rules",)
    calls = {
        "layout": "Where your capital, first buildings and roads stand.",
        "orders": "Your whole turn: building, gifts and moves.",
    }
    orders = (*PLACINGS, *TURN_ORDERS, *SYNONYMS, *STANDING_ORDERS)
    glossary = GLOSSARY
    battles = odds.BATTLES
    bots = BOTS
    size_unit = "tiles"

    def start(self, settings: HomelandSettings, setup: Setup) -> tuple[World, Sequence[Step[World]]]:
        rules = standard()
        if settings.rules:
            rules = settings.rules.over(rules)
            _check_homes(rules, settings.rules, setup.seats)
        land = land_of(rules.map)
        zones = {seat: land.between(*rules.homes[seat].zone) for seat in setup.seats}
        state = World(
            rules=rules,
            options=Options(**settings.model_dump(exclude={"rules"})),
            owners={tile: seat for tile in land.order for seat in zones if tile in zones[seat]},
            nations={seat: Nation(**rules.start.stock.model_dump()) for seat in setup.seats},
        )
        if state.middle:
            state.nations[state.middle].gain(rules.start.middle)
        return state, [Opening()]

    def odds(self, view: World, seat: Seat, order: Order) -> Sequence[str]:
        return odds.preview(view, seat, order)

    def figures(self, view: World, seat: Seat | None) -> Sequence[Figure]:
        return maps.figures(view, seat)

    def page(self) -> "type[Page[World]]":
        from .page import HomelandPage

        return HomelandPage

    def survivors(self, view: World) -> Sequence[Seat]:
        return view.active

    def sizes(self, state: World) -> Mapping[Seat, int]:
        return {seat: state.tiles(seat) for seat in state.nations}

    def calendar(self, state: World) -> Iterable[str]:
        return (f"Turn {number}" for number in range(1, state.rules.victory.last_turn + 1))

    def amend(self, state: World, rules: File) -> None:
        new, old = rules.over(state.rules), state.rules
        if list(land_of(new.map).letters.items()) != list(state.land.letters.items()):
            raise rules.fault(("map",), "the map cannot change once a game has begun.")
        for seat in state.nations:
            if new.homes[seat].zone != old.homes[seat].zone:
                raise rules.fault(("homes", seat, "zone"), "a zone cannot change once a game has begun.")
        if not state.number:
            _check_homes(new, rules, state.active)
        state.rules = new

    def check_file(self, file: File) -> str | None:
        """A map of the group's own need only suit the seats that the file gives homes to."""
        if not file.suits(Rules):
            return None
        tables, rules = file.toml(), file.over(standard())
        named = [seat for seat in COLOURS if "map" in tables and seat in tables.get("homes", ())]
        seats = named if len(named) > 1 else list(COLOURS)
        _check_homes(rules, file, seats)
        changed = [key for key, value in rules if value != getattr(standard(), key)]
        grid = land_of(rules.map).grid
        return (
            f"House rules for {self.title}, changing {listing(changed) or 'nothing'}. The map has"
            f" {grid.columns} by {grid.rows} tiles and homes for {listing(seats)}."
        )


RULESET = Homeland()
