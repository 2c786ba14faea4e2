"""Who controls a minor: support when it is attacked, conquest, and handing it over (EIA-25, EIA-35)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from adjudicator.engine import Action, Ask, Call, Event, Game, Orders, Prose, Seat

from ..powers import MinorName, Power, title
from ..state import Campaign, Minor, board_of
from ..status import shift
from .orders import Support
from .relations import pay_for_minor_war


class ControlWon(Event):
    """A supporter has won control of a minor that was attacked."""

    rule = "EIA-35"
    minor: str
    seat: Seat
    rivals: list[Seat]


class MinorFell(Event):
    """Nobody has supported a minor, so it falls to its attacker."""

    rule = "EIA-35"
    minor: str
    seat: Seat


class Conquered(Event):
    """A minor or a ceded province has been conquered."""

    rule = "EIA-25"
    land: str
    seat: Seat
    former: Seat | None


class HandedOver(Event):
    """A player has said who holds a minor."""

    rule = "EIA-39"
    by: Seat
    minor: str
    seat: Seat | None
    reason: str


def award_control(game: Game[Campaign], support: Mapping[Seat, Sequence[Support]]) -> None:
    """Settle each minor that was attacked this month."""
    state = game.state
    for key, minor in state.minors.items():
        if minor.controller or not minor.enemies:
            continue
        name = state.name_of(key)
        bids = {seat: o.modifier for seat, orders in support.items() for o in orders if o.minor == key}
        bids = {
            seat: board_of(state).influence(state, seat, key, modifier)
            for seat, modifier in bids.items()
            if seat not in minor.enemies
        }
        # An attacker's allies may seek control only if nobody else does.
        others = {s: m for s, m in bids.items() if not any(state.allied(s, enemy) for enemy in minor.enemies)}
        if not bids:
            seat = game.pick(f"Who takes {name}", minor.enemies, rule="EIA-35")
            state.minors[key] = Minor(controller=seat)
            game.emit(MinorFell(minor=name, seat=seat))
            continue
        seat = _roll_off(game, name, others or bids)
        state.amend_minor(key, controller=seat)
        game.emit(ControlWon(minor=name, seat=seat, rivals=[each for each in bids if each != seat]))
        for enemy in minor.enemies:
            pay_for_minor_war(game, enemy, key)
        shift(game, seat, state.tables.politics.control, f"control of {name}", rule="EIA-35")
        game.next(SetUp(seat=seat, minor=name))


def _roll_off(game: Game[Campaign], name: str, modifiers: Mapping[Seat, int]) -> Seat:
    left = list(modifiers)
    while len(left) > 1:
        rolls = [
            game.roll(
                f"{title(s)}, control of {name}",
                seat=s,
                modifiers={"influence": modifiers[s]},
                rule="EIA-35",
                good="high",
            )
            for s in left
        ]
        best = max(roll.total for roll in rolls)
        left = [seat for seat, roll in zip(left, rolls, strict=True) if roll.total == best]
        for roll in rolls:
            roll.outcome = "loses" if roll.total < best else "wins" if len(left) == 1 else "tied"
    return left[0]


class SetUp(Call[Campaign]):
    """Asks a minor's new controller where its forces stand."""

    seat: Seat
    minor: str

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        ask = board_of(state).ask(state, self.seat, "minor setup")
        return {self.seat: replace(ask, about=f"for {self.minor}")}

    def check(self, view: Campaign, seat: Seat, orders: Orders) -> None:
        board_of(view).check(view, seat, "minor setup", orders)

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        ask = self.ask(game.state)[self.seat]
        board_of(game.state).carry_out(game, ask, {self.seat: list(answers[self.seat])})


def conquer(game: Game[Campaign], seat: Seat, minor: str) -> None:
    state = game.state
    former, name, gain = state.ruler(minor), state.name_of(minor), state.tables.politics.conquest
    state.minors[minor] = Minor(controller=seat)
    game.emit(Conquered(land=name, seat=seat, former=former))
    shift(game, seat, gain, f"conquered {name}", rule="EIA-25")
    if former:
        shift(game, former, -gain, f"lost {name}", rule="EIA-25")


class HandOver(Action):
    forms = (
        "{minor} goes to {power} (because|for) {reason}",
        "{minor} (goes|becomes) neutral (because|for) {reason}",
    )
    example = "Hanover goes to Prussia because of the peace terms"
    help = "Record in public who holds a minor, with no change of status: set-up, instability, peace terms."
    minor: MinorName
    power: Power = ""
    reason: Annotated[str, Prose()]

    def run(self, game: Game[Campaign], seat: Seat) -> None:
        state = game.state
        if not self.power:
            state.minors.pop(self.minor, None)
        elif state.ruler(self.minor) != self.power or state.minors[self.minor].kind == "attacked":
            state.minors[self.minor] = Minor(controller=self.power)
        name = state.name_of(self.minor)
        game.emit(HandedOver(by=seat, minor=name, seat=self.power or None, reason=self.reason))
