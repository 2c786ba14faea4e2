"""Who moves when in the reinforcement, naval and land phases (EIA-4 to EIA-8, EIA-12, EIA-13)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from adjudicator.engine import (
    Ask,
    Attacked,
    Call,
    Condition,
    Event,
    Game,
    Moves,
    Order,
    Orders,
    Refused,
    Seat,
    Step,
    Words,
)

from .board import Form
from .conditions import DeclaredByNavy, InBattle
from .powers import Power, pair, title
from .state import Campaign, board_of

REINFORCEMENT = (
    *(("spain", ""), ("france", "at sea"), ("britain", "on land")),
    *(("prussia", ""), ("austria", ""), ("turkey", ""), ("russia", "")),
    *(("britain", "at sea"), ("france", "on land")),
)
FIXED = {
    "britain": ("russia", "turkey", "austria", "prussia", "france", "spain"),
    "france": ("russia", "turkey", "austria", "prussia", "britain", "spain"),
}
"""The others' order in the phase where this power picks its place."""
CHOOSER = {"naval": "britain", "land": "france"}
_CHOSEN_IN = {"britain": "reinforcement", "france": "naval"}
"""The place travels with these orders, and so costs no call (EIA-33)."""
RANKS: dict[object, tuple[str, ...]] = {
    1: ("first", "1st"),
    2: ("second", "2nd"),
    3: ("third", "3rd"),
    4: ("fourth", "4th"),
    5: ("fifth", "5th"),
    6: ("sixth", "6th"),
    7: ("last", "seventh", "7th"),
}
_PHASES = {
    phase: (
        where,
        *(f"in {the}{phase}{noun}" for the in ("the ", "") for noun in (" phase", " sequence", "")),
    )
    for phase, where in (("naval", "at sea"), ("land", "on land"))
}


class Place(Order):
    """Britain's or France's choice of its place in a phase's sequence."""

    forms = (
        "(move|sail|march|go) {rank}[ {phase}]",
        "(move|sail|march|go) {side} {power}[ {phase}]",
    )
    example = "move first"
    help = "Britain, with its reinforcements: its naval place. France, with its naval orders: its land place."
    single = incidental = True
    rank: Annotated[int, Words(RANKS)] = 0
    side: Literal["before", "after"] | None = None
    power: Power = ""
    phase: Annotated[str, Words(_PHASES)] = ""

    def subject(self) -> str:
        return "place"

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        if self.phase and CHOOSER[self.phase] != seat:
            raise Refused(f"Only {title(CHOOSER[self.phase])} chooses its place in the {self.phase} phase.")
        return [Place(rank=self.rank, side=self.side, power=self.power)]

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        if self.power == seat:
            raise Refused('Name another power, or write "move first" or "move last".')

    def place(self, seat: Seat) -> int:
        return self.rank or FIXED[seat].index(self.power) + (2 if self.side == "after" else 1)


class SequenceSet(Event):
    """The order of turns in a phase."""

    phase: str
    turns: list[list[Seat]]


class PlaceChosen(Event):
    """Britain or France has chosen its place in the sequence."""

    seat: Seat
    phase: str
    place: int


def sequence(state: Campaign, phase: str) -> list[list[Seat]]:
    """The turns of the naval or land phase. Partners move at the place of the latest of them (EIA-8)."""
    chooser = CHOOSER[phase]
    seats = list(FIXED[chooser])
    seats.insert(state.places.get(chooser, 7) - 1, chooser)
    turns: list[list[Seat]] = []
    for seat in seats:
        joined = [turn for turn in turns if any(pair(seat, other) in state.combined for other in turn)]
        turns = [turn for turn in turns if turn not in joined]
        turns.append([*(other for turn in joined for other in turn), seat])
    return turns


def _upset_by(name: str) -> list[Condition]:
    """A new war bears on land orders, and on naval orders if the new enemy may have ships (EIA-38)."""
    if name == "naval":
        return [InBattle(), DeclaredByNavy()]
    return [Attacked()] if name == "land" else []


def turn_ask(view: Campaign, seat: Seat, name: str, about: str = "") -> Ask:
    ask = replace(board_of(view).ask(view, seat, name), about=about, unless=_upset_by(name))
    if board_of(view).is_idle(view, seat, name, about):
        # An empty turn may still carry transfers or a choice of place, but a naval one only for France.
        ask = replace(ask, given=(), listed=name != "naval" or seat == "france")
    if _CHOSEN_IN.get(seat) == name:
        now = RANKS[view.places.get(seat, 7)][0]
        hint = f'# You move {now} {"at sea" if seat == "britain" else "on land"}; to change: "move first".'
        lines = ask.form
        ask = replace(ask, orders=(*ask.orders, Place), form=Form(lambda: (*lines, hint)))
    return ask


class Begin(Step[Campaign]):
    """Notes that a routine call is being put, so that it is no longer offered in advance."""

    seats: tuple[Seat, ...]
    heading: str

    def run(self, game: Game[Campaign]) -> None:
        for seat in self.seats:
            game.state.begun.setdefault(seat, []).append(self.heading)


class Turn(Call[Campaign]):
    """Asks a power, or partners that move together, for one phase's orders."""

    name: str
    seats: tuple[Seat, ...]
    about: str = ""

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        return {seat: turn_ask(state, seat, self.name, self.about) for seat in self.seats}

    def check(self, view: Campaign, seat: Seat, orders: Orders) -> None:
        board_of(view).check(view, seat, self.name, orders)

    def notes(self, view: Campaign, seat: Seat, orders: Orders) -> Sequence[str]:
        return board_of(view).notes(view, seat, self.name, orders)

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        for seat, orders in answers.items():
            game.reveal("", {seat: orders.only(Place)})
            if self.name != "reinforcement" and len(orders) > len(orders.only(Place)):
                game.signal(Moves(seat=seat))
        moves = {seat: list(orders) for seat, orders in answers.items()}
        board_of(game.state).carry_out(game, Ask(name=self.name, about=self.about), moves)
        for seat, orders in answers.items():
            if chosen := orders.first(Place):
                place = game.state.places[seat] = chosen.place(seat)
                phase, rule = ("naval", "EIA-5") if seat == "britain" else ("land", "EIA-12")
                game.emit(PlaceChosen(seat=seat, phase=phase, place=place), rule=rule)


def _turn(name: str, seats: Sequence[Seat], about: str = "") -> list[Step[Campaign]]:
    heading = Ask(name=name, about=about).heading
    return [Begin(seats=tuple(seats), heading=heading), Turn(name=name, seats=tuple(seats), about=about)]


class Turns(Step[Campaign]):
    """A whole phase."""

    phase: Literal["reinforcement", "naval", "land"]

    def run(self, game: Game[Campaign]) -> None:
        game.state.phase = self.phase
        if self.phase == "reinforcement":
            game.next(*(step for seat, about in REINFORCEMENT for step in _turn(self.phase, [seat], about)))
            return
        turns = sequence(game.state, self.phase)
        game.emit(
            SequenceSet(phase=self.phase, turns=turns), rule="EIA-7" if self.phase == "naval" else "EIA-13"
        )
        game.next(*(step for seats in turns for step in _turn(self.phase, seats)))
        if self.phase == "land":
            game.next(Conquests())


class Conquests(Step[Campaign]):
    """Has the board announce the month's conquests, once all have moved."""

    def run(self, game: Game[Campaign]) -> None:
        board_of(game.state).conquests(game)
