"""Political status and victory points, and the changes that any player may enter (EIA-39)."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from adjudicator.engine import Action, Event, Game, Order, Prose, Refused, Seat, Signed, Words

from .powers import Power
from .state import Campaign
from .tables import Trust


class StatusChanged(Event):
    """The rules have moved a power on the status display."""

    seat: Seat
    change: int
    now: int
    reason: str
    trust: Trust


class Entered(Event):
    """A player has changed a power's status or points by hand."""

    rule = "EIA-39"
    by: Seat
    seat: Seat
    what: str
    change: int
    now: int
    reason: str


def moved(state: Campaign, seat: Seat, change: int) -> int:
    """Move a power's marker, which stops at either end of the display. Gives its new box."""
    state.status[seat] = max(0, min(len(state.tables.display.boxes) - 1, state.status[seat] + change))
    return state.status[seat]


def shift(
    game: Game[Campaign], seat: Seat, change: int, reason: str, *, rule: str, trust: Trust = "sourced"
) -> None:
    if change:
        now = moved(game.state, seat, change)
        game.emit(StatusChanged(seat=seat, change=change, now=now, reason=reason, trust=trust), rule=rule)


_SCORES = {"status": ("status", "political status", "pp"), "points": ("points", "victory points", "vp")}


class Enter(Action):
    """A change of status or victory points that a player enters."""

    forms = (
        "{what} [{power} ]{change} (for|because) {reason}",
        "{power} {what} {change} (for|because) {reason}",
        "[{power} ]{change} {what} (for|because) {reason}",
    )
    example = "status France -1 for scuttling a fleet"
    help = "Change a power's status or victory points in public, at any time. Unnamed, the power is yours."
    what: Annotated[Literal["status", "points"], Words(_SCORES)]
    power: Power = ""
    change: Annotated[int, Signed()] = Field(ge=-99, le=99)
    reason: Annotated[str, Prose()]

    def run(self, game: Game[Campaign], seat: Seat) -> None:
        state, power = game.state, self.power or seat
        if self.what == "status":
            now = moved(state, power, self.change)
        else:
            now = state.points[power] = max(-999, min(9999, state.points[power] + self.change))
        game.emit(
            Entered(by=seat, seat=power, what=self.what, change=self.change, now=now, reason=self.reason)
        )


class Reset(Action):
    """The new figure itself. A bare number fits `Enter` too, so the player is asked which he means."""

    forms = (
        "{what} [{power} ](=|is now|now|) {figure} (for|because) {reason}",
        "{power} {what} (=|is now|now|) {figure} (for|because) {reason}",
        "[{power} ]{figure} {what} (for|because) {reason}",
    )
    what: Annotated[Literal["status", "points"], Words(_SCORES)]
    power: Power = ""
    figure: int = Field(ge=0, le=99)
    reason: Annotated[str, Prose()]

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        now = (view.status if self.what == "status" else view.points)[self.power or seat]
        if abs(change := self.figure - now) > 99:
            raise Refused(f"The figure is {now}, and one line may change it by 99 at most.")
        return [Enter(what=self.what, power=self.power, change=change, reason=self.reason)]
