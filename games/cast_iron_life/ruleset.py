"""Cast Iron Life as the judge sees it: scenario, seats, settings and house rules (CIL-1)."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from adjudicator.engine import (
    Ask,
    Attacked,
    Figure,
    File,
    Game,
    Order,
    Ruleset,
    Seat,
    Setup,
    Step,
    listing,
)

from . import loading, maps, muster, strategic_map
from .bots import BOTS
from .glossary import GLOSSARY
from .odds import BATTLES, odds
from .phases import TURN_ORDERS
from .plans import Always
from .scenario import Rules
from .seasons import NewSeason, turn_ask
from .settings import LifeSettings, rules_of
from .state import World

if TYPE_CHECKING:
    from adjudicator.engine.page import Page

_STARTING = ("map", "year", "season")


def _frame(rules: Rules) -> dict[str, object]:
    """What a running game's position is built on."""
    return {
        **{key: getattr(rules, key) for key in _STARTING},
        "nations": [(seat, each.code, each.names, each.capital) for seat, each in rules.nations.items()],
        "regions": [(key, each.land, each.owner) for key, each in rules.regions.items()],
        "cities": list(rules.city_at),
        "fields": [(key, len(each.stages)) for key, each in rules.fields.items()],
    }


class CastIronLife(Ruleset[World]):
    """The game's seats, orders, maps and computer players, for the judge."""

    name = "cast-iron-life"
    title = "Cast Iron Life"
    hides_dice = True
    seats = {"usa": ("USA",), "csa": ("CSA",)}
    state = World
    settings = LifeSettings
    calls = {"orders": "Your whole turn: purchases, supply, moves, strategic actions, forts and placement."}
    orders = (*TURN_ORDERS, Always, Attacked)
    glossary = GLOSSARY
    battles = BATTLES
    bots = BOTS
    size_unit = "regions"

    def seats_for(self, settings: LifeSettings) -> Mapping[Seat, Sequence[str]]:
        return {seat: nation.names for seat, nation in rules_of(settings).nations.items()}

    def start(self, settings: LifeSettings, setup: Setup) -> tuple[World, Sequence[Step[World]]]:
        return muster.opening(rules_of(settings)), [NewSeason()]

    def ahead(self, view: World, seat: Seat) -> Sequence[Ask]:
        order = list(view.nations)
        to_come = order[order.index(view.to_move) + 1 :] if view.to_move else []
        return [turn_ask(view, seat)] if seat in to_come and seat in view.active else []

    def odds(self, view: World, seat: Seat, order: Order) -> Sequence[str]:
        return odds(view, seat, order)

    def figures(self, view: World, seat: Seat | None) -> Sequence[Figure]:
        return [maps.board(view, seat), strategic_map.figure(view, seat)]

    def page(self) -> "type[Page[World]]":
        from .page import LifePage

        return LifePage

    def survivors(self, view: World) -> Sequence[Seat]:
        return view.active

    def sizes(self, state: World) -> Mapping[Seat, int]:
        return {seat: sum(each.holder == seat for each in state.regions.values()) for seat in state.nations}

    def calendar(self, state: World) -> Iterable[str]:
        return map(state.rules.date, range(1, state.rules.turns + 1))

    def conclude(self, game: Game[World], winners: Sequence[Seat], reason: str) -> None:
        game.state.to_move = None
        game.finish(winners, reason)

    def amend(self, state: World, rules: File) -> None:
        new = loading.with_house_rules(state.rules, rules)
        for key, value in _frame(new).items():
            if value != _frame(state.rules)[key]:
                raise rules.fault((key,), "only figures can change in mid-game. Leave this out.")
        state.rules = new
        for unit in (unit for seat in state.nations for unit in state.units_of(seat)):
            unit.hits = min(unit.hits, new.units[unit.kind].hits)

    def check_file(self, file: File) -> str | None:
        keys, standard = file.toml().keys(), rules_of(LifeSettings())
        if 2 * len(keys & Rules.model_fields.keys()) <= len(keys):
            return None
        if keys >= {"map", "nations"} or keys >= {"period", "units"}:
            rules = loading.with_scenario(standard, file)
            grid = rules.land.grid
            return (
                f"A scenario for {self.title}: {rules.title}, {rules.turns} turns on {grid.columns}"
                f" by {grid.rows} hexes, with {len(rules.units)} kinds of unit and the seats"
                f" {listing(list(rules.nations))}."
            )
        rules = loading.with_house_rules(standard, file)
        changed = [key for key in Rules.model_fields if getattr(rules, key) != getattr(standard, key)]
        return f"House rules for {self.title}, changing {listing(changed) or 'nothing'}."


RULESET = CastIronLife()
