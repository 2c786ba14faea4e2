"""Reading the status display and the gold table, and keeping what players read off the card (EIA-39)."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from adjudicator.engine import Action, Ask, Event, Game, Order, Refused, Seat, Signed

from .state import Campaign
from .tables import Trust

NEUTRAL_ZONE = 20
"""From this box up there is no roll for economic loss."""


def reading(state: Campaign, box: int, column: str) -> tuple[int | None, Trust]:
    """A box's `points`, `drift` or `loss`; `None` if only the group's card can say."""
    trust = state.tables.display.trust(f"boxes.{box}.{column}")
    return (getattr(state.tables.display.boxes[str(box)], column) if state.decides(trust) else None), trust


def keep_box(state: Campaign, box: int, **figures: int) -> None:
    display, key = state.tables.display, str(box)
    boxes = {**display.boxes, key: display.boxes[key].model_copy(update=figures)}
    cells = [f"boxes.{box}.{column}" for column in figures]
    state.tables = state.tables.but(display=display.supplying(cells, boxes=boxes))


def box_hint(box: int) -> str:
    return f'# Copy from your card: "box {box}: N points, drift N{", loss N" if box < NEUTRAL_ZONE else ""}".'


class BoxRead(Event):
    """A player has copied a box of the status display, and the points that it owed are paid."""

    rule = "EIA-39"
    by: Seat
    box: int
    points: int
    drift: int
    loss: int | None
    paid: dict[Seat, int]


_POINTS = "{points} (points|point|vp|vps|victory points)"
_LOSS = "[, [and ]loss [number ]{loss}]"


class ReadBox(Action):
    forms = (
        "box {box}: {points} (points|point|vp|vps|victory points), drift {drift}[, loss [number ]{loss}]",
        f"box {{box}} (is|is worth|gives|has|says) {_POINTS}, [and ]drift [is |of ]{{drift}}{_LOSS}",
    )
    help = "Copy a box of the status display from your card. The judge keeps it, and pays the points it owes."
    example = "box 26: 7 points, drift 0"
    single = True
    box: int = Field(ge=0, le=39)
    points: int = Field(ge=0, le=30)
    drift: Annotated[int, Signed()] = Field(ge=-9, le=9)
    loss: int | None = Field(None, ge=0, le=6)

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        """Made-up figures would be kept for good by whoever sent the example back."""
        return ""

    def subject(self) -> str:
        return f"box {self.box}"

    def _figures(self) -> dict[str, int]:
        loss = 0 if self.loss is None and self.box >= NEUTRAL_ZONE else self.loss
        return {"points": self.points, "drift": self.drift} | ({} if loss is None else {"loss": loss})

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        for column, figure in self._figures().items():
            known, trust = reading(view, self.box, column)
            if trust == "sourced" and known != figure:
                raise Refused(
                    f"Box {self.box} is known: the judge has {column} {known}. "
                    "If that is wrong, ask the moderator to amend it."
                )

    def run(self, game: Game[Campaign], seat: Seat) -> None:
        """Of two players who copy one box in sealed answers, the first counts."""
        state = game.state
        new = {c: n for c, n in self._figures().items() if reading(state, self.box, c)[1] != "sourced"}
        keep_box(state, self.box, **new)
        box = state.tables.display.boxes[str(self.box)]
        loss = reading(state, self.box, "loss")[0]
        paid = pay_arrears(state)
        game.emit(BoxRead(by=seat, box=self.box, points=box.points, drift=box.drift, loss=loss, paid=paid))


class OwnBox(Order):
    """The answer to a `card` call in looser words. Without a number it is the box that the power is in."""

    forms = (
        f"{_POINTS}, [and ](drift [is |of ]{{drift}}|no drift){_LOSS}",
        f"box {{box}}[ (is|is worth|gives|has|says)] {_POINTS}, [and ]no drift{_LOSS}",
    )
    box: int | None = Field(None, ge=0, le=39)
    points: int = Field(ge=0, le=30)
    drift: Annotated[int, Signed()] = Field(0, ge=-9, le=9)
    loss: int | None = Field(None, ge=0, le=6)

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        box = view.status[seat] if self.box is None else self.box
        if self.box is None and list(unread_boxes(view, seat)) != [box]:
            raise Refused(
                f'Say which box this is, like "box {box}: {self.points} points, drift {self.drift}".'
            )
        return [ReadBox(box=box, points=self.points, drift=self.drift, loss=self.loss)]


class GoldRead(Event):
    """A player has copied a result of the gold convoy."""

    rule = "EIA-39"
    by: Seat
    dice: int
    money: int


class ReadGold(Action):
    forms = ("gold [convoy ][roll ]{dice}: [gives |is ]($|){money}",)
    example = "gold 7: $24"
    help = "Copy what your card's gold convoy gives for a roll. The judge keeps it."
    single = True
    dice: int = Field(ge=2, le=12)
    money: int = Field(ge=0, le=999)

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return ""

    def subject(self) -> str:
        return f"gold {self.dice}"

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        gold = view.tables.gold
        if gold.trust(f"money.{self.dice}") == "sourced" and gold.money[self.dice - 2] != self.money:
            raise Refused(
                f"A roll of {self.dice} is known to give ${gold.money[self.dice - 2]}. "
                "If that is wrong, ask the moderator to amend it."
            )

    def run(self, game: Game[Campaign], seat: Seat) -> None:
        gold = game.state.tables.gold
        money = tuple(self.money if dice == self.dice else old for dice, old in enumerate(gold.money, 2))
        game.state.tables = game.state.tables.but(gold=gold.supplying([f"money.{self.dice}"], money=money))
        game.emit(GoldRead(by=seat, dice=self.dice, money=self.money))


def drift_box(state: Campaign, seat: Seat, occupied: int) -> int:
    """Where manipulation and an occupied capital will leave a power this quarter (EIA-30)."""
    box = state.status[seat] + state.manipulation.get(seat, 0) + occupied
    return max(0, min(len(state.tables.display.boxes) - 1, box))


def unread_boxes(state: Campaign, seat: Seat, occupied: int = 0) -> Sequence[int]:
    """The unknown boxes that this quarter needs: the power's own, and the one from which it will drift."""
    cells = ((state.status[seat], "points"), (drift_box(state, seat, occupied), "drift"))
    return list(dict.fromkeys(box for box, column in cells if reading(state, box, column)[0] is None))


def pay_arrears(state: Campaign) -> dict[Seat, int]:
    """Pay for past quarters in boxes whose points have since become known."""
    paid: dict[Seat, int] = {}
    for seat, boxes in state.owed.items():
        for box in list(boxes):
            if (points := reading(state, int(box), "points")[0]) is not None:
                paid[seat] = paid.get(seat, 0) + points * boxes.pop(box)
        state.points[seat] += paid.get(seat, 0)
    state.owed = {seat: boxes for seat, boxes in state.owed.items() if boxes}
    return paid
