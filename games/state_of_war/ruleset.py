"""State of War as the judge sees it: seats, settings, the set-up (SOW-5) and house rules."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from pydantic import Field, ValidationError

from adjudicator.engine import (
    Ask,
    Attacked,
    Figure,
    File,
    Game,
    Moves,
    Order,
    Orders,
    Refused,
    Ruleset,
    Seat,
    Settings,
    Setup,
    Step,
    listing,
)

from . import maps, odds, receipts
from .bots import BOTS
from .glossary import GLOSSARY
from .land import COLOURS, land_of
from .orders import SYNONYMS, TURN_ORDERS, AlwaysAttack, AlwaysFortify
from .rounds import Round, turn_ask
from .state import Options, Player, War
from .tables import Rules, amended, standard

if TYPE_CHECKING:
    from adjudicator.engine.page import Page


class WarSettings(Options, Settings):
    """The options, and a house-rules file."""

    rules: File | None = Field(None, description="A house-rules file that changes any number, or the map.")


def _cause(error: ValidationError) -> str:
    return error.errors()[0]["msg"].removeprefix("Value error, ") + "."


def _opening(file: File | None, options: Options, seats: Sequence[Seat] = ()) -> War:
    """The starting position for these seats, or for all that the map has an HQ for."""
    rules = amended(standard(), file) if file else standard()
    seats = seats or list(land_of(options.grid, rules.map).hqs)
    try:
        players = {seat: Player(**rules.stock.model_dump()) for seat in COLOURS if seat in seats}
        state = War(rules=rules, options=options, players=players)
        for seat in players:
            for kind, tiles in rules.armies[seat].items():
                for tile in tiles:
                    state.raise_unit(seat, kind, "".join(tile.upper().split()))
        if len(state.active) < max(2, len(seats)):
            raise Refused(
                f"{file and file.name}: a game needs two or more seats, each with an HQ and a unit."
            )
        return state.known_to(None)
    except ValidationError as error:
        raise Refused(f"{file and file.name}: the map and the armies do not fit: {_cause(error)}") from None


class StateOfWar(Ruleset[War]):
    """The game's seats, orders, maps and computer players, for the judge."""

    name = "state-of-war"
    title = "State of War"
    seats = {seat: (seat.title(), str(n), f"player {n}", f"p{n}") for n, seat in enumerate(COLOURS, 1)}
    fewest_seats = 2
    state = War
    settings = WarSettings
    public_files = ("rules",)
    calls = {"orders": "Your whole turn: moves and attacks, then purchases and deals."}
    orders = (*TURN_ORDERS, *SYNONYMS, AlwaysFortify, AlwaysAttack, Attacked, Moves)
    glossary = GLOSSARY
    battles = odds.BATTLES
    bots = BOTS
    size_unit = "resource tiles"

    def start(self, settings: WarSettings, setup: Setup) -> tuple[War, Sequence[Step[War]]]:
        options = Options(**settings.model_dump(exclude={"rules"}))
        return _opening(settings.rules, options, setup.seats), [Round()]

    def ahead(self, view: War, seat: Seat) -> Sequence[Ask]:
        order = list(view.players)
        to_come = order[order.index(view.to_move) + 1 :] if view.to_move else []
        return [turn_ask(view, seat)] if seat in to_come and seat in view.active else []

    def forecast(self, view: War, seat: Seat, ask: Ask, orders: Orders) -> Sequence[str]:
        return receipts.forecast(view, seat, orders)

    def odds(self, view: War, seat: Seat, order: Order) -> Sequence[str]:
        return odds.preview(view, seat, order)

    def figures(self, view: War, seat: Seat | None) -> Sequence[Figure]:
        return [maps.board(view)]

    def survivors(self, view: War) -> Sequence[Seat]:
        return view.active

    def sizes(self, state: War) -> Mapping[Seat, int]:
        return {seat: len(state.tiles(seat)) for seat in state.players}

    def calendar(self, state: War) -> Iterable[str]:
        return (f"Round {number}" for number in range(1, state.rules.victory.rounds + 1))

    def conclude(self, game: Game[War], winners: Sequence[Seat], reason: str) -> None:
        game.state.to_move = None
        game.finish(winners, reason)

    def page(self) -> "type[Page[War]]":
        from .page import WarPage

        return WarPage

    def amend(self, state: War, rules: File) -> None:
        trial = state.known_to(None)
        trial.rules = amended(state.rules, rules)
        for unit in trial.units.values():
            unit.health = min(unit.health, trial.rules.units[unit.kind].health)
        try:
            trial = trial.known_to(None)
        except ValidationError as error:
            raise Refused(f"{rules.name} does not fit the position: {_cause(error)}") from None
        if trial.rules.map != state.rules.map:
            for player in state.players.values():
                player.last_turn = ()
        state.rules, state.units = trial.rules, trial.units

    def check_file(self, file: File) -> str | None:
        if not file.suits(Rules):
            return None
        state = _opening(file, Options())
        changed = [key for key, value in state.rules if value != getattr(standard(), key)]
        grid = state.land.grid
        return (
            f"House rules for {self.title}, changing {listing(changed) or 'nothing'}. The map has"
            f" {grid.columns} by {grid.rows} tiles, {len(state.land.resources)} of them with resources,"
            f" and seats {listing(list(state.players))}."
        )


RULESET = StateOfWar()
