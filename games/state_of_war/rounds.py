"""The agenda: a round's weather, then one mail from each seat in turn (SOW-11, SOW-23, SOW-32)."""

from collections.abc import Mapping, Sequence

from adjudicator.engine import Ask, Call, Game, Orders, Seat, Step

from . import phases, receipts, victory
from .events import TurnTaken, WeatherSet
from .orders import SYNONYMS, TURN_ORDERS
from .state import War
from .tables import WEATHER_DIE


def turn_ask(state: War, seat: Seat) -> Ask:
    return Ask(name="orders", orders=(*TURN_ORDERS, *SYNONYMS), form=receipts.form(state, seat))


def _roll_weather(game: Game[War]) -> None:
    state, climate = game.state, game.state.rules.weather
    roll = game.roll(f"Weather in round {state.round}", sides=WEATHER_DIE, rule="SOW-23")
    if roll.natural > WEATHER_DIE - climate.snow_faces:
        state.weather = "snow"
    elif roll.natural > WEATHER_DIE - climate.snow_faces - climate.rain_faces:
        state.weather = "rain"
    roll.outcome = state.weather
    lost = climate.rain_movement if state.weather == "rain" else 0
    game.emit(WeatherSet(weather=state.weather, die=roll.natural, movement_lost=lost))


class Round(Step[War]):
    """The step that opens a round and lines up the seats' turns."""

    def run(self, game: Game[War]) -> None:
        state = game.state
        state.round, state.weather = state.round + 1, "clear"
        game.begin_turn(f"Round {state.round}")
        if state.options.weather and state.round > 1:
            _roll_weather(game)
        game.next(*(Collect(seat=seat) for seat in state.players), EndOfRound())


class Collect(Step[War]):
    """The step that opens one seat's turn."""

    seat: Seat

    def run(self, game: Game[War]) -> None:
        if self.seat in game.state.active:
            phases.begin(game, self.seat)
            game.next(Command(seat=self.seat))


class Command(Call[War]):
    """The call for one seat's whole turn."""

    seat: Seat

    def ask(self, state: War) -> Mapping[Seat, Ask]:
        return {self.seat: turn_ask(state, self.seat)} if self.seat in state.active else {}

    def check(self, view: War, seat: Seat, orders: Orders) -> None:
        receipts.check(view, seat, orders)

    def notes(self, view: War, seat: Seat, orders: Orders) -> Sequence[str]:
        return receipts.notes(view, seat, orders)

    def preview(self, view: War, seat: Seat, orders: Orders) -> War:
        return receipts.dry_run(view, seat, orders).state

    def resolve(self, game: Game[War], answers: Mapping[Seat, Orders]) -> None:
        orders = answers.get(self.seat, Orders())
        # SOW-35: offers, and the answers to them, stay sealed until the game ends.
        game.reveal("", {self.seat: orders.only(*(kind for kind in TURN_ORDERS if not kind.secret))})
        game.emit(TurnTaken(seat=self.seat, round=game.state.round))
        phases.play(game, self.seat, orders)
        if ending := victory.verdict(game.state, round_over=False):
            victory.finish(game, ending)


class EndOfRound(Step[War]):
    """The step that looks for a winner, and otherwise starts the next round."""

    def run(self, game: Game[War]) -> None:
        if ending := victory.verdict(game.state, round_over=True, last_round=game.is_last_turn):
            victory.finish(game, ending)
        else:
            game.next(Round())
