"""Reading a roll's result off the group's own card, where the judge has only a stand-in table (EIA-39)."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from adjudicator.engine import Event, Order, Seat, Words

Breaching: TypeAlias = Literal["breach", "nothing", "sortie"]


class Percent(Order):
    """A pursuit's losses, as read off the group's card."""

    forms = ("[pursuit ]{percent}%", "[pursuit ]{percent} (percent|per cent)")
    example = "15%"
    help = "What your card's pursuit table gives for the judge's roll."
    single = True
    percent: int = Field(ge=0, le=200)


class SiegeResult(Order):
    forms = ("{result}",)
    example = "breach made"
    help = 'What your card gives for the siege roll: "breach made", "no effect" or "sortie".'
    result: Annotated[
        Breaching,
        Words(
            {
                "breach": ("breach made", "breach", "breached"),
                "nothing": ("no effect", "no breach"),
                "sortie": ("sortie",),
            }
        ),
    ]


class CardAwaited(Event):
    """A roll has been made, and a player must read its result off the card."""

    rule = "EIA-39"
    seat: Seat
    table: str
    die: int
    modifier: int
    facts: dict[str, str]
